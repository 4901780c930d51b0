// An asset type of your own: a level, written as text and uploaded as a buffer of coloured tiles.
// Space changes the theme, a resource that the level depends on. Name a file to see it reload as you save.
#include <string.h>
#include <talus/talus.h>

typedef struct {
    tl_color floor, wall, water, gold;
} Theme;
TL_TYPE(Theme);

static const Theme THEMES[] = {
    {TL_RGB(0x20283A), TL_RGB(0x8896B3), TL_RGB(0x2F80ED), TL_RGB(0xFFC83D)},
    {TL_RGB(0x33201C), TL_RGB(0xB3745A), TL_RGB(0xFF5722), TL_RGB(0xB6F09C)},
};

static const char DUNGEON[] = "################\n"
                              "#$...#.....~~~~#\n"
                              "#....#..##..~~~#\n"
                              "#.####..#$...~~#\n"
                              "#.......####...#\n"
                              "#..~~......#.#.#\n"
                              "#.~~~~..##...#$#\n"
                              "################\n";

// ---- The asset type ----

enum { MAX_LEVEL_SIZE = 1 << 20 };

typedef struct {
    const char *path; // or else the text
    const char *text;
} LevelDesc;

typedef struct {
    tl_buffer tiles;
    uint32_t tile_count;
    tl_vec2 size;
} LevelData;

typedef struct {
    tl_vec2 place;
    tl_vec4 color;
} Tile;

static bool keep_level(tl_keeper *keeper, LevelDesc *desc) {
    desc->path = tl_keep_text(keeper, desc->path);
    desc->text = tl_keep_text(keeper, desc->text);
    return true;
}

static bool lay_tiles(const char *text, const Theme *theme, Tile *tiles, LevelData *level) {
    static const char SYMBOLS[] = ".#~$";
    const tl_color colors[] = {theme->floor, theme->wall, theme->water, theme->gold};
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0) text += 3; // Notepad's byte order mark
    for (int row = 0, column = 0; *text; text++, column++) {
        const char *symbol = strchr(SYMBOLS, *text);
        if (symbol) {
            tl_vec2 place = {(float)column, (float)row};
            tiles[level->tile_count++] = (Tile){place, tl_color_linear(colors[symbol - SYMBOLS])};
            level->size = (tl_vec2){place.x < level->size.x ? level->size.x : place.x + 1, place.y + 1};
        } else if (*text == '\n' || (*text == '\r' && text[1] != '\n')) {
            row++;
            column = -1;
        } else if (*text != ' ' && *text != '\r') {
            return tl_fail(TL_ERROR_FORMAT, "line %d, column %d is no tile; use one of %s", row + 1,
                           column + 1, SYMBOLS);
        }
    }
    return level->tile_count > 0 || tl_fail(TL_ERROR_FORMAT, "it has no tiles");
}

// Runs again whenever the file changes or the theme is refreshed.
static bool upload_level(tl_upload *upload, const LevelDesc *desc, LevelData *level) {
    tl_gpu *gpu = tl_upload_resource(upload, tl_gpu);
    const Theme *theme = tl_upload_resource(upload, Theme);
    tl_bytes text = {desc->text, strlen(desc->text)};
    if (!gpu || !theme || (desc->path && !tl_upload_file(upload, desc->path, MAX_LEVEL_SIZE, &text)))
        return false;

    Tile *tiles = tl_alloc_zeroed(text.size, sizeof *tiles);
    if (tiles && lay_tiles(text.data, theme, tiles, level)) {
        tl_buffer_desc buffer = {upload->name, TL_BUFFER_VERTEX,
                                 .data = TL_BYTES_OF(tiles, level->tile_count)};
        level->tiles = tl_buffer_new(gpu, &buffer);
    }
    tl_free(tiles);
    return level->tiles.id != 0;
}

static void drop_level(tl_world *world, LevelData *level) {
    tl_buffer_free(tl_get_resource(world, tl_gpu), level->tiles);
}

TL_ASSET(Level, LevelDesc, LevelData, .keep = keep_level, .upload = upload_level, .drop = drop_level);

// ---- A program that uses it ----

typedef struct {
    Level level;
    tl_material_instance look;
} Board;
TL_TYPE(Board);

static const char SHADER[] =
    "struct Fit { level: vec2f, frame: vec2f }\n"
    "@group(0) @binding(0) var<uniform> fit: Fit;\n"
    "struct Corner { @builtin(position) at: vec4f, @location(0) color: vec4f }\n"
    "@vertex fn vs_main(@builtin(vertex_index) i: u32, @location(0) place: vec2f,\n"
    "                   @location(1) color: vec4f) -> Corner {\n"
    "    let at = place + 0.04 + 0.92 * vec2f(f32(i & 1u), f32(i >> 1u)) - fit.level / 2;\n"
    "    let room = fit.frame / fit.level;\n"
    "    return Corner(vec4f(at * min(room.x, room.y) * vec2f(2, -2) / fit.frame, 0, 1), color);\n"
    "}\n"
    "@fragment fn fs_main(corner: Corner) -> @location(0) vec4f { return corner.color; }\n";

TL_SYSTEM(setup, write(tl_assets, assets), read(tl_args, args), commands(cmd)) {
    const tl_material_desc tiles = {
        .wgsl = SHADER,
        .draw_data = "fit",
        .topology = TL_TOPOLOGY_TRIANGLE_STRIP,
        .vertex_layouts[0] = {sizeof(Tile), .per_instance = true,
                              .attributes = {{TL_VERTEX_FLOAT32X2, offsetof(Tile, place)},
                                             {TL_VERTEX_FLOAT32X4, offsetof(Tile, color)}}},
    };
    const tl_material_instance_desc look = {.material = tl_material_add(assets, "tiles", &tiles)};
    Level level = tl_asset_add(assets, Level, "dungeon", &(LevelDesc){args->values[0], DUNGEON});
    tl_insert_resource(cmd, Board, level, tl_material_instance_add(assets, "tiles", &look));
}

TL_SYSTEM(change_theme, read(tl_input, input), write(tl_assets, assets), write(Theme, theme),
          local(int, index)) {
    if (!tl_input_pressed(input, TL_KEY_SPACE)) return;
    *index = !*index;
    *theme = THEMES[*index];
    tl_assets_refresh(assets, Theme);
}

TL_SYSTEM(draw, write(tl_frame, frame), read(tl_assets, assets), read(Board, board)) {
    const LevelData *level = tl_asset_value(assets, Level, board->level);
    if (!level) return;
    const tl_vec2 fit[] = {level->size, {(float)tl_frame_width(frame), (float)tl_frame_height(frame)}};
    tl_pass *pass = tl_pass_begin(frame, NULL);
    tl_pass_use(pass, board->look);
    tl_pass_set_draw_data(pass, TL_BYTES(fit));
    tl_pass_set_vertex_buffer(pass, 0, level->tiles, 0);
    tl_pass_draw(pass, 4, level->tile_count);
    tl_pass_end(pass);
}

int main(int argc, char **argv) {
    tl_app *app = tl_app_new(&(tl_app_desc){.argc = argc, .argv = argv, .usage = "[LEVEL.txt]"});
    tl_add_plugin(app, tl_graphics_plugin, &(tl_graphics_desc){.title = "Custom asset"});
    tl_insert_resource_of(app, Theme, &THEMES[0]);
    tl_add_system(app, TL_READY, setup);
    tl_add_system(app, TL_UPDATE, change_theme);
    tl_add_system(app, TL_RENDER, draw);
    return tl_app_run(app);
}
