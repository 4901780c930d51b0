/// SVG files, drawn as outlines. Each id and class in a file is a part.
///
///     tl_drawable logo = tl_scene_add(scene, tl_svg, .path = "logo.svg", .height = 2);
///     tl_rotate_by(scene, tl_part(scene, logo, "wheel"), 2 * TL_PI, TL_AT(0));
///
/// A feature that is not supported, such as a filter, gives one warning, and the rest is drawn. A file never
/// makes Talus open another, or a URL. docs/svg.md lists what is read, and the limits.
#pragma once

#include <talus/assets.h>
#include <talus/scene.h>

TL_BEGIN_DECLS

/// An SVG file, read once for any number of drawables. The operations in assets.h apply, and drawables follow
/// a file that is edited or reloaded.
typedef struct tl_svg_file {
    tl_asset asset;
} tl_svg_file;

/// Give `path` or `data`.
typedef struct {
    const char *path; ///< An .svg file of at most 32 MiB.
    tl_bytes data;    ///< Such a file's contents, with no closing zero.
} tl_svg_file_desc;

/// What `tl_asset_value` gives for an SVG file.
typedef struct {
    float width, height; ///< Of its viewport, in CSS pixels.
} tl_svg_file_info;

TL__ASSET_PARTS(tl_svg_file, tl_svg_file_desc, tl_svg_file_info);

/// Adds a pending SVG file. The name is NULL, or unique among them.
TL_API tl_svg_file tl_svg_file_add(tl_assets *assets, const char *name, const tl_svg_file_desc *desc);

/// The SVG file at a path, as `tl_scene_font` gives a font.
TL_API tl_svg_file tl_scene_svg_file(tl_scene *scene, const char *path);

/// The picture in an SVG file. The file's viewport is centred on the origin. Give `path` or `file`.
/// Nothing is drawn until the file is ready.
typedef struct {
    /// Copied. The file is added as an asset, named by its path, unless there is one of that name.
    const char *path;
    tl_svg_file file;
    /// In scene units. The picture keeps its shape: give one, or both to fit it within them. With neither, it
    /// is 2 high.
    float width, height;
    /// For `currentColor` and for shapes that name no fill, as in most icons. Left out, it is black, as in a
    /// browser.
    tl_color color;
} tl_svg;
TL_API TL_DECLARE_DRAWABLE(tl_svg);

TL_END_DECLS
