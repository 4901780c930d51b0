// A graph, its matrix and a table, each with a part that is picked out.
#include <talus/talus.h>

TL_SCENE_MAIN(scene) {
    const tl_graph_node nodes[] = {{.label = "A"}, {.label = "B"}, {.label = "C"}};
    const tl_graph_edge edges[] = {{0, .to = 1}, {1, .to = 2}, {2, .to = 1}, {2, .to = 0}, {0, .to = 0}};
    const double links[] = {1, 1, 0, 0, 0, 1, 1, 1, 0};
    const char *cells[] = {"node", "in", "out", "A", "2", "2", "B", "2", "1", "C", "1", "2"};
    tl_drawable graph = tl_scene_add(scene, tl_graph, .nodes = TL_SLICE(nodes), .edges = TL_SLICE(edges),
                                     .directed = true, .width = 3, .layout = TL_GRAPH_CIRCLE);
    tl_drawable matrix =
        tl_scene_add(scene, tl_matrix, .values = TL_SLICE(links), .columns = 3, .size = 0.6f);
    tl_drawable table = tl_scene_add(scene, tl_table, .cells = TL_SLICE(cells), .columns = 3, .header = true);
    tl_arrange(scene, tl_group(scene, graph, matrix, table), .gap = 1);

    double t = tl_type_on(scene, table, TL_AT(0));
    tl_indicate(scene, tl_part(scene, graph, "A-B"), TL_AT(t));
    t = tl_encircle(scene, tl_part_cell(scene, matrix, 0, 1), TL_AT(t));
    tl_move_by(scene, tl_part(scene, graph, "B"), TL_XY(0, -1.5), TL_AT(t));
}
