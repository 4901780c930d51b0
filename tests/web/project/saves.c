// Counts its own runs in a save, which it loads as its first act.
#include <stdio.h>
#include <talus/talus.h>

typedef struct {
    uint64_t count;
    double third;
} Runs;
TL_TYPE(Runs, TL_FIELDS(Runs, count, third));
TL_TAG(Visitor);

int main(void) {
    tl_world *world = tl_world_new();
    if (!tl_world_load(world, "visits ü.json", NULL)) tl_insert_resource(world, Runs, .third = 1.0 / 3);
    Runs *runs = tl_get_resource(world, Runs);
    runs->count++;
    tl_spawn(world, TL_TAGGED(Visitor), TL_VALUE(tl_name, "Zoë"));
    bool saved = tl_world_save(world, "visits ü.json", &(tl_save_desc){.resources = {TL_TYPE_OF(Runs)}});
    printf("run %d, %zu visitors, exact %d, saved %d\n", (int)runs->count, tl_world_count(world),
           runs->third == 1.0 / 3 && tl_find(world, "Zoë").id, saved);
    tl_world_free(world);
    return 0;
}
