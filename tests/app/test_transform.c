#include "trace.h"

#include <math.h>

enum { POPULATION = 40 };

typedef struct point {
    double x, y, z;
} point;

// By Rodrigues' formula, which shares nothing with the library's matrices.
static point turn(point p, tl_quat q) {
    double sine = sqrt((double)q.x * q.x + (double)q.y * q.y + (double)q.z * q.z);
    if (sine == 0) return p;
    point k = {q.x / sine, q.y / sine, q.z / sine};
    double angle = 2 * atan2(sine, q.w), c = cos(angle), s = sin(angle);
    double along = (k.x * p.x + k.y * p.y + k.z * p.z) * (1 - c);
    return (point){p.x * c + (k.y * p.z - k.z * p.y) * s + k.x * along,
                   p.y * c + (k.z * p.x - k.x * p.z) * s + k.y * along,
                   p.z * c + (k.x * p.y - k.y * p.x) * s + k.z * along};
}

static double or_one(float scale) { return scale == 0 ? 1 : scale; }

// It reads by listing, since tl_get would make every transform look written.
static const void *peek(const tl_world *world, tl_entity entity, const char *name) {
    tl_value values[8];
    for (size_t i = tl_world_list_components(world, entity, values, 8); i--;)
        if (values[i].type == tl_find_type(name)) return values[i].data;
    return NULL;
}

static point expected_point(const tl_world *world, tl_entity entity, point p) {
    for (; entity.id; entity = tl_parent(world, entity)) {
        const tl_transform *t = peek(world, entity, "tl_transform");
        if (!t) continue;
        p = (point){p.x * or_one(t->scale.x), p.y * or_one(t->scale.y), p.z * or_one(t->scale.z)};
        p = turn(turn(p, (tl_quat){0, 0, sinf(t->angle / 2), cosf(t->angle / 2)}), t->rotation);
        p = (point){p.x + t->position.x, p.y + t->position.y, p.z + t->position.z};
    }
    return p;
}

static void check_world(const tl_world *world, const tl_entity *entities) {
    for (size_t i = 0; i < POPULATION; i++) {
        const tl_world_transform *placed = peek(world, entities[i], "tl_world_transform");
        assert_int_equal(placed != NULL, tl_has(world, entities[i], tl_transform));
        if (!placed) continue;
        tl_vec3 found = tl_transform_point(placed, (tl_vec3){1, 2, 3});
        point expected = expected_point(world, entities[i], (point){1, 2, 3});
        assert_true(fabs(found.x - expected.x) + fabs(found.y - expected.y) + fabs(found.z - expected.z) <
                    1e-3);
    }
}

static tl_transform any_transform(uint64_t *seed) {
    float n[11];
    for (size_t i = 0; i < 11; i++) n[i] = test_random(seed) % 3 ? test_random_float(seed, -1.2f, 1.2f) : 0;
    return (tl_transform){{n[0], n[1], n[2]}, n[3], {n[4], n[5], n[6], n[7]}, {n[8], n[9], n[10]}};
}

static void edit(tl_world *world, tl_entity *entities, uint64_t *seed) {
    tl_entity *entity = &entities[test_random(seed) % POPULATION],
              other = entities[test_random(seed) % POPULATION];
    tl_transform local = any_transform(seed);
    if (!tl_alive(world, *entity)) *entity = tl_spawn(world, TL_VALUE_OF(tl_transform, &local));
    switch (test_random(seed) % 10) {
    case 0: tl_despawn(world, *entity); break;
    case 1: tl_remove(world, *entity, tl_transform); break;
    case 2: tl_remove(world, *entity, tl_child_of); break;
    case 3: tl_insert(world, *entity, TL_VALUE_OF(tl_transform, &local)); break;
    case 4:
        if (!tl_remove(world, *entity, tl_disabled)) tl_insert(world, *entity, TL_TAGGED(tl_disabled));
        break;
    case 5:
        if (tl_has(world, *entity, tl_transform)) *tl_get(world, *entity, tl_transform) = local;
        break;
    case 6:
        if (tl_alive(world, other) && tl_world_count(world) < 200) *entity = tl_clone(world, other);
        break;
    default: tl_insert(world, *entity, TL_VALUE(tl_child_of, other));
    }
}

TEST(random_edits_give_the_transforms_of_a_plain_climb_even_where_allocations_fail) {
    for (uint64_t trial = 0; trial < 30; trial++) {
        uint64_t seed = trial;
        tl_world *world = tl_world_new();
        tl_entity entities[POPULATION] = {0};
        for (int round = 0; round < 100; round++) {
            if (trial % 2) test_fail_allocation(test_random(&seed) % 4);
            for (uint32_t edits = test_random(&seed) % 6; edits--;) edit(world, entities, &seed);
            bool updated = tl_update_transforms(world);
            test_fail_allocation(-1);
            assert_true(updated || tl_update_transforms(world));
            check_world(world, entities);
        }
        tl_world_free(world);
    }
}

TL_QUERY(Moved, read(tl_name, name), read(tl_world_transform, placed), changed(tl_world_transform));
TL_SYSTEM(note_moves, each(Moved, m)) { trace("%s:%g", m.name->text, m.placed->matrix.m[3][0]); }

TL_SYSTEM(drive, world(world), read(tl_time, time)) {
    if (time->tick == 2) tl_get(world, tl_find(world, "tank"), tl_transform)->position.x = 10;
}

TEST(the_plugin_shows_a_move_in_its_own_tick_and_touches_nothing_else) {
    tl_app *app = trace_app((tl_app_desc){0});
    tl_add_plugin(app, tl_transform_plugin, NULL);
    tl_add_system(app, TL_UPDATE, drive);
    tl_add_system(app, TL_RENDER, note_moves);
    tl_entity tank = tl_spawn(app, TL_VALUE(tl_name, "tank"), TL_VALUE(tl_transform, .position = {1, 0, 0}));
    tl_spawn(app, TL_VALUE(tl_name, "rock"), TL_VALUE(tl_transform));
    tl_spawn(app, TL_VALUE(tl_name, "gun"), TL_VALUE(tl_child_of, tank),
             TL_VALUE(tl_transform, .position = {2, 0, 0}));
    const char *const expected[] = {"tank:1 rock:0 gun:3", "", "tank:10 gun:12", ""};
    for (size_t tick = 0; tick < 4; tick++) {
        tl_app_tick(app);
        assert_trace(expected[tick]);
    }
    assert_int_equal(tl_app_free(app), 0);
}

TEST(a_chain_can_be_long) {
    tl_world *world = tl_world_new();
    tl_entity last = tl_spawn(world);
    for (int i = 0; i < 200000; i++)
        last = tl_spawn(world, TL_VALUE(tl_child_of, last), TL_VALUE(tl_transform, .position = {1, 0, 0}));
    assert_true(tl_update_transforms(world));
    assert_true(tl_get(world, last, tl_world_transform)->matrix.m[3][0] == 200000);
    tl_world_free(world);
}

TEST_MAIN(CASE(random_edits_give_the_transforms_of_a_plain_climb_even_where_allocations_fail),
          CASE(the_plugin_shows_a_move_in_its_own_tick_and_touches_nothing_else), CASE(a_chain_can_be_long))
