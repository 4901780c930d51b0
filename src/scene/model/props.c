// The props that all drawables share.
#include "scene/model/model.h"

static bool fail_not_finite(const tli_node *node, const char *call) {
    return tl_fail(TL_ERROR_ARGUMENT, "%s: the value for %s is NaN or infinite; give finite numbers", call,
                   tli_name_node(node).text);
}

static bool is_finite4(float x, float y, float z, float w) {
    return tli_is_finite((tl_vec3){x, y, z}) && isfinite(w);
}

static bool same_rotation(tl_quat a, tl_quat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static bool same_but_for_position(const tli_props *a, const tli_node *b) {
    return same_rotation(a->rotation, b->rotation) && tli_equal(a->scale, b->scale) &&
           a->opacity == b->opacity && a->presence == b->presence && a->visible == b->visible &&
           a->tint.x == b->tint.x && a->tint.y == b->tint.y && a->tint.z == b->tint.z &&
           a->tint.w == b->tint.w;
}

static inline void move(tl_scene *scene, uint32_t index, tl_vec3 position) {
    tli_node_head *head = &scene->heads.items[index];
    if (!tli_equal(position, head->position)) tli_note_write(scene, index, TLI_MOVED, TLI_WROTE_POSITION);
    head->position = position;
}

static void restyle(tl_scene *scene, const tli_node *node, tli_write write) {
    if (scene->before_write)
        tli_announce_write(scene, (tli_write_site){tli_node_handle(scene, node), .write = write});
    tli_note_write(scene, tli_node_index(scene, node), TLI_RESTYLED, write);
}

bool tl_set_position(tl_scene *scene, tl_drawable drawable, tl_vec3 position) {
    const uint32_t *index = tli_index_find(scene, drawable);
    if (!index || scene->locks) return tli_fail_change(scene, drawable, __func__);
    if (!tli_is_finite(position)) return fail_not_finite(tli_node_at(scene, *index), __func__);
    tli_announce_write(scene, (tli_write_site){drawable, .write = TLI_WROTE_POSITION});
    move(scene, *index, position);
    return true;
}

static bool set_rotation(tl_scene *scene, tl_drawable drawable, tl_quat q, const char *call) {
    tli_node *node = tli_node_to_change(scene, drawable, call);
    if (!node) return false;
    if (!is_finite4(q.x, q.y, q.z, q.w)) return fail_not_finite(node, call);
    double norm = sqrt((double)q.x * q.x + (double)q.y * q.y + (double)q.z * q.z + (double)q.w * q.w);
    if (norm == 0)
        return tl_fail(TL_ERROR_ARGUMENT, "%s: the quaternion for %s is zero; no rotation is {0, 0, 0, 1}",
                       call, tli_name_node(node).text);
    q = (tl_quat){(float)(q.x / norm), (float)(q.y / norm), (float)(q.z / norm), (float)(q.w / norm)};
    if (!same_rotation(q, node->rotation)) restyle(scene, node, TLI_WROTE_ROTATION);
    node->rotation = q;
    return true;
}

bool tl_set_rotation(tl_scene *scene, tl_drawable drawable, tl_quat rotation) {
    return set_rotation(scene, drawable, rotation, __func__);
}

bool tl_set_angle(tl_scene *scene, tl_drawable drawable, float angle) {
    return set_rotation(scene, drawable, (tl_quat){0, 0, sinf(angle / 2), cosf(angle / 2)}, __func__);
}

bool tl_set_scale(tl_scene *scene, tl_drawable drawable, tl_vec3 scale) {
    tli_node *node = tli_node_to_change(scene, drawable, __func__);
    if (!node) return false;
    if (!tli_is_finite(scale)) return fail_not_finite(node, __func__);
    if (!tli_equal(scale, node->scale)) restyle(scene, node, TLI_WROTE_SCALE);
    node->scale = scale;
    return true;
}

bool tl_set_opacity(tl_scene *scene, tl_drawable drawable, float opacity) {
    tli_node *node = tli_node_to_change(scene, drawable, __func__);
    if (!node) return false;
    if (!isfinite(opacity)) return fail_not_finite(node, __func__);
    opacity = tli_clamp(opacity, 0, 1);
    if (opacity != node->opacity) restyle(scene, node, TLI_WROTE_OPACITY);
    node->opacity = opacity;
    return true;
}

bool tl_set_visible(tl_scene *scene, tl_drawable drawable, bool visible) {
    tli_node *node = tli_node_to_change(scene, drawable, __func__);
    if (!node) return false;
    if (visible != node->visible) restyle(scene, node, TLI_WROTE_VISIBLE);
    node->visible = visible;
    return true;
}

bool tl_set_layer(tl_scene *scene, tl_drawable drawable, int32_t layer) {
    tli_node *node = tli_node_to_change(scene, drawable, __func__);
    if (!node) return false;
    if (layer != node->layer) tli_node_touch(scene, node, TLI_RELAYERED);
    node->layer = layer;
    return true;
}

bool tli_set_props(tl_scene *scene, tl_drawable drawable, const tli_props *props) {
    tli_node *node = tli_node_find(scene, drawable);
    tl_quat q = props->rotation;
    tl_vec4 tint = props->tint;
    if (!node || !tli_is_finite(props->position) || !tli_is_finite(props->scale) ||
        !is_finite4(q.x, q.y, q.z, q.w) || !is_finite4(tint.x, tint.y, tint.z, tint.w) ||
        !isfinite(props->opacity) || !isfinite(props->presence))
        return false;
    if (!same_but_for_position(props, node)) tli_node_touch(scene, node, TLI_RESTYLED);
    move(scene, tli_node_index(scene, node), props->position);
    node->rotation = q;
    node->scale = props->scale;
    node->opacity = props->opacity;
    node->presence = props->presence;
    node->tint = tint;
    node->visible = props->visible;
    return true;
}

static const tli_node *find_or_zeros(const tl_scene *scene, tl_drawable drawable) {
    static const tli_node ZEROS;
    const tli_node *node = tli_node_find(scene, drawable);
    return node ? node : &ZEROS;
}

bool tli_get_props(const tl_scene *scene, tl_drawable drawable, tli_props *props) {
    const tli_node *node = find_or_zeros(scene, drawable);
    *props = (tli_props){tl_get_position(scene, drawable),
                         node->rotation,
                         node->scale,
                         node->opacity,
                         node->presence,
                         node->tint,
                         node->visible};
    return tl_scene_has(scene, drawable);
}

tl_vec3 tl_get_position(const tl_scene *scene, tl_drawable drawable) {
    const uint32_t *index = tli_index_find(scene, drawable);
    return index ? scene->heads.items[*index].position : (tl_vec3){0, 0, 0};
}

tl_quat tl_get_rotation(const tl_scene *scene, tl_drawable drawable) {
    return find_or_zeros(scene, drawable)->rotation;
}

tl_vec3 tl_get_scale(const tl_scene *scene, tl_drawable drawable) {
    return find_or_zeros(scene, drawable)->scale;
}

float tl_get_opacity(const tl_scene *scene, tl_drawable drawable) {
    return find_or_zeros(scene, drawable)->opacity;
}

bool tl_get_visible(const tl_scene *scene, tl_drawable drawable) {
    return find_or_zeros(scene, drawable)->visible;
}

int32_t tl_get_layer(const tl_scene *scene, tl_drawable drawable) {
    return find_or_zeros(scene, drawable)->layer;
}
