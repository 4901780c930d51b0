// What happens where there is too little room, or too much. Whether a drawable is drawn depends only on what
// the scene holds now, never on what came and went.
#include "scene/sync/sync.h"

// About what a drawable and an entity take, in the model and here.
enum { DRAWABLE_SIZE = 400, ENTITY_SIZE = 100, TOLERATED_WASTE = 4 << 20 };

void tli_sync_forget_waiting(tli_sync *sync, const tl_scene *scene) {
    size_t kept = 0;
    TLI_EACH(const tli_waiting, waiting, &sync->rebuilder.waiting)
        if (!(scene->heads.items[waiting->drawable].changes & TLI_REMOVED) &&
            !tli_sync_progress(sync, waiting->drawable)->is_marked)
            sync->rebuilder.waiting.items[kept++] = *waiting;
    sync->rebuilder.waiting.count = kept;
}

void tli_sync_mark_waiting(tli_sync *sync) {
    tli_demand room = tli_room_left(&sync->picture);
    size_t kept = sync->marked.count = 0;
    TLI_EACH(const tli_waiting, waiting, &sync->rebuilder.waiting) {
        tli_demand demand = waiting->demand;
        if (tli_shortage(demand, room)) {
            sync->rebuilder.waiting.items[kept++] = *waiting;
            continue;
        }
        room = (tli_demand){room.meshes - demand.meshes, room.lines - demand.lines, room.items - demand.items,
                            room.texels - demand.texels};
        sync->marked.items[sync->marked.count++] = waiting->drawable;
    }
    sync->rebuilder.waiting.count = kept;
}

bool tli_sync_is_fragmented(const tli_sync *sync) {
    TLI_EACH(const tli_waiting, waiting, &sync->rebuilder.waiting)
        if (!tli_shortage(waiting->demand, tli_room_left(&sync->picture))) return true;
    return false;
}

bool tli_sync_report_waiting(tli_sync *sync, const tl_scene *scene) {
    bool is_any_new = false;
    TLI_EACH(tli_waiting, waiting, &sync->rebuilder.waiting) {
        if (waiting->is_reported) continue;
        const char *shortage = tli_shortage(waiting->demand, tli_room_left(&sync->picture));
        tl_fail(
            TL_ERROR_LIMIT,
            "%s: with it the scene's %s would take over %zu MiB, which is all that this GPU binds; draw less",
            tli_name_node(tli_node_at(scene, waiting->drawable)).text, shortage ? shortage : "geometry",
            sync->picture.order.mirror.limit >> 20);
        waiting->is_reported = is_any_new = true;
    }
    return is_any_new;
}

static uint64_t bytes_for(uint64_t drawables, uint64_t entities, uint64_t texels) {
    return drawables * DRAWABLE_SIZE + entities * ENTITY_SIZE + texels * sizeof(tli_texel);
}

bool tli_sync_is_wasteful(const tli_sync *sync, const tl_scene *scene) {
    const tli_figures *figures = &sync->picture.figures;
    uint64_t held = bytes_for(scene->nodes.count, (uint64_t)figures->meshes.count + figures->lines.count,
                              figures->store.texels.count + sync->picture.order.items.count);
    uint64_t used =
        bytes_for(scene->handles.live, tli_stock_used(&figures->meshes) + tli_stock_used(&figures->lines),
                  figures->store.used + figures->items);
    return held > 3 * used + TOLERATED_WASTE;
}
