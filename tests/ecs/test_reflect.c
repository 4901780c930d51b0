#include "components.h"

#include <stdio.h>
#include <string.h>

typedef enum { IDLE, FIRING = -3 } Mode;
TL_TYPE(Mode, TL_ENUM(Mode, IDLE, FIRING));

typedef struct {
    tl_entity who;
    uint8_t slot;
} Aim;
TL_TYPE(Aim, TL_FIELDS(Aim, who, slot));

typedef struct {
    bool on;
    int16_t small;
    uint64_t large;
    double real;
    tl_vec3 at;
    tl_color tint;
    char label[12];
    const char *title;
    float grid[2][3];
    tl_texture skin;
    Mode mode;
    Aim aims[2];
    void *handle;
    float size;
} Sampler;
TL_TYPE(Sampler, TL_FIELDS(Sampler, on, small, large, real, at, tint, label, title, grid, skin,
                           typed(Mode, mode), typed(Aim, aims), opaque(handle), zero_is(size, 0.5f)));

typedef int Twice;
TL_PRIVATE_TYPE(Twice);
typedef int NeverUsed;
TL_TYPE(NeverUsed);

#define assert_field(member, its_kind, its_size, its_count)                          \
    do {                                                                             \
        const tl_field *field = tl_field_find(TL_TYPE_OF(Sampler)->fields, #member); \
        assert_non_null(field);                                                      \
        assert_int_equal(field->kind, its_kind);                                     \
        assert_int_equal(field->offset, offsetof(Sampler, member));                  \
        assert_int_equal(field->size, its_size);                                     \
        assert_int_equal(field->count, its_count);                                   \
    } while (0)

TEST(fields_say_what_each_member_is) {
    assert_field(on, TL_FIELD_BOOL, 1, 0);
    assert_field(small, TL_FIELD_INT, 2, 0);
    assert_field(large, TL_FIELD_UINT, 8, 0);
    assert_field(real, TL_FIELD_FLOAT, 8, 0);
    assert_field(at, TL_FIELD_VEC3, 12, 0);
    assert_field(tint, TL_FIELD_COLOR, 16, 0);
    assert_field(label, TL_FIELD_CHARS, 12, 0);
    assert_field(title, TL_FIELD_CONST_STRING, sizeof(char *), 0);
    assert_field(grid, TL_FIELD_FLOAT, 4, 6);
    assert_field(skin, TL_FIELD_ASSET, 8, 0);
    assert_field(mode, TL_FIELD_INT, sizeof(Mode), 0);
    assert_field(aims, TL_FIELD_STRUCT, sizeof(Aim), 2);
    assert_field(handle, TL_FIELD_OPAQUE, sizeof(void *), 0);

    const tl_field *fields = TL_TYPE_OF(Sampler)->fields;
    assert_string_equal(tl_field_find(fields, "skin")->asset_type, "tl_texture");
    assert_true(*(const float *)tl_field_find(fields, "size")->zero_is == 0.5f);
    const tl_enumerator *names = tl_field_find(fields, "mode")->type->enumerators;
    assert_true(strcmp(names[1].name, "FIRING") == 0 && names[1].value == -3 && !names[2].name);
    assert_null(tl_field_find(fields, "absent"));

    size_t start = 0;
    assert_string_equal(tl_field_at(fields, offsetof(Sampler, aims[1].who) + 3, &start)->name, "who");
    assert_int_equal(start, offsetof(Sampler, aims[1].who));
    assert_null(tl_field_at(fields, offsetof(Sampler, aims[0].slot) + 1, NULL));
}

TEST(a_type_is_found_before_its_first_use_wherever_it_is_declared) {
    TL_TAG(InAFunction);
    (void)sizeof(InAFunction);
    const char *const names[] = {"NeverUsed", "Twice",   "InAFunction", "Clash",
                                 "tl_name",   "tl_time", "tl_assets"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const tl_type *type = tl_find_type(names[i]);
        assert_non_null(type);
        assert_string_equal(type->name, names[i]);
    }
    assert_null(tl_find_type("Absent"));
    assert_null(tl_find_type(NULL));
    assert_int_equal(test_log_problems(), 0);

    static tl_type by_hand = {.name = "ByHand", .align = 1}, second = {.name = "Twice", .align = 1};
    assert_true(tl_register_type(&by_hand) && tl_register_type(&second));
    assert_ptr_equal(tl_find_type("ByHand"), &by_hand);
    assert_null(tl_find_type("Twice"));
    assert_error(TL_ERROR_CONFLICT, "several private types are named Twice");
    assert_int_equal(spawn_elsewhere(NULL, 0).id, 0); // links the file that declares Clash
}

TEST(the_list_of_types_has_each_name_once_and_in_order) {
    tl_type *types[256];
    size_t count = tl_list_types(types, 256), positions = 0;
    assert_in_range(count, 20, 256);
    assert_int_equal(tl_list_types(NULL, 0), count);
    for (size_t i = 0; i < count; i++) {
        assert_true(!i || strcmp(types[i - 1]->name, types[i]->name) < 0);
        assert_string_not_equal(types[i]->name, "tl_dormant");
        positions += strcmp(types[i]->name, "Position") == 0;
    }
    assert_int_equal(positions, 1);
}

TEST(a_world_lists_its_entities_components_and_resources) {
    tl_world *world = tl_world_new();
    tl_entity gone = tl_spawn(world), top = tl_spawn(world, TL_TAGGED(tl_disabled));
    tl_entity under = tl_spawn(world, TL_TAGGED(Enemy), TL_VALUE(tl_child_of, top), TL_VALUE(Health, 7));
    tl_despawn(world, gone);
    tl_entity entities[2] = {0};
    assert_int_equal(tl_world_list_entities(world, entities, 1), 2);
    assert_true(entities[0].id == top.id && !entities[1].id);

    tl_value values[4] = {0};
    assert_int_equal(tl_world_list_components(world, under, values, 4), 3);
    assert_ptr_equal(values[1].type, tl_find_type("Health"));
    assert_int_equal(((const Health *)values[1].data)->points, 7);
    assert_string_equal(values[2].type->name, "Enemy");
    assert_int_equal(tl_world_list_components(world, gone, values, 4), 0);

    tl_insert_resource(world, Position);
    tl_type *types[2] = {0};
    assert_int_equal(tl_world_list_resources(world, types, 2), 1);
    assert_string_equal(types[0]->name, "Position");
    tl_world_free(world);
}

TL_SYSTEM(early) {}
TL_SYSTEM(late) {}
TL_SYSTEM(heard, on_add(Health, health)) {}

TEST(an_app_lists_its_systems_in_running_order) {
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true});
    tl_add_observer(app, heard);
    tl_add_system(app, TL_UPDATE, late, .label = "last");
    tl_add_system(app, TL_UPDATE, early, .before = {"late"});
    tl_add_system(app, TL_STARTUP, late);
    tl_app_tick(app);
    tl_system_info systems[4];
    assert_int_equal(tl_app_list_systems(app, systems, 4), 4);
    assert_true(systems[0].stage == TL_STARTUP && systems[1].system == TL_SYSTEM_OF(early));
    assert_string_equal(systems[2].label, "last");
    assert_true(!systems[2].is_observer && systems[3].is_observer);
    tl_app_free(app);
}

// Whether two descriptors of a new name are taken for one type.
static bool are_one_type(const char *first, uint32_t first_line, const char *second, uint32_t second_line) {
    static tl_type types[64];
    static char names[64][16];
    static size_t used;
    (void)snprintf(names[used], sizeof names[used], "Same%zu", used);
    types[used] = (tl_type){.name = names[used], .align = 1, .file = first, .line = first_line};
    types[used + 1] = (tl_type){.name = names[used], .align = 1, .file = second, .line = second_line};
    used += 2;
    return tl_register_type(&types[used - 2]) && tl_register_type(&types[used - 1]);
}

TEST(one_header_by_two_paths_is_one_type_and_two_files_of_one_name_are_not) {
    assert_true(are_one_type("src/enemy/../common/types.h", 4, "/home/me/src/common/types.h", 4));
    assert_true(are_one_type("../include/./types.h", 4, "include\\types.h", 4));
    assert_true(are_one_type("/usr/include/game/types.h", 4, "/build/src/game/types.h", 4));
    assert_true(are_one_type("enemy/plugin.c", 4, "/src/enemy/plugin.c", 4));
    assert_int_equal(test_log_problems(), 0);

    assert_true(are_one_type("enemy/state.h", 4, "audio/state.h", 4));
    assert_contains(test_log(), "enemy/state.h and audio/state.h both declare");
    assert_false(are_one_type("enemy/plugin.c", 4, "audio/plugin.c", 4));
    assert_error(TL_ERROR_CONFLICT, "audio/plugin.c");
    assert_false(are_one_type("a/enemy/plugin.c", 0, "b/enemy/plugin.c", 0));
    assert_false(are_one_type("plugin.c", 4, "plugin.c", 6));
    assert_false(are_one_type("enemy/state.h", 4, "audio/state.h", 9));

    static tl_type reordered = {.name = "Aim", .size = sizeof(Aim), .align = _Alignof(Aim), .file = __FILE__};
    static const tl_field other_fields[] = {{.name = "slot", .kind = TL_FIELD_UINT, .size = 1}, {0}};
    reordered.fields = other_fields;
    assert_true(tl_register_type(TL_TYPE_OF(Aim)));
    assert_false(tl_register_type(&reordered));
}

TEST_MAIN(CASE(fields_say_what_each_member_is),
          CASE(a_type_is_found_before_its_first_use_wherever_it_is_declared),
          CASE(the_list_of_types_has_each_name_once_and_in_order),
          CASE(a_world_lists_its_entities_components_and_resources),
          CASE(an_app_lists_its_systems_in_running_order),
          CASE(one_header_by_two_paths_is_one_type_and_two_files_of_one_name_are_not))
