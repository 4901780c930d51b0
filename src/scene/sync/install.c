#include "scene/sync/install.h"

tli_demand tli_room_left(const tli_picture *picture) {
    const tli_figures *figures = &picture->figures;
    return (tli_demand){
        .meshes = tli_stock_limit(&figures->meshes) - tli_stock_used(&figures->meshes),
        .lines = tli_stock_limit(&figures->lines) - tli_stock_used(&figures->lines),
        .items = tli_order_limit(&picture->order) - figures->items,
        .texels = tli_store_limit(&figures->store) - figures->store.used,
    };
}

const char *tli_shortage(tli_demand demand, tli_demand room) {
    if (demand.meshes > room.meshes) return "shapes";
    if (demand.lines > room.lines) return "segments of strokes";
    if (demand.items > room.items) return "quads";
    return demand.texels > room.texels ? "geometry" : NULL;
}

// ---- Writing ----

// What has not changed is not sent again.
static inline void write_entity(tli_stock *stock, void *column, uint32_t row, const void *quad,
                                tli_color color, uint32_t drawable) {
    char *place = (char *)column + (size_t)row * TLI_QUAD_SIZE;
    stock->colors[row] = color;
    stock->transforms[row].drawable = drawable;
    if (memcmp(place, quad, TLI_QUAD_SIZE) == 0) return;
    memcpy(place, quad, TLI_QUAD_SIZE);
    tli_mirror_touch(&stock->mirror, (size_t)row * TLI_QUAD_SIZE, TLI_QUAD_SIZE);
}

static uint32_t address_of(const tli_store *store, uint32_t block) {
    return block ? tli_store_block(store, block)->address : 0;
}

static void write_meshes(tli_figures *figures, const tli_builder *builder, const tli_blueprint *blueprint) {
    tli_stock *stock = &figures->meshes;
    size_t next = blueprint->first_mesh;
    for (uint32_t link = figures->all.items[blueprint->drawable].meshes.first; link;
         link = stock->siblings[link - 1].next) {
        tli_planned_mesh planned = builder->meshes.items[next++];
        if (planned.source.block) {
            planned.source.block = builder->blocks.items[planned.source.block - 1].stored;
            uint32_t address = address_of(&figures->store, planned.source.block);
            if ((planned.mesh.flags & TLI_QUAD_TYPE_MASK) == TLI_QUAD_FILL)
                planned.mesh.fill.address = address;
            else planned.mesh.triangles.address = address;
        }
        if (planned.mesh.flags & TLI_FINISHED)
            planned.color.packed +=
                address_of(&figures->store, figures->all.items[blueprint->drawable].overlaps);
        stock->sources[link - 1] = planned.source;
        write_entity(stock, stock->meshes, link - 1, &planned.mesh, planned.color, blueprint->drawable);
    }
}

static void write_lines(tli_figures *figures, const tli_builder *builder, const tli_blueprint *blueprint) {
    tli_stock *stock = &figures->lines;
    const tli_figure *figure = &figures->all.items[blueprint->drawable];
    uint32_t lists = address_of(&figures->store, figure->overlaps), link = figure->lines.first;
    size_t next = blueprint->first_line;
    for (size_t i = blueprint->first_stroke; link; i++) {
        tli_planned_stroke stroke = builder->strokes.items[i];
        if (stroke.count && builder->lines.items[next].flags & TLI_FINISHED) stroke.color.packed += lists;
        for (uint32_t left = stroke.count; left; left--, link = stock->siblings[link - 1].next) {
            tli_line *line = &builder->lines.items[next++];
            if (line->overlaps) line->overlaps += lists - 1;
            write_entity(stock, stock->lines, link - 1, line, stroke.color, blueprint->drawable);
        }
    }
}

static void write_blueprint(tli_picture *picture, const tli_builder *builder,
                            const tli_blueprint *blueprint) {
    tli_figures *figures = &picture->figures;
    if (blueprint->figure.has_detail) figures->details.items[blueprint->drawable] = blueprint->detail;
    if (blueprint->figure.meshes.count) write_meshes(figures, builder, blueprint);
    if (blueprint->figure.lines.count) write_lines(figures, builder, blueprint);
    tli_order_refresh(&picture->order, figures, blueprint->drawable);
}

void tli_install_write(tli_picture *picture, const tli_builder *builder) {
    TLI_EACH(const tli_planned_block, block, &builder->blocks)
        if (block->awaits_texels && block->texel_count)
            tli_store_fill(&picture->figures.store, block->stored, builder->texels.items + block->first_texel,
                           block->texel_count);
    TLI_EACH(const tli_blueprint, blueprint, &builder->blueprints)
        if (blueprint->result != TLI_BUILD_PUT_OFF) write_blueprint(picture, builder, blueprint);
}

// Whether the two differ in nothing that is counted or shared among figures.
static inline bool take_same_room(const tli_figure *a, const tli_figure *b) {
    return a->meshes.count == b->meshes.count && a->lines.count == b->lines.count && a->items == b->items &&
           a->types == b->types && a->breaks == b->breaks && a->has_detail == b->has_detail &&
           !a->has_blocks && !b->has_blocks && !a->overlaps && !b->overlaps;
}

bool tli_install_in_place(tli_picture *picture, const tli_watches *watches, const tli_builder *builder,
                          const tli_blueprint *blueprint) {
    tli_figure *figure = &picture->figures.all.items[blueprint->drawable];
    if (blueprint->result != TLI_BUILT || !take_same_room(figure, &blueprint->figure) ||
        !tli_watches_have(watches, blueprint->figure.watch_key))
        return false;
    tli_chain meshes = figure->meshes, lines = figure->lines;
    *figure = blueprint->figure;
    figure->meshes = meshes;
    figure->lines = lines;
    write_blueprint(picture, builder, blueprint);
    return true;
}

// ---- Finding room ----

void tli_install_clear(tli_picture *picture, const tli_blueprint *blueprint) {
    const tli_figure *old = &picture->figures.all.items[blueprint->drawable], *new = &blueprint->figure;
    picture->order.breaks_version += old->breaks != new->breaks;
    if (old->items != new->items) tli_order_resize(&picture->order, blueprint->drawable);
    tli_figures_strip(&picture->figures, blueprint->drawable, new->meshes.count, new->lines.count);
}

// The planned blocks that a blueprint refers to: one for each mesh, which may be zero, and then its lists.
static size_t count_references(const tli_blueprint *blueprint) {
    return (blueprint->figure.has_blocks ? blueprint->figure.meshes.count : 0) + (size_t)1;
}

static tli_planned_block *referred_block(const tli_builder *builder, const tli_blueprint *blueprint,
                                         size_t i) {
    bool is_last = i + 1 == count_references(blueprint);
    uint32_t number =
        is_last ? blueprint->figure.overlaps : builder->meshes.items[blueprint->first_mesh + i].source.block;
    return number ? &builder->blocks.items[number - 1] : NULL;
}

// Another builder may have brought the same geometry.
static tli_admission store_block(tli_store *store, tli_planned_block *block) {
    if (!block->stored && block->key) block->stored = tli_store_find(store, block->key);
    if (block->stored) return TLI_ADMITTED;
    if (!tli_store_has_room(store, block->texel_count)) return TLI_NO_ROOM;
    block->stored = tli_store_add(store, block->key, block->texel_count, &block->facts);
    block->awaits_texels = block->stored != 0;
    return block->stored ? TLI_ADMITTED : TLI_NO_MEMORY;
}

static tli_admission find_room(tli_picture *picture, const tli_builder *builder,
                               const tli_blueprint *blueprint) {
    tli_figures *figures = &picture->figures;
    const tli_figure *kept = &figures->all.items[blueprint->drawable], *wanted = &blueprint->figure;
    tli_demand more = {wanted->meshes.count - kept->meshes.count, wanted->lines.count - kept->lines.count,
                       wanted->items, 0};
    if (tli_shortage(more, tli_room_left(picture))) return TLI_NO_ROOM;
    if (!tli_stock_reserve(&figures->meshes, more.meshes) || !tli_stock_reserve(&figures->lines, more.lines))
        return TLI_NO_MEMORY;
    for (size_t i = 0; i < count_references(blueprint); i++) {
        tli_planned_block *block = referred_block(builder, blueprint, i);
        tli_admission admission = block ? store_block(&figures->store, block) : TLI_ADMITTED;
        if (admission != TLI_ADMITTED) return admission;
    }
    return TLI_ADMITTED;
}

// It counts the blocks that no figure holds. Those that it has just stored will be swept away.
static tli_demand demand_of(const tli_store *store, const tli_builder *builder,
                            const tli_blueprint *blueprint) {
    tli_demand demand = {blueprint->figure.meshes.count, blueprint->figure.lines.count,
                         blueprint->figure.items, 0};
    const tli_planned_block *newest = NULL; // blocks are planned in order, so a repeat is never newer
    for (size_t i = 0; i < count_references(blueprint); i++) {
        const tli_planned_block *block = referred_block(builder, blueprint, i);
        if (!block || (newest && block <= newest) ||
            (block->stored && tli_store_block(store, block->stored)->references))
            continue;
        demand.texels += tli_store_rounded(block->texel_count);
        newest = block;
    }
    return demand;
}

tli_admission tli_install_admit(tli_picture *picture, tli_builder *builder, tli_blueprint *blueprint,
                                tli_demand *demand) {
    tli_figures *figures = &picture->figures;
    tli_admission admission = find_room(picture, builder, blueprint);
    if (admission != TLI_ADMITTED) {
        *demand = demand_of(&figures->store, builder, blueprint);
        blueprint->figure = (tli_figure){.watch_key = blueprint->figure.watch_key,
                                         .has_detail = blueprint->figure.has_detail,
                                         .reads_others = blueprint->figure.reads_others};
        tli_order_resize(&picture->order, blueprint->drawable);
        picture->order.breaks_version++;
    }
    tli_figure facts = blueprint->figure;
    for (size_t i = 0; i < count_references(blueprint); i++) {
        const tli_planned_block *block = referred_block(builder, blueprint, i);
        if (block) tli_store_hold(&figures->store, block->stored);
    }
    if (facts.overlaps) facts.overlaps = builder->blocks.items[facts.overlaps - 1].stored;
    tli_figures_set(figures, blueprint->drawable, &facts);
    return admission;
}
