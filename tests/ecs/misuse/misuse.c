// Wrong uses of the macros. This compiles as it is; with any one EITHER's second form in place of its first,
// it must not. Each EITHER is on a line of its own.

// A program's own macros, and those of windows.h, must not reach into the headers.
#define NONE 0
#define OPAQUE 2
#define used 3
#define section 4

#include <talus/talus.h>

typedef struct {
    void *handle;
    float size;
} Described;
TL_TYPE(Described, TL_FIELDS(Described, opaque(handle), zero_is(size, 1)));

#define EITHER(right, wrong) right
#define WRONGLY(right, wrong) wrong

typedef struct {
    float x;
} Position;
typedef struct {
    int points;
} Health;
typedef struct {
    int unused;
} Undeclared;
TL_TYPE(Position);
TL_TYPE(Health);
TL_QUERY(Reader, read(Position, pos));
TL_QUERY(Writer, write(Position, pos));
TL_QUERY(Keyword, EITHER(read, reads)(Position, pos));
TL_QUERY(Unknown, read(EITHER(Health, Undeclared), value));

TL_SYSTEM(keyword, EITHER(write, mutate)(Health, health)) {}

TL_SYSTEM(constness, read(Health, seen), write(Position, pos), each(Reader, row), trigger(Health, cause)) {
    EITHER(pos->x, seen->points) = 1;
    EITHER(pos->x, row.pos->x) = 1;
    EITHER(pos->x, cause->points) = 1;
}

TL_SYSTEM(queries, query(Reader, readers), query(Writer, writers)) {
    TL_FOR(Writer, row, EITHER(writers, readers)) row.pos->x = 1;
    Reader reader;
    Writer writer;
    tl_query_single(readers, Reader, EITHER(&reader, &writer));
    tl_query_get(EITHER(writers, readers), Writer, (tl_entity){0}, &writer);
    tl_query_count(EITHER(readers, &reader));
}

TL_SYSTEM(events, sends(Health, out), receives(Health, in), commands(cmd)) {
    tl_send(out, EITHER(Health, Position), 1);
    tl_send(EITHER(out, in), Health, 1);
    TL_FOR_EVENT(EITHER(Health, Position), event, in) continue;
    TL_FOR_EVENT(Health, event, EITHER(in, out)) continue;
    tl_spawn(EITHER(cmd, out), TL_VALUE(Health, 1));
}

static void plugin(tl_app *app, const Health *options) { tl_insert_resource_of(app, Health, options); }

void use(tl_app *app, Health *health, Position *position, tl_bytes *bytes) {
    tl_spawn(app, EITHER(TL_VALUE(Health, 1), health));
    tl_spawn(app, TL_VALUE(Health, EITHER(.points, .x) = 1));
    tl_spawn(app, TL_VALUE_OF(Health, EITHER(health, position)));
    tl_spawn_batch(app, NULL, 1, TL_COLUMN(Health, EITHER(health, position)));
    tl_add_plugin(app, plugin, EITHER(health, position));
    tl_add_system(app, TL_UPDATE, EITHER(keyword, plugin));
    *bytes = TL_BYTES(EITHER(*position, position));
}
