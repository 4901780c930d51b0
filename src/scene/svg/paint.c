// Filling and stroking a shape.
#include "scene/svg/draw.h"

static tl_color plain_color(const tli_svg_paint *paint, const tli_svg_style *style) {
    return paint->type == TLI_SVG_COLOR           ? paint->color
           : paint->type == TLI_SVG_CURRENT_COLOR ? style->color
                                                  : (tl_color){0};
}

void tli_svg_resolve_context(tli_svg_frame *frame) {
    tli_svg_paint *paints[] = {&frame->style.fill, &frame->style.stroke};
    for (size_t i = 0; i < 2 && frame->context; i++)
        if (paints[i]->type >= TLI_SVG_CONTEXT_FILL)
            *paints[i] =
                paints[i]->type == TLI_SVG_CONTEXT_FILL ? frame->context->fill : frame->context->stroke;
}

static tl_color find_color(tli_svg_painter *painter, const tli_svg_frame *frame, const tli_svg_paint *paint,
                           tli_svg_box box, float opacity, uint32_t *gradient) {
    const tli_svg_style *style = &frame->style;
    if (paint->type >= TLI_SVG_CONTEXT_FILL && frame->context) {
        style = frame->context;
        paint = paint->type == TLI_SVG_CONTEXT_FILL ? &style->fill : &style->stroke;
    }
    tl_color color;
    if (!paint->server || !tli_svg_use_gradient(painter, paint->server, frame, box, &color, gradient))
        color = plain_color(paint, style);
    color.a *= opacity;
    return color.a > 0 ? color : (tl_color){0};
}

// A stroke has one width all along, however the shape is stretched.
static double stroke_scale(const tli_svg_frame *frame) {
    return frame->style.own.has_fixed_stroke != 0 ? 1 : sqrt(fabs(tli_svg_determinant(frame->space)));
}

tli_svg_command tli_svg_paint_of(tli_svg_painter *painter, const tli_svg_frame *frame, tli_svg_box box,
                                 bool fills, bool strokes) {
    const tli_svg_style *style = &frame->style;
    tli_svg_command command = {.style.rule = (tl_fill_rule)style->fill_rule};
    if (style->is_visible == 0) return command;
    if (fills)
        command.style.fill =
            find_color(painter, frame, &style->fill, box, style->fill_opacity, &command.fill_gradient);
    double width = tli_svg_measure(frame, style->stroke_width, TLI_SVG_DIAGONAL) * stroke_scale(frame);
    if (!strokes || !(width > 1e-12) || !tli_svg_is_modest(width)) return command;
    tl_color color =
        find_color(painter, frame, &style->stroke, box, style->stroke_opacity, &command.stroke_gradient);
    if (color.a > 0)
        command.style.stroke = (tl_stroke){color, (float)width, (tl_cap)style->cap, (tl_join)style->join,
                                           .miter_limit = style->miter_limit};
    return command;
}

// A box costs one quad, where its stroke as a path would cost many.
static bool stays_a_box(const tli_svg_shape *shape, tli_svg_matrix space) {
    return shape->is_box && space.b == 0 && space.c == 0 &&
           (shape->radius == 0 || fabs(space.a) == fabs(space.d));
}

// An element may say how long its outline is to count as.
static double dash_unit(const tli_svg_element *element, const tl_path *path) {
    const char *text = tli_svg_get(element, "pathLength");
    double length;
    return text && tli_svg_take_number(&text, &length) && length > 0 ? tli_path_length(path) / length : 1;
}

static void add_layers(tli_svg_painter *painter, const tli_svg_element *element, const tli_svg_shape *shape,
                       const tli_svg_frame *frame, bool fills, bool strokes) {
    tli_svg_command command =
        tli_svg_paint_of(painter, frame, tli_svg_box_of(tli_svg_bounds_of(&shape->path)), fills, strokes);
    tl_stroke *stroke = &command.style.stroke;
    bool is_dashed = stroke->width > 0 && frame->style.dashes;
    command.action = TLI_SVG_DO_PATH;
    tli_path_append(&command.path, &shape->path, 1, (tl_vec3){0, 0, 0});
    if (is_dashed)
        tli_svg_dash(painter, frame, dash_unit(element, &shape->path), stroke_scale(frame), stroke,
                     &command.path);
    tli_svg_carry(&command.path, frame->space);
    tli_svg_note_ink(painter, &command.path,
                     stroke->width *
                         (stroke->join == TL_JOIN_ROUND && stroke->cap != TL_CAP_SQUARE ? 0.5f : 0.71f));
    if (!tli_svg_paints(&command) || (!command.path.count && !command.path.fault)) {
        tli_path_release(&command.path);
        return;
    }
    if (!is_dashed && !command.path.fault && stays_a_box(shape, frame->space)) {
        tli_svg_point center =
            tli_svg_apply(frame->space, (tli_svg_point){shape->box.x + shape->box.width / 2,
                                                        shape->box.y + shape->box.height / 2});
        tli_path_release(&command.path);
        command.action = TLI_SVG_DO_BOX;
        command.box.center = tli_svg_vec2(center.x, center.y);
        command.box.size =
            tli_svg_vec2(fabs(shape->box.width * frame->space.a), fabs(shape->box.height * frame->space.d));
        command.box.radius = (float)fabs(shape->radius * frame->space.a);
    }
    tli_svg_add(painter, command);
}

void tli_svg_draw_shape(tli_svg_painter *painter, const tli_svg_element *element,
                        const tli_svg_frame *frame) {
    tli_svg_shape shape;
    tli_svg_read_shape(painter, element, frame, &shape);
    const tli_svg_layer *order = frame->style.order;
    for (size_t i = 0; i < TLI_SVG_LAYERS && shape.path.count; i++) {
        bool takes_stroke = order[i] == TLI_SVG_FILL && i + 1 < TLI_SVG_LAYERS &&
                            order[i + 1] == TLI_SVG_STROKE && !frame->style.dashes;
        if (order[i] == TLI_SVG_MARKERS) tli_svg_draw_markers(painter, &shape, frame);
        else
            add_layers(painter, element, &shape, frame, order[i] == TLI_SVG_FILL,
                       order[i] == TLI_SVG_STROKE || takes_stroke);
        i += takes_stroke;
    }
    tli_svg_shape_release(&shape);
}
