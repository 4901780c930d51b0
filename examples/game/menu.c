// The menu plugin: what can be chosen whenever the game is not being played, and saving it.
#include "view.h"

typedef enum { RESUME, SAVE, START, LOAD, QUIT, CHOICE_COUNT } Choice;

typedef struct {
    tl_drawable all, title, items[CHOICE_COUNT];
    bool is_offered[CHOICE_COUNT];
    int chosen;
    const char *file;
} Menu;
TL_PRIVATE_TYPE(Menu);

static const char *const TITLES[] = {[TITLE] = "S T A R F A L L",
                                     [PLAYING] = "",
                                     [PAUSED] = "PAUSED",
                                     [LOST] = "GAME OVER",
                                     [WON] = "THE SKY IS CLEAR"};
static const char *const LABELS[] = {"Resume", "Save and resume", "New game", "Load", "Quit"};

TL_SYSTEM(make_menu, write(tl_scene, scene), write(tl_assets, assets), write(Menu, menu)) {
    if (!menu->file) menu->file = tl_program_file(assets, "starfall.json");
    tl_drawable shade = tl_scene_add(scene, tl_rect, 100, 100, .fill = tl_rgba(0x000000, 0.45f));
    menu->title = tl_scene_add(scene, tl_text, "", 1, .color = TL_YELLOW);
    tl_set_position(scene, menu->title, TL_XY(0, 1.8f));
    tl_drawable hint =
        tl_scene_add(scene, tl_text, "Arrows, a stick or a drag fly  ·  Space fires  ·  Escape pauses", 0.24f,
                     .color = TL_GRAY);
    tl_set_position(scene, hint, TL_XY(0, -3.4f));
    menu->all = tl_group(scene, shade, menu->title, hint);
    for (int i = 0; i < CHOICE_COUNT; i++) {
        menu->items[i] = tl_scene_add(scene, tl_text, LABELS[i], 0.4f, .radius = 0.1f);
        tl_set_parent(scene, menu->items[i], menu->all);
    }
    tl_set_layer(scene, menu->all, MENU_LAYER);
}

static void step(Menu *menu, int direction) {
    do menu->chosen = (menu->chosen + direction + CHOICE_COUNT) % CHOICE_COUNT;
    while (!menu->is_offered[menu->chosen]);
}

TL_SYSTEM(open_menu, changed(Phase), read(Phase, phase), write(tl_scene, scene), write(Menu, menu)) {
    tl_set_visible(scene, menu->all, *phase != PLAYING);
    tl_scene_edit(scene, menu->title, tl_text, text, TITLES[*phase]);
    float y = 0.4f;
    for (int i = 0; i < CHOICE_COUNT; i++) {
        menu->is_offered[i] = i == LOAD ? tl_save_exists(menu->file) : i >= START || *phase == PAUSED;
        tl_set_visible(scene, menu->items[i], menu->is_offered[i]);
        tl_set_position(scene, menu->items[i], TL_XY(0, y));
        if (menu->is_offered[i]) y -= 0.72f;
    }
    menu->chosen = *phase == PAUSED ? RESUME : START;
}

// A save or a load that fails has logged why, and leaves the menu open.
static void act(tl_world *world, const Menu *menu) {
    bool plays = menu->chosen == RESUME;
    if (menu->chosen == SAVE)
        plays = tl_world_save(world, menu->file, &(tl_save_desc){.resources = {TL_TYPE_OF(Game)}});
    if (menu->chosen == LOAD) plays = tl_world_load(world, menu->file, &(tl_load_desc){.replace = true});
    if (menu->chosen == START) start_game(world);
    if (menu->chosen == QUIT) tl_exit(world, 0);
    if (plays) tl_set_state(world, Phase, PLAYING);
}

static bool is_pressed(const tl_input *input, tl_key key, tl_gamepad_button button) {
    return tl_input_pressed(input, key) || tl_gamepad_pressed(input, 0, button);
}

TL_SYSTEM(use_menu, read(tl_input, input), read(Phase, phase), write(tl_scene, scene), write(Menu, menu),
          world(world)) {
    bool toggles = is_pressed(input, TL_KEY_ESCAPE, TL_GAMEPAD_START);
    if (toggles && (*phase == PLAYING || *phase == PAUSED))
        tl_set_state(world, Phase, *phase == PAUSED ? PLAYING : PAUSED);
    if (*phase == PLAYING) return;
    if (is_pressed(input, TL_KEY_DOWN, TL_GAMEPAD_DOWN)) step(menu, 1);
    if (is_pressed(input, TL_KEY_UP, TL_GAMEPAD_UP)) step(menu, -1);

    bool clicks = tl_input_pressed(input, TL_MOUSE_LEFT),
         confirms = is_pressed(input, TL_KEY_ENTER, TL_GAMEPAD_SOUTH);
    bool points = clicks || tl_input_motion(input).x != 0 || tl_input_motion(input).y != 0;
    tl_drawable under = points ? tl_pick(scene, tl_input_cursor(input), NULL) : (tl_drawable){0};
    for (int i = 0; i < CHOICE_COUNT; i++) {
        if (under.id != menu->items[i].id) continue;
        menu->chosen = i;
        confirms |= clicks;
    }
    for (int i = 0; i < CHOICE_COUNT; i++)
        tl_scene_edit(scene, menu->items[i], tl_text, background,
                      i == menu->chosen ? tl_rgb(0x2F6FB5) : tl_rgba(0x000000, 0.4f));
    if (confirms) act(world, menu);
}

void menu_plugin(tl_app *app, const MenuDesc *desc) {
    tl_add_plugin(app, view_plugin, NULL);
    tl_insert_resource(app, Menu, .file = desc ? desc->save_file : NULL);
    tl_add_system(app, TL_STARTUP, make_menu);
    tl_add_system(app, TL_UPDATE, open_menu);
    tl_add_system(app, TL_UPDATE, use_menu);
}
