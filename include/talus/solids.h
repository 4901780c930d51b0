/// Solids, shaded by the scene's light: `tl_scene_add(scene, tl_sphere, .fill = TL_BLUE)`.
///
/// Each is centred on its origin, with its axis along z, and with no sizes given it fits a cube of side 2.
/// It needs a camera with depth to hide its far side. With all its colours left out it is white, and with
/// only a stroke it is a wireframe.
#pragma once

#include <talus/kind.h>

TL_BEGIN_DECLS

/// A sphere.
typedef struct {
    float radius; ///< Zero is 1.
    tl_color fill;
    tl_color checker; ///< If given, every other cell has this colour.
    tl_stroke stroke; ///< Lines between the cells.
    uint32_t cells;   ///< Around the axis, from 2 to 256; the outline is round with any. Zero is 16.
} tl_sphere;
TL_API TL_DECLARE_DRAWABLE(tl_sphere);

/// A box.
typedef struct {
    tl_vec3 size; ///< Along each axis. Zero is 2.
    tl_color fill;
    tl_color checker; ///< If given, every other cell has this colour.
    tl_stroke stroke; ///< Its twelve edges.
    uint32_t cells;   ///< Along each edge, up to 256. Zero is 4.
} tl_box;
TL_API TL_DECLARE_DRAWABLE(tl_box);

/// A cylinder, closed at both ends.
typedef struct {
    float radius; ///< Zero is 1.
    float height; ///< Zero is 2.
    tl_color fill;
    tl_color checker; ///< If given, every other cell has this colour.
    tl_stroke stroke; ///< Lines between the cells.
    uint32_t cells;   ///< As for a sphere.
} tl_cylinder;
TL_API TL_DECLARE_DRAWABLE(tl_cylinder);

/// A cone with a closed base, and its tip towards positive z.
typedef struct {
    float radius; ///< Of the base. Zero is 1.
    float height; ///< Zero is 2.
    tl_color fill;
    tl_color checker; ///< If given, every other cell has this colour.
    tl_stroke stroke; ///< Lines between the cells.
    uint32_t cells;   ///< As for a sphere.
} tl_cone;
TL_API TL_DECLARE_DRAWABLE(tl_cone);

TL_END_DECLS
