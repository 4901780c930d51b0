// A C++ program on the plain functions.
#include <talus/interop.h>
#include <talus/talus.h>

struct Health {
    int points;
};
TL_TYPE(Health, TL_FIELDS(Health, points));

struct Game {
    static tl_type *local_type() {
        struct Local {
            int number;
        };
        TL_PRIVATE_TYPE(Local);
        return TL_TYPE_OF(Local);
    }
};

int main() {
    if (!Game::local_type()) return 1;
    if (!tl_find_type("Health")) return 1;
    tl_world *world = tl_world_new();
    const Health health = {7};
    const tl_value value = {TL_TYPE_OF(Health), &health};
    const tl_entity entity = tl_world_spawn(world, &value, 1);
    const int points = static_cast<Health *>(tl_world_get(world, entity, TL_TYPE_OF(Health)))->points;
    tl_world_free(world);
    return points == 7 ? 0 : 1;
}
