// How vertex buffers feed a material's vertex function.
#include "gpu/device/format.h"
#include "graphics/materials/shader.h"

static bool add_attribute(tli_render_state *state, uint32_t location, tl_vertex_attribute attribute) {
    const tli_vertex_format *format = tli_vertex_format_of(attribute.format);
    tli_vertex_slot *slot = &state->slots[state->slot_count - 1];
    if (state->attribute_count == TLI_MAX_ATTRIBUTES)
        return tl_fail(TL_ERROR_LIMIT, "it has more than %d vertex attributes", TLI_MAX_ATTRIBUTES);
    if (!format || slot->stride % 4 || (uint64_t)attribute.offset + format->size > slot->stride)
        return tl_fail(TL_ERROR_ARGUMENT,
                       "vertex attribute %u, at offset %u, needs a known format and a stride that holds it "
                       "and is a multiple of 4, not %u",
                       location, attribute.offset, slot->stride);
    if (slot->extent < attribute.offset + format->size) slot->extent = attribute.offset + format->size;
    state->attributes[state->attribute_count++] = (tli_attribute){state->slot_count - 1, location, attribute};
    return true;
}

static bool take_layouts(tli_render_state *state, const tl_vertex_layout *layouts) {
    for (uint32_t i = 0; i < TL_MAX_VERTEX_LAYOUTS; i++) {
        const tl_vertex_layout *layout = &layouts[i];
        if (!layout->stride && !layout->attributes[0].format) continue;
        if (i != state->slot_count || !layout->attributes[0].format)
            return tl_fail(TL_ERROR_ARGUMENT, "vertex layout %u has no attributes", state->slot_count);
        state->slots[state->slot_count++] =
            (tli_vertex_slot){.stride = layout->stride, .per_instance = layout->per_instance};
        for (int j = 0; j < TL_MAX_VERTEX_ATTRIBUTES && layout->attributes[j].format; j++)
            if (!add_attribute(state, state->attribute_count, layout->attributes[j])) return false;
    }
    return true;
}

// What a vertex format must hold for this input: 'f', 'u' or 'i'.
static char scalar_of(const tli_wgsl_field *input) {
    if (input->scalar == 'h') return 'f';
    return input->scalar;
}

// The input with the least location after `location`, or NULL.
static const tli_wgsl_field *next_input(const tli_wgsl *wgsl, int32_t location) {
    const tli_wgsl_entry *entry = &wgsl->entries[TLI_VERTEX];
    const tli_wgsl_field *next = NULL;
    for (uint32_t i = 0; i < entry->field_count; i++) {
        const tli_wgsl_field *field = &wgsl->fields.items[entry->first_field + i];
        if (field->components && field->location > location && (!next || field->location < next->location))
            next = field;
    }
    return next;
}

static bool pack_input(tli_render_state *state, const tli_wgsl_field *input) {
    char scalar = scalar_of(input);
    tl_vertex_format single = scalar == 'f'   ? TL_VERTEX_FLOAT32
                              : scalar == 'u' ? TL_VERTEX_UINT32
                                              : TL_VERTEX_SINT32;
    tl_vertex_attribute attribute = {single + input->components - 1, state->slots[0].stride};
    state->slot_count = 1;
    state->slots[0].stride += 4u * input->components;
    return add_attribute(state, (uint32_t)input->location, attribute);
}

static bool check_input(const tli_render_state *state, const tli_wgsl *wgsl, const tli_wgsl_field *input) {
    if ((uint32_t)input->location >= state->attribute_count)
        return tli_wgsl_fail(wgsl, input->at, "`%s` is at `@location(%d)`, and the vertex layouts end at %u",
                             input->name, input->location, state->attribute_count - 1);
    char given = tli_vertex_format_of(state->attributes[input->location].attribute.format)->scalar;
    return given == scalar_of(input) ||
           tli_wgsl_fail(wgsl, input->at, "`%s` takes %c32, and its vertex attribute gives %c32", input->name,
                         scalar_of(input), given);
}

bool tli_vertex_inputs(tli_render_state *state, const tli_wgsl *wgsl, const tl_vertex_layout *layouts) {
    if (!take_layouts(state, layouts)) return false;
    bool inferred = !state->slot_count;
    for (const tli_wgsl_field *input = next_input(wgsl, -1); input; input = next_input(wgsl, input->location))
        if (!(inferred ? pack_input(state, input) : check_input(state, wgsl, input))) return false;
    return true;
}
