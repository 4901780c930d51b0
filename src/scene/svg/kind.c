// The kind: plays a picture's commands.
#include "scene/lesson/lesson.h"
#include "scene/project/sketch.h"
#include "scene/svg/picture.h"

static const float DEFAULT_HEIGHT = 2;

typedef struct {
    tl_emitter *out;
    const tli_svg_picture *picture;
    tl_color color;
    tl_vec2 pen; // where the last run of text ended
} Player;

// ---- Text ----

static tl_text text_of(const tli_svg_picture *picture, const tli_svg_run *run) {
    return (tl_text){.text = picture->strings.items + run->text, .size = run->size, .anchor = {-1, 0}};
}

static tl_metrics measure(const Player *player, const tli_svg_run *run) {
    tl_text text = text_of(player->picture, run);
    return tl_emitter_measure_raw(player->out, TL_KIND_OF(tl_text), &text);
}

static float chunk_width(const Player *player, const tli_svg_run *first) {
    const tli_svg_run *end = player->picture->runs.items + player->picture->runs.count;
    float width = measure(player, first).box.max.x;
    for (const tli_svg_run *run = first + 1; run < end && !run->sets_x && !run->sets_y; run++)
        width += run->shift.x + measure(player, run).box.max.x;
    return width;
}

static void emit_run(Player *player, const tli_svg_run *run, tl_color color) {
    tl_vec2 *pen = &player->pen;
    *pen = (tl_vec2){(run->sets_x ? run->at.x : pen->x) + run->shift.x,
                     (run->sets_y ? run->at.y : pen->y) + run->shift.y};
    if ((run->sets_x || run->sets_y) && run->anchor > 0) pen->x -= run->anchor * chunk_width(player, run);
    tl_metrics metrics = measure(player, run);
    tl_text text = text_of(player->picture, run);
    text.color = color;
    tl_emit_push_transform(player->out, &run->space);
    if (color.a > 0)
        tl_emit_raw(player->out, (tl_vec3){pen->x, pen->y + run->rise - metrics.baseline, 0},
                    TL_KIND_OF(tl_text), &text);
    tl_emit_pop(player->out);
    pen->x += metrics.box.max.x;
}

// ---- Commands ----

// NULL for the number zero.
static const tl_gradient *find_gradient(const tli_svg_picture *picture, uint32_t number,
                                        tl_gradient *gradient) {
    if (!number) return NULL;
    const tli_svg_gradient *kept = &picture->gradients.items[number - 1];
    *gradient = kept->gradient;
    gradient->stops = TL_SLICE_OF(picture->stops.items + kept->first_stop, gradient->stops.count);
    return gradient;
}

static tl_color settled(const Player *player, tl_color color) {
    tl_color given = player->color;
    return color.r == TLI_SVG_GIVEN_RED ? (tl_color){given.r, given.g, given.b, given.a * color.a} : color;
}

// Each shape is a letter, so that a stagger takes them in turn.
static void paint(Player *player, const tli_svg_command *command) {
    tl_style style = command->style;
    style.fill = settled(player, style.fill);
    style.stroke.color = settled(player, style.stroke.color);
    tl_emitter *out = player->out;
    tl_gradient fill, stroke;
    bool has_gradient = command->fill_gradient || command->stroke_gradient;
    if (has_gradient)
        tl_emit_push_gradients(out, find_gradient(player->picture, command->fill_gradient, &fill),
                               find_gradient(player->picture, command->stroke_gradient, &stroke));
    if (command->action != TLI_SVG_DO_TEXT) tl_emit_begin_unit(out, TL_UNIT_LETTER);
    if (command->action == TLI_SVG_DO_PATH) tl_emit_path(out, &command->path, &style);
    else if (command->action == TLI_SVG_DO_BOX)
        tl_emit_rect(out, command->box.center, command->box.size, command->box.radius, &style);
    else emit_run(player, &player->picture->runs.items[command->run], style.fill);
    tl_emit_end_unit(out, TL_UNIT_LETTER);
    if (has_gradient) tl_emit_pop(out);
}

static void play(Player *player, const tli_svg_command *command) {
    tl_emitter *out = player->out;
    switch (command->action) {
    case TLI_SVG_DO_NOTHING: break;
    case TLI_SVG_DO_CLIP: tl_emit_push_clip(out, &command->path, command->style.rule); break;
    case TLI_SVG_DO_OPACITY: tl_emit_push_opacity(out, command->opacity); break;
    case TLI_SVG_DO_POP: tl_emit_pop(out); break;
    case TLI_SVG_DO_BEGIN_PART:
        tl_emit_begin_part(out, player->picture->strings.items + command->name);
        break;
    case TLI_SVG_DO_END_PART: tl_emit_end_part(out); break;
    default: paint(player, command);
    }
}

// ---- The kind ----

static float scale_of(const tl_svg *svg, tl_svg_file_info size) {
    if (svg->width == 0) return (svg->height != 0 ? svg->height : DEFAULT_HEIGHT) / size.height;
    return svg->height != 0 ? tli_min(svg->width / size.width, svg->height / size.height)
                            : svg->width / size.width;
}

// NULL too while it is pending.
static const tli_svg_picture *find_picture(tl_emitter *out, const tl_svg *svg) {
    if (svg->path && svg->file.asset.id) tl_emit_fail(out, TL_ERROR_ARGUMENT, "give one of path and file");
    const tl_assets *assets = tl_emitter_watch(out, (tl_asset){0});
    tl_svg_file file = svg->path ? tl_asset_find(assets, tl_svg_file, svg->path) : svg->file;
    tl_emitter_watch(out, file.asset);
    const tli_svg_picture *picture = (const tli_svg_picture *)tl_asset_value(assets, tl_svg_file, file);
    if (!picture) tli_check_asset(out, assets, "file", file.asset);
    return picture;
}

static void keep_svg(tl_keeper *keeper, void *state) {
    tl_svg *svg = state;
    svg->path = tl_keep_text(keeper, svg->path);
}

static void load_file(tl_scene *scene, const void *state) {
    const char *path = ((const tl_svg *)state)->path;
    if (path) tl_scene_svg_file(scene, path);
}

tl_svg_file tl_scene_svg_file(tl_scene *scene, const char *path) {
    tl_assets *assets = tli_assets_for_file(scene, path, __func__);
    if (!assets) return (tl_svg_file){0};
    tl_svg_file file = tl_asset_find(assets, tl_svg_file, path);
    if (!file.asset.id) file = tl_svg_file_add(assets, path, &(tl_svg_file_desc){.path = path});
    tli_lesson_use_file(scene, file.asset);
    return file;
}

TL_DRAWABLE_WITH(tl_svg, svg, out, .keep = keep_svg, .load_files = load_file, .parallel = true,
                 TL_FIELDS(tl_svg, path, asset(tl_svg_file, file), zero_is(width, TL_DEPENDS),
                           zero_is(height, TL_DEPENDS), zero_is(color, 0, 0, 0, 1))) {
    const tli_svg_picture *picture = find_picture(out, svg);
    if (!picture || !tli_check_length(out, "width", svg->width) ||
        !tli_check_length(out, "height", svg->height))
        return;
    float scale = scale_of(svg, picture->info);
    tl_vec3 half = {scale * picture->info.width / 2, scale * picture->info.height / 2, 0};
    tl_emitter_set_box(out, (tl_bounds){tli_times(half, -1), half}, 0);
    tl_emit_push_transform(out, &(tl_mat4){{{scale}, {0, scale}, {0, 0, scale}, {0, 0, 0, 1}}});
    Player player = {out, picture, .color = tli_color_is_given(svg->color) ? svg->color : tl_rgb(0)};
    TLI_EACH(const tli_svg_command, command, &picture->commands) play(&player, command);
}
