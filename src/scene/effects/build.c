// Builds a drawable that has effects: each primitive as usual, and then a record for the quads that it gave.
#include "scene/effects/records.h"

typedef struct {
    tli_build_job *job;
    TLI_ARRAY(tli_inner_sheet) sheets;
    uint32_t own_sheet; // 1 if the drawable is isolated, else 0
    // The gradient that was last written for each use, since a text's letters share theirs.
    const tli_gradient *gradients[2];
    uint32_t gradient_records[2];
} Work;

// Those that return false, or zero, lacked memory.

static bool finish_mesh(tli_build_job *job, tli_planned_mesh *planned, tli_quad_facts facts) {
    uint32_t record = tli_write_quad(job, planned->color, facts, NULL);
    planned->mesh.flags |= TLI_FINISHED;
    planned->color.packed = record - 1;
    return record != 0;
}

static tli_planned_mesh *newest_mesh(const tli_build_job *job) {
    return &job->builder->meshes.items[job->builder->meshes.count - 1];
}

// ---- Sheets ----

// Its quad comes next.
static uint32_t add_sheet(Work *work, tli_inner_sheet sheet) {
    sheet.item = work->job->figure->items;
    work->job->figure->types |= 1 << TLI_QUAD_SHEET;
    return tli_array_push(&work->sheets, sheet) ? (uint32_t)work->sheets.count : 0;
}

static uint32_t add_group(Work *work, uint32_t outer, float opacity) {
    uint32_t number = add_sheet(
        work, (tli_inner_sheet){TLI_SHEET_GROUP, outer, .opacity = opacity, .bounds = TLI_NO_BOUNDS});
    bool is_added = number && tli_build_quad(work->job, TLI_QUAD_SHEET) &&
                    finish_mesh(work->job, newest_mesh(work->job),
                                (tli_quad_facts){.shown_sheet = number, .sheet = outer});
    return is_added ? number : 0;
}

// The box that was just built shows it.
static bool add_lens(Work *work, const tli_primitive *box, const tl_camera *camera, tli_quad_facts facts) {
    tl_vec3 half = {box->half_size.x, box->half_size.y, 0};
    tli_inner_sheet lens = {TLI_SHEET_LENS, facts.sheet, .opacity = 1,
                            .bounds = {tli_sub(box->offset, half), tli_add(box->offset, half)},
                            .camera = *camera};
    facts.shown_sheet = add_sheet(work, lens);
    if (!facts.shown_sheet) return false;
    work->sheets.items[facts.shown_sheet - 1].item--;
    newest_mesh(work->job)->mesh.flags |= TLI_BOX_LENS;
    return finish_mesh(work->job, newest_mesh(work->job), facts);
}

// ---- Scopes ----

// An upright rectangle needs no tessellation, and has the cheaper shader.
static tli_primitive outline_of(const tli_scope *clip) {
    tli_primitive outline = {.type = TLI_SHAPE, .path = clip->path, .scale = 1, .style.rule = clip->rule};
    tl_vec3 min, max;
    if (!tli_path_is_upright_rectangle(&clip->path) || !tli_path_bounds(&clip->path, &min, &max))
        return outline;
    return (tli_primitive){.type = TLI_BOX,
                           .offset = tli_mix_points(min, max, 0.5f),
                           .half_size = {(max.x - min.x) / 2, (max.y - min.y) / 2}};
}

// Sets the clip and the sheet of what lies in a scope. A group's quad comes just before its first primitive.
static bool enter_scope(Work *work, tli_scope *scope, tli_quad_facts *facts) {
    if (!scope) {
        *facts = (tli_quad_facts){.sheet = work->own_sheet};
        return true;
    }
    if (!scope->is_built) {
        if (!enter_scope(work, scope->outer, facts)) return false;
        tli_primitive outline = outline_of(scope);
        scope->sheet = scope->is_group ? add_group(work, facts->sheet, scope->opacity) : facts->sheet;
        scope->clip = scope->is_group ? facts->clip : tli_write_clip(work->job, &outline, facts->clip, false);
        scope->is_built = true;
        if (!(scope->is_group ? scope->sheet : scope->clip)) return false;
    }
    *facts = (tli_quad_facts){.clip = scope->clip, .sheet = scope->sheet};
    return true;
}

// ---- Primitives ----

static bool use_gradient(Work *work, const tli_finish *finish, int use, tli_quad_facts *facts) {
    const tli_gradient *gradient = finish->gradients[use];
    if (!gradient || (gradient->is_along && use == TLI_FOR_FILL)) return true;
    if (gradient != work->gradients[use])
        work->gradient_records[use] = tli_write_gradient(work->job, gradient);
    work->gradients[use] = gradient;
    facts->paint = work->gradient_records[use];
    return facts->paint != 0;
}

static bool is_plain(tli_quad_facts facts) { return !facts.paint && !facts.clip && !facts.sheet; }

static bool finish_fill(Work *work, const tli_primitive *primitive, const tli_finish *finish,
                        tli_quad_facts facts) {
    tli_planned_mesh *planned = newest_mesh(work->job);
    if (finish->lens && primitive->type == TLI_BOX) return add_lens(work, primitive, finish->lens, facts);
    if (finish->is_lit) {
        planned->mesh.flags |= TLI_TRIANGLES_LIT;
        work->job->figure->types |= 1 << TLI_USES_LIGHT;
    }
    if (finish->tiles && !(facts.paint = tli_write_tiles(work->job, finish->tiles))) return false;
    return use_gradient(work, finish, TLI_FOR_FILL, &facts) &&
           (is_plain(facts) || finish_mesh(work->job, planned, facts));
}

// Each segment becomes a stroke of its own, with a record of how far along it lies.
static bool finish_each_segment(tli_build_job *job, tli_planned_stroke stroke, tli_quad_facts facts) {
    tli_builder *builder = job->builder;
    const tli_line *lines = builder->lines.items + builder->lines.count - stroke.count;
    double whole = 0, done = 0;
    for (uint32_t i = 0; i < stroke.count; i++) whole += tli_length(tli_sub(lines[i].to, lines[i].from));
    if (whole == 0) whole = 1;
    builder->strokes.count--;
    for (uint32_t i = 0; i < stroke.count; i++) {
        tl_vec2 span = {.x = (float)(done / whole)};
        done += tli_length(tli_sub(lines[i].to, lines[i].from));
        span.y = (float)(done / whole);
        uint32_t record = tli_write_quad(job, stroke.color, facts, &span);
        if (!record || !tli_array_push(&builder->strokes, (tli_planned_stroke){1, {record - 1}}))
            return false;
    }
    return true;
}

static bool finish_stroke(Work *work, const tli_finish *finish, tli_quad_facts facts) {
    tli_builder *builder = work->job->builder;
    if (finish->lens &&
        !(facts.sheet = add_sheet(work, (tli_inner_sheet){TLI_SHEET_RIM, facts.sheet, .opacity = 1})))
        return false;
    if (!use_gradient(work, finish, TLI_FOR_STROKE, &facts)) return false;
    if (is_plain(facts)) return true;
    tli_planned_stroke *stroke = &builder->strokes.items[builder->strokes.count - 1];
    for (size_t i = builder->lines.count - stroke->count; i < builder->lines.count; i++)
        builder->lines.items[i].flags |= TLI_FINISHED;
    if (facts.paint && finish->gradients[TLI_FOR_STROKE]->is_along)
        return finish_each_segment(work->job, *stroke, facts);
    uint32_t record = tli_write_quad(work->job, stroke->color, facts, NULL);
    stroke->color.packed = record - 1;
    return record != 0;
}

static bool cut_out_followers(Work *work, const tli_sketch *sketch, size_t index, tli_quad_facts *facts) {
    const tli_primitive *stroke = &sketch->primitives[index];
    for (size_t i = index + 1; i < sketch->count && tli_gives_way_to(stroke, &sketch->primitives[i],
                                                                     work->job->blueprint->detail.is_faded);
         i++)
        if (!(facts->clip = tli_write_clip(work->job, &sketch->primitives[i], facts->clip, true)))
            return false;
    return true;
}

// On failure it has refused the drawable.
static bool add_primitive(Work *work, const tli_sketch *sketch, size_t index) {
    static const tli_finish NONE;
    tli_build_job *job = work->job;
    tli_figure *figure = job->figure;
    const tli_primitive *primitive = &sketch->primitives[index];
    const tli_finish *finish = primitive->finish ? primitive->finish : &NONE;
    tli_quad_facts facts;
    if (!enter_scope(work, finish->scope, &facts)) return tli_build_lack_memory(job);

    const tli_figure before = *figure;
    figure->bounds = TLI_NO_BOUNDS;
    job->normals = finish->normals;
    if (!tli_build_primitive(job, primitive)) return false;
    if (facts.sheet && work->sheets.items)
        tli_bounds_join(&work->sheets.items[facts.sheet - 1].bounds, &figure->bounds);
    tli_bounds_join(&figure->bounds, &before.bounds);

    bool has_memory =
        figure->meshes.count == before.meshes.count || finish_fill(work, primitive, finish, facts);
    if (has_memory && figure->lines.count > before.lines.count)
        has_memory = cut_out_followers(work, sketch, index, &facts) && finish_stroke(work, finish, facts);
    return has_memory || tli_build_lack_memory(job);
}

static bool add_sketch(Work *work, tli_sketch *sketch) {
    tli_build_job *job = work->job;
    if (!tli_merge_coats(sketch, &job->blueprint->detail)) return tli_build_lack_memory(job);
    if (tli_node_is_isolated(job->node) && !(work->own_sheet = add_group(work, 0, 1)))
        return tli_build_lack_memory(job);
    for (size_t i = 0; i < sketch->count; i++)
        if (!add_primitive(work, sketch, i)) return false;
    if (!work->sheets.count) return true;
    job->figure->contents = tli_write_contents(job, 0, work->sheets.items, work->sheets.count);
    return job->figure->contents || tli_build_lack_memory(job);
}

bool tli_build_with_effects(tli_build_job *job, tli_sketch *sketch) {
    if (tli_node_is_clip(job->node)) return tli_build_mask(job, sketch);
    Work work = {.job = job};
    bool is_built = add_sketch(&work, sketch);
    tli_array_free(&work.sheets);
    return is_built;
}
