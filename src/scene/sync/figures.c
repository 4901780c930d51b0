#include "scene/sync/figures.h"

#include "base/invariant.h"

bool tli_figures_init(tli_figures *figures, size_t limit) {
    tl_world *world = tl_world_new();
    *figures = (tli_figures){
        .world = world,
        .meshes = {.world = world, .mirror = {.name = "meshes", .limit = limit}},
        .lines = {.world = world, .mirror = {.name = "lines", .limit = limit}, .is_of_lines = true},
        .store.mirror = {.name = "geometry", .limit = limit},
    };
    return world != NULL;
}

bool tli_figures_reserve(tli_figures *figures, size_t drawables) {
    return tli_array_reserve(&figures->details, drawables) && tli_array_extend(&figures->all, drawables);
}

void tli_figures_release(tli_figures *figures, tl_gpu *gpu) {
    tl_world_free(figures->world);
    tli_mirror_release(&figures->meshes.mirror, gpu);
    tli_mirror_release(&figures->lines.mirror, gpu);
    tli_store_release(&figures->store, gpu);
    tli_array_free(&figures->all);
    tli_array_free(&figures->details);
}

void tli_figures_strip(tli_figures *figures, uint32_t index, uint32_t meshes, uint32_t lines) {
    tli_figure *figure = &figures->all.items[index];
    const tli_stock *stock = &figures->meshes;
    for (uint32_t link = figure->has_blocks ? figure->meshes.first : 0; link;
         link = stock->siblings[link - 1].next)
        tli_store_let_go(&figures->store, stock->sources[link - 1].block);
    tli_store_let_go(&figures->store, figure->overlaps);
    if (meshes < figure->meshes.count) tli_stock_resize(&figures->meshes, &figure->meshes, meshes);
    if (lines < figure->lines.count) tli_stock_resize(&figures->lines, &figure->lines, lines);

    figures->items -= figure->items;
    figures->with_detail -= figure->has_detail;
    for (unsigned types = figure->types; types; types &= types - 1)
        figures->with_type[__builtin_ctz(types)]--;
    *figure = (tli_figure){.meshes = figure->meshes, .lines = figure->lines};
}

void tli_figures_set(tli_figures *figures, uint32_t index, const tli_figure *facts) {
    tli_figure *figure = &figures->all.items[index];
    tli_chain meshes = figure->meshes, lines = figure->lines;
    tli_stock_resize(&figures->meshes, &meshes, facts->meshes.count);
    tli_stock_resize(&figures->lines, &lines, facts->lines.count);
    *figure = *facts;
    figure->meshes = meshes;
    figure->lines = lines;

    figures->items += figure->items;
    figures->with_detail += figure->has_detail;
    for (unsigned types = figure->types; types; types &= types - 1)
        figures->with_type[__builtin_ctz(types)]++;
}

// ---- Packing ----

typedef struct {
    tli_item *next;
    uint32_t differences;
} Packer;

static inline void pack(Packer *packer, const tli_stock *stock, uint32_t link, uint32_t piece) {
    tli_item item = {2 * link + stock->is_of_lines, stock->transforms[link - 1].drawable,
                     stock->colors[link - 1].packed, piece};
    tli_item *old = packer->next++;
    packer->differences |= (old->entity ^ item.entity) | (old->drawable ^ item.drawable) |
                           (old->color ^ item.color) | (old->piece ^ item.piece);
    *old = item;
}

// Returns the link to the line after them.
static inline uint32_t pack_lines(Packer *packer, const tli_stock *lines, uint32_t link, uint32_t count) {
    for (; link && count; link = lines->siblings[link - 1].next, count--) pack(packer, lines, link, 0);
    return link;
}

bool tli_figures_pack(const tli_figures *figures, uint32_t index, tli_item *items) {
    static const tli_mesh_source PLAIN = {.pieces = 1};
    const tli_figure *figure = &figures->all.items[index];
    const tli_stock *meshes = &figures->meshes;
    bool are_all_plain = figure->items == figure->meshes.count;
    Packer packer = {items, 0};
    uint32_t line = figure->lines.first;
    for (uint32_t link = figure->meshes.first; link; link = meshes->siblings[link - 1].next) {
        const tli_mesh_source *source = are_all_plain ? &PLAIN : &meshes->sources[link - 1];
        line = pack_lines(&packer, &figures->lines, line, source->lines_before);
        for (uint32_t piece = 0; piece < tli_mesh_items(source); piece++) pack(&packer, meshes, link, piece);
    }
    pack_lines(&packer, &figures->lines, line, UINT32_MAX);
    TLI_ASSERT(packer.next == items + figure->items);
    return packer.differences != 0;
}

uint32_t tli_figures_types(const tli_figures *figures) {
    uint32_t types = 0;
    for (unsigned bit = 0; bit < TLI_COUNT(figures->with_type); bit++)
        types |= (uint32_t)(figures->with_type[bit] > 0) << bit;
    return types;
}

// ---- Validating ----

static void validate_chain(const tli_stock *stock, tli_chain chain, uint32_t drawable) {
    uint32_t count = 0;
    for (uint32_t link = chain.first; link; link = stock->siblings[link - 1].next, count++)
        TLI_ASSERT(link <= stock->count && count < chain.count &&
                   stock->transforms[link - 1].drawable == drawable);
    TLI_ASSERT(count == chain.count);
}

// Each entity is spare or one figure's, and each block's count of references is right.
void tli_figures_validate(const tli_figures *figures) {
    size_t meshes = 0, lines = 0, items = 0, references = 0;
    for (uint32_t index = 0; index < figures->all.count; index++) {
        const tli_figure *figure = &figures->all.items[index];
        validate_chain(&figures->meshes, figure->meshes, index);
        validate_chain(&figures->lines, figure->lines, index);
        for (uint32_t link = figure->meshes.first; link; link = figures->meshes.siblings[link - 1].next)
            references += figures->meshes.sources[link - 1].block != 0;
        references += figure->overlaps != 0;
        meshes += figure->meshes.count;
        lines += figure->lines.count;
        items += figure->items;
    }
    TLI_ASSERT(meshes == tli_stock_used(&figures->meshes) && lines == tli_stock_used(&figures->lines));
    TLI_ASSERT(items == figures->items);
    TLI_EACH(const tli_block, block, &figures->store.blocks) references -= block->references;
    TLI_ASSERT(references == 0);
}
