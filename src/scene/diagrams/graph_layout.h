// Where the nodes of a graph go.
#pragma once

#include <talus/diagrams.h>

// The graph's edges name only nodes below `count`, which is not zero. Fills `places`, at any scale. False
// without memory.
bool tli_lay_out_graph(const tl_graph *graph, uint32_t count, tl_vec2 *places);
