/// Kinds for diagrams: braces, angles, connectors, traced paths, tables, matrices and graphs.
///
/// One that names other drawables follows them, and draws nothing once they are removed. Strings and slices
/// are copied, colours left out are white, and a `label_size` of zero is 0.4.
#pragma once

#include <talus/notation.h>
#include <talus/scene.h>
#include <talus/text.h>

TL_BEGIN_DECLS

/// A curly brace, with a label at its tip. Its parts are "brace" and "label".
typedef struct {
    tl_drawable of; ///< It spans this drawable's ink; left out, the points `from` and `to`.
    tl_vec3 from, to;
    tl_vec2 direction; ///< Where its tip points. Left out, it is down or, between two points, to the right of
                       ///< their line.
    float gap;         ///< From what it spans. Zero is 0.15.
    tl_color color;
    const char *label;
    const tl_notation *notation;
    float label_size;
} tl_brace;
TL_API TL_DECLARE_DRAWABLE(tl_brace);

/// The mark of an angle, counter-clockwise from one line to another. Its parts are "mark" and "label".
typedef struct {
    /// Lines, arrows or connectors, which count from where they meet towards their far ends. Left out, they
    /// run from `vertex` to `from` and to `to`.
    tl_drawable first, second;
    tl_vec3 from, vertex, to;
    float radius; ///< Zero is 0.5.
    bool square;  ///< A corner, as for a right angle, and not an arc.
    tl_color fill;
    tl_stroke stroke; ///< Its colour is the label's too.
    const char *label;
    const tl_notation *notation;
    float label_size;
} tl_angle;
TL_API TL_DECLARE_DRAWABLE(tl_angle);

/// A line or an arrow from the edge of one drawable to the edge of another.
typedef struct {
    tl_drawable from, to;
    tl_stroke stroke;
    bool arrow;
    float gap;  ///< Kept clear at each end.
    float bend; ///< As for `tl_arrow`.
} tl_connector;
TL_API TL_DECLARE_DRAWABLE(tl_connector);

/// The way that a drawable's centre has come, by animations and updaters, at 120 points a second.
typedef struct {
    tl_drawable of;
    tl_stroke stroke;
    double from, to; ///< The times between which it is traced. A `to` of zero is no end.
    double lasts;    ///< How many seconds each point stays: at most, and for zero, an hour.
} tl_trace;
TL_API TL_DECLARE_DRAWABLE(tl_trace);

/// A table. `tl_part_cell` finds its cells, and its lines are the part "lines".
typedef struct {
    tl_slice cells; ///< Of `const char *`, row by row, and at most 100,000. NULL is an empty one.
    size_t columns;
    bool header;    ///< Only the first row has a line under it, and the columns have none.
    tl_align align; ///< In each cell.
    float padding;  ///< Around each cell's text. Zero is half of `label_size`.
    tl_color color;
    tl_stroke stroke; ///< Here a zero width is 0.02.
    const tl_notation *notation;
    float label_size;
} tl_table;
TL_API TL_DECLARE_DRAWABLE(tl_table);

/// What stands on each side of a matrix.
typedef enum { TL_BRACKETS_SQUARE, TL_BRACKETS_ROUND, TL_BRACKETS_BARS, TL_BRACKETS_NONE } tl_brackets;
TL_TYPE(tl_brackets,
        TL_ENUM(tl_brackets, TL_BRACKETS_SQUARE, TL_BRACKETS_ROUND, TL_BRACKETS_BARS, TL_BRACKETS_NONE));

/// A matrix, set as a formula. Give `entries` or `values`, row by row. `tl_part_cell` finds each.
typedef struct {
    tl_slice entries; ///< Of `const char *`, each in TeX.
    tl_slice values;  ///< Of `double` or `float`.
    size_t columns;   ///< Zero is 1.
    int decimals;     ///< For `values`, up to 15. With zero, each has as many as it needs, up to 6.
    tl_brackets brackets;
    float size; ///< As for `tl_math`.
    tl_color color;
} tl_matrix;
TL_API TL_DECLARE_DRAWABLE(tl_matrix);

/// A node of a graph.
typedef struct {
    const char *label;
    tl_color fill; ///< Left out, it is the graph's.
    tl_vec2 at;    ///< For TL_GRAPH_AS_GIVEN.
} tl_graph_node;

/// An edge of a graph.
typedef struct {
    uint32_t from, to; ///< Nodes, counted from 0.
    const char *label;
    tl_color color; ///< Left out, it is the graph's.
} tl_graph_edge;

/// Where a graph's nodes go.
typedef enum {
    TL_GRAPH_SPRINGS, ///< Distances follow the number of edges between nodes. It is the same on every run.
    TL_GRAPH_CIRCLE,
    TL_GRAPH_TREE, ///< In levels, from the first node down.
    TL_GRAPH_AS_GIVEN,
} tl_graph_layout;
TL_TYPE(tl_graph_layout,
        TL_ENUM(tl_graph_layout, TL_GRAPH_SPRINGS, TL_GRAPH_CIRCLE, TL_GRAPH_TREE, TL_GRAPH_AS_GIVEN));

/// A graph of nodes and edges. A node is a part, named by its label or else its number; edges follow one that
/// is moved. An edge is a part such as "A-B", and also "B-A" unless the graph is directed.
typedef struct {
    tl_slice nodes; ///< Of `tl_graph_node`, at most 100,000. Left out, there are as many as the edges name.
    tl_slice edges; ///< Of `tl_graph_edge`, at most 1,000,000.
    tl_graph_layout layout;
    bool directed;
    float width, height; ///< That its nodes' centres fit in. Zero is 6.
    float radius;        ///< Of a node. Left out, it suits their number.
    tl_color fill;       ///< Left out, it is blue.
    tl_stroke stroke;    ///< Of the edges. A zero width suits the radius.
    const tl_notation *notation;
    float label_size; ///< Here zero suits the radius, and lets a node's label shrink to fit.
} tl_graph;
TL_API TL_DECLARE_DRAWABLE(tl_graph);

TL_END_DECLS
