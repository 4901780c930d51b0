#include "scene/pick/index.h"

#include "base/map.h"

// Building costs about as much as testing each box this often.
enum { BUILDING_COST = 16 };

// False for a drawable that shows nothing.
static bool find_box(const tli_picture *picture, uint32_t drawable, tl_bounds *box) {
    const tli_figure *figure = &picture->figures.all.items[drawable];
    if (!figure->items || tli_bounds_empty(&figure->bounds) ||
        picture->places.anchors.items[drawable].opacity == 0)
        return false;
    tli_affine world = tli_places_affine(&picture->places, drawable);
    tli_affine sizes = {tli_magnitudes(world.x), tli_magnitudes(world.y), tli_magnitudes(world.z), {0, 0, 0}};
    float stroke = figure->half_width * tli_max(figure->spike, 1) * tli_affine_widening(&world);
    tl_vec3 center = tli_affine_point(&world, tli_bounds_center(&figure->bounds));
    tl_vec3 half =
        tli_add(tli_affine_vector(&sizes, tli_half_size(&figure->bounds)), (tl_vec3){stroke, stroke, stroke});
    *box = (tl_bounds){tli_sub(center, half), tli_add(center, half)};
    return tli_is_finite(box->min) && tli_is_finite(box->max);
}

// ---- Building ----

static float center_along(const tli_pick_leaf *leaf, tl_vec3 axis) {
    return tli_dot(tli_bounds_center(&leaf->box), axis);
}

static tl_vec3 longest_axis(const tli_pick_leaf *leaves, size_t count) {
    tl_bounds centers = TLI_NO_BOUNDS;
    for (size_t i = 0; i < count; i++) tli_bounds_add(&centers, tli_bounds_center(&leaves[i].box));
    tl_vec3 size = tli_half_size(&centers);
    if (size.x >= size.y && size.x >= size.z) return (tl_vec3){1, 0, 0};
    return size.y >= size.z ? (tl_vec3){0, 1, 0} : (tl_vec3){0, 0, 1};
}

static void swap(tli_pick_leaf *a, tli_pick_leaf *b) {
    tli_pick_leaf first = *a;
    *a = *b;
    *b = first;
}

// Puts the median in the middle, with none greater before it and none less after it.
static void select_median(tli_pick_leaf *leaves, size_t count, tl_vec3 axis) {
    for (size_t low = 0, high = count; high - low > 1;) {
        float pivot = center_along(&leaves[low + tli_hash_mix(low + high) % (high - low)], axis);
        size_t less = low, greater = high;
        for (size_t i = low; i < greater;) {
            float center = center_along(&leaves[i], axis);
            if (center < pivot) swap(&leaves[i++], &leaves[less++]);
            else if (center > pivot) swap(&leaves[i], &leaves[--greater]);
            else i++;
        }
        if (count / 2 < less) high = less;
        else if (count / 2 >= greater) low = greater;
        else return;
    }
}

static tl_bounds build_branch(tli_pick_tree *tree, size_t first, size_t count) {
    tli_pick_leaf *leaves = tree->leaves.items + first;
    if (count == 1) return leaves->box;
    select_median(leaves, count, longest_axis(leaves, count));
    size_t half = count / 2;
    tl_bounds box = build_branch(tree, first, half), second = build_branch(tree, first + half, count - half);
    tli_bounds_join(&box, &second);
    return tree->branches.items[first + half] = box;
}

static bool build_tree(tli_pick_tree *tree, const tli_picture *picture, bool is_pinned) {
    tree->leaves.count = 0;
    for (uint32_t drawable = 0; drawable < picture->figures.all.count; drawable++) {
        tli_pick_leaf leaf = {.drawable = drawable};
        if (tli_picture_is_pinned(picture, drawable) == is_pinned && find_box(picture, drawable, &leaf.box) &&
            !tli_array_push(&tree->leaves, leaf))
            return false;
    }
    if (!tli_array_extend(&tree->branches, tree->leaves.count)) return false;
    if (tree->leaves.count) build_branch(tree, 0, tree->leaves.count);
    return true;
}

bool tli_pick_index_update(tli_pick_index *index, tli_sync *sync) {
    tli_outdated *outdated = &sync->outdated;
    size_t drawables = sync->picture.figures.all.count;
    if (outdated->list.count > outdated->news) index->debt += outdated->list.count - outdated->news;
    outdated->news = 0;
    if (outdated->is_kept && index->debt <= BUILDING_COST * drawables) return true;

    TLI_EACH(const uint32_t, drawable, &outdated->list) outdated->is_listed.items[*drawable] = false;
    outdated->list.count = index->debt = 0;
    outdated->is_kept = tli_outdated_reserve(outdated, drawables) &&
                        build_tree(&index->trees[0], &sync->picture, false) &&
                        build_tree(&index->trees[1], &sync->picture, true);
    return outdated->is_kept;
}

void tli_pick_index_release(tli_pick_index *index) {
    for (size_t i = 0; i < TLI_COUNT(index->trees); i++) {
        tli_array_free(&index->trees[i].leaves);
        tli_array_free(&index->trees[i].branches);
    }
}

// ---- Searching ----

typedef struct {
    const tli_pick_tree *tree;
    const tli_outdated *outdated;
    const tli_ray *ray;
    tli_pick_visit *visit;
    void *user;
} Search;

// A pixel of margin covers rounding.
static bool meets(const tli_ray *ray, const tl_bounds *box) {
    return !tli_ray_misses(ray, tli_ray_box(ray, box), 1);
}

static size_t search_branch(const Search *search, size_t first, size_t count) {
    const tli_pick_leaf *leaf = &search->tree->leaves.items[first];
    size_t half = count / 2;
    if (!meets(search->ray, count == 1 ? &leaf->box : &search->tree->branches.items[first + half])) return 1;
    if (count > 1)
        return 1 + search_branch(search, first + half, count - half) + search_branch(search, first, half);
    if (!search->outdated->is_listed.items[leaf->drawable]) search->visit(search->user, leaf->drawable);
    return 1;
}

size_t tli_pick_index_search(const tli_pick_index *index, const tli_sync *sync, const tli_ray rays[2],
                             tli_pick_visit *visit, void *user) {
    const tli_outdated *outdated = &sync->outdated;
    size_t tested = outdated->list.count;
    // The newest is likely to be on top, and what lies under a hit needs no closer look.
    for (size_t i = outdated->list.count; i-- > 0;) {
        uint32_t drawable = outdated->list.items[i];
        tl_bounds box;
        if (find_box(&sync->picture, drawable, &box) &&
            meets(&rays[tli_picture_is_pinned(&sync->picture, drawable)], &box))
            visit(user, drawable);
    }
    for (size_t i = 0; i < TLI_COUNT(index->trees); i++) {
        Search search = {&index->trees[i], outdated, &rays[i], visit, user};
        if (search.tree->leaves.count) tested += search_branch(&search, 0, search.tree->leaves.count);
    }
    return tested;
}
