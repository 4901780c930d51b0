// Turns blueprints into figures. Finding room is the one step that needs the main thread.
#pragma once

#include "scene/sync/builder.h"
#include "scene/sync/watches.h"

// What a figure takes of each buffer.
typedef struct {
    size_t meshes, lines, items, texels;
} tli_demand;

// What is not in use, in all.
tli_demand tli_room_left(const tli_picture *picture);

// The name of a buffer in which there is too little, or NULL.
const char *tli_shortage(tli_demand demand, tli_demand room);

// Where a blueprint needs just the room that its drawable has, this writes it there and returns true. Any
// thread may.
bool tli_install_in_place(tli_picture *picture, const tli_watches *watches, const tli_builder *builder,
                          const tli_blueprint *blueprint);

// For any other there are three steps. First the old figure gives up what it will not need.
void tli_install_clear(tli_picture *picture, const tli_blueprint *blueprint);

typedef enum { TLI_ADMITTED, TLI_NO_ROOM, TLI_NO_MEMORY } tli_admission;

// Then the new one gets entities and blocks. If it cannot, the blueprint is emptied, and `*demand` says what
// it would have taken.
tli_admission tli_install_admit(tli_picture *picture, tli_builder *builder, tli_blueprint *blueprint,
                                tli_demand *demand);

// Last, all of a builder's blueprints are written. Any thread may.
void tli_install_write(tli_picture *picture, const tli_builder *builder);
