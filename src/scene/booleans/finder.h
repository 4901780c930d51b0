// Finds the cells or the edges that lie near an edge, in a tree of boxes that is built once.
#pragma once

#include "scene/booleans/edges.h"

typedef struct {
    tli_cell low, high;
} tli_cell_box;

typedef struct {
    tli_cell_box box;
    uint32_t number; // in the array that the finder was made from
} tli_finder_item;

// A branch is followed by its two halves, one after the other.
typedef struct {
    tli_cell_box box;
    uint32_t first, count; // of a leaf's items; a branch counts none
    uint32_t next;         // the node after all that lies under this one
} tli_finder_node;

// All zero is empty.
typedef struct {
    TLI_ARRAY(tli_finder_item) items;
    TLI_ARRAY(tli_finder_node) nodes;
    TLI_ARRAY(uint32_t) found;
} tli_finder;

// These replace what it held.
bool tli_finder_hold_cells(tli_finder *finder, const tli_cells *cells);
bool tli_finder_hold_edges(tli_finder *finder, const tli_edges *edges);

// Fills `found` with the items whose boxes, widened by `reach`, touch the line between two cells.
void tli_finder_search(tli_finder *finder, tli_cell from, tli_cell to, int32_t reach);

void tli_finder_release(tli_finder *finder);
