// The list of tables by when their rows last moved. It lets a query catch up on the few that did.
#include "ecs/world.h"

void tli_world_note_touch(tl_world *world, tli_table *table) {
    table->care &= (uint8_t)~TLI_CARE_SEEN;
    table->touched_at = ++world->version;
    if (world->last_touched == table) return;
    if (table->touched_after) table->touched_after->touched_before = table->touched_before;
    if (table->touched_before) table->touched_before->touched_after = table->touched_after;
    table->touched_after = NULL;
    table->touched_before = world->last_touched;
    if (world->last_touched) world->last_touched->touched_after = table;
    world->last_touched = table;
}

// The tables that nobody has seen are the latest, since only touching a table makes it so.
uint64_t tli_world_see(tl_world *world) {
    for (tli_table *table = world->last_touched; table && !(table->care & TLI_CARE_SEEN);
         table = table->touched_before)
        table->care |= TLI_CARE_SEEN;
    return world->version;
}
