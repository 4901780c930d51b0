// Decoding with stb_image, and the checks that it leaves to its caller.
#include "base/array.h"
#include "graphics/stb/stb.h"
#include "graphics/texture/image.h"

#include <talus/error.h>
#include <talus/texture.h>

#include <string.h>

#define CUT_SHORT "it is cut short; copy or save it again"
#define ADVICE "save it as PNG, JPEG, HDR, BMP or TGA"

// Files that people take for images that Talus reads.
static const struct {
    size_t offset;
    const char *signature, *what;
} OTHER_FILES[] = {
    {0, "GIF8", "it is a GIF; " ADVICE},
    {8, "WEBP", "it is a WebP; " ADVICE},
    {4, "ftyp", "it is an AVIF, a HEIC or a video; " ADVICE},
    {0, "II*", "it is a TIFF; " ADVICE},
    {0, "MM", "it is a TIFF; " ADVICE},
    {0, "8BPS", "it is a Photoshop document; " ADVICE},
    {0, "P5", "it is a PGM; " ADVICE},
    {0, "P6", "it is a PPM; " ADVICE},
    {0, "v/1\x01", "it is an OpenEXR; " ADVICE},
    {0, "DDS ", "it is a DDS; pass its blocks as .data"},
    {1, "KTX ", "it is a KTX; pass its blocks as .data"},
    {0, "<?xml", "it is an SVG or other XML; " ADVICE},
    {0, "<svg", "it is an SVG; " ADVICE},
    {0, "<!", "it is a web page, not the image on it"},
    {0, "version https://git-lfs", "it is a Git LFS pointer; run git lfs pull"},
};

static bool is_run_length_bmp(tl_bytes bytes) {
    enum { HEADER_SIZE_AT = 14, COMPRESSION_AT = 30 };
    const uint8_t *file = bytes.data;
    return bytes.size > COMPRESSION_AT && memcmp(file, "BM", 2) == 0 && file[HEADER_SIZE_AT] >= 40 &&
           (file[COMPRESSION_AT] == 1 || file[COMPRESSION_AT] == 2);
}

// stb_image allocates what a chunk claims to hold, up to 2 GiB, before it finds that the file does not.
static bool has_overlong_png_chunk(tl_bytes bytes) {
    enum { SIGNATURE_SIZE = 8, HEAD_SIZE = 8, CHECKSUM_SIZE = 4 };
    const uint8_t *file = bytes.data;
    if (bytes.size < SIGNATURE_SIZE || memcmp(file, "\x89PNG", 4) != 0) return false;
    for (size_t at = SIGNATURE_SIZE; at + HEAD_SIZE <= bytes.size && memcmp(file + at + 4, "IEND", 4) != 0;) {
        size_t length =
            (size_t)file[at] << 24 | (size_t)file[at + 1] << 16 | (size_t)file[at + 2] << 8 | file[at + 3];
        if (length > bytes.size - at - HEAD_SIZE) return true;
        at += HEAD_SIZE + length + CHECKSUM_SIZE;
    }
    return false;
}

static const char *problem_at_a_glance(tl_bytes bytes) {
    if (bytes.size == 0) return "it is empty";
    if (has_overlong_png_chunk(bytes)) return CUT_SHORT;
    if (is_run_length_bmp(bytes)) return "it is a run-length encoded BMP; save it uncompressed, or as PNG";
    for (size_t i = 0; i < TLI_COUNT(OTHER_FILES); i++) {
        size_t offset = OTHER_FILES[i].offset, length = strlen(OTHER_FILES[i].signature);
        if (bytes.size >= offset + length &&
            memcmp((const char *)bytes.data + offset, OTHER_FILES[i].signature, length) == 0)
            return OTHER_FILES[i].what;
    }
    return NULL;
}

static const char *name_of(const tli_image_file *file) { return file->path ? file->path : ".image"; }

static bool refuse(const tli_image_file *file, const char *why) {
    return tl_fail(TL_ERROR_FORMAT, "cannot decode '%s': %s", name_of(file), why);
}

bool tli_image_inspect(tli_image_file *file) {
    const char *problem = problem_at_a_glance(file->bytes);
    if (problem) return refuse(file, problem);
    int size = (int)file->bytes.size, width = 0, height = 0;
    if (!tli_stb_measure(file->bytes.data, size, &width, &height) || width <= 0 || height == 0)
        return refuse(
            file,
            "its header is damaged, is of a kind that Talus does not read, or claims a vast size; " ADVICE);

    uint32_t columns = (uint32_t)width,
             rows = height < 0 ? -(uint32_t)height : (uint32_t)height; // a top-down BMP
    if (columns > TL_MAX_TEXTURE_SIZE || rows > TL_MAX_TEXTURE_SIZE || columns * rows > TL_MAX_IMAGE_PIXELS)
        return tl_fail(TL_ERROR_LIMIT,
                       "'%s' is %ux%u, and the limits are %d a side and %d pixels; scale it down",
                       name_of(file), columns, rows, TL_MAX_TEXTURE_SIZE, TL_MAX_IMAGE_PIXELS);
    file->hdr = tli_stb_is_hdr(file->bytes.data, size);
    file->orientation = tli_image_orientation(file->bytes);
    bool on_its_side = file->orientation > 4;
    file->width = on_its_side ? rows : columns;
    file->height = on_its_side ? columns : rows;
    return true;
}

// stb_image reads on past the end of a BMP, TGA or HDR file without a word, so it is fed through this.
typedef struct {
    tl_bytes left;
    int look_ahead; // the size of the reads that fill its buffer, which may come up short
    bool starved;
} feed;

static void feed_skip(void *user, int count) {
    tl_bytes *left = &((feed *)user)->left;
    size_t size = (size_t)count < left->size ? (size_t)count : left->size;
    *left = (tl_bytes){(const char *)left->data + size, left->size - size};
}

static int feed_read(void *user, char *to, int wanted) {
    feed *feed = user;
    if (!feed->look_ahead) feed->look_ahead = wanted;
    int count = (size_t)wanted < feed->left.size ? wanted : (int)feed->left.size;
    bool refill = wanted == feed->look_ahead;
    feed->starved |= refill ? count == 0 : count < wanted;
    if (refill && count == 0) {
        memset(to, 1, (size_t)wanted); // given zeros, its HDR reader never ends
        return wanted;
    }
    memcpy(to, feed->left.data, (size_t)count);
    feed_skip(feed, count);
    return count;
}

static int feed_ended(void *user) { return ((feed *)user)->starved; }

// RGBA pixels for tli_stb_free, or NULL with an error.
static void *decode(const tli_image_file *file, tli_channel_type type) {
    static const tli_stb_reader READER = {feed_read, feed_skip, feed_ended};
    feed feed = {.left = file->bytes};
    int width = 0, height = 0;
    void *pixels = tli_stb_decode(&READER, &feed, type, &width, &height);

    if (pixels && !feed.starved && (int64_t)width * height == (int64_t)file->width * file->height)
        return pixels;
    const char *reason = pixels ? NULL : tli_stb_failure();
    if (feed.starved) refuse(file, CUT_SHORT);
    else
        tl_fail(TL_ERROR_FORMAT, "cannot decode '%s' (%s); save it again", name_of(file),
                reason && *reason ? reason : "damaged");
    tli_stb_free(pixels);
    return NULL;
}

void *tli_image_decode(const tli_image_file *file, tl_format format, bool linear) {
    bool to_float = tli_image_format_is_float(format);
    if (file->hdr && !to_float) {
        refuse(file, "an HDR image needs a float format; leave .format out");
        return NULL;
    }
    tli_channel_type type = file->hdr ? TLI_FLOAT32 : to_float ? TLI_UNORM16 : TLI_UNORM8;
    void *pixels = decode(file, type);
    void *texels = pixels ? tl_alloc((size_t)tl_format_size(format, file->width, file->height)) : NULL;
    if (texels) tli_image_convert(file, (tli_pixels){pixels, type, !linear}, format, texels);
    tli_stb_free(pixels);
    return texels;
}
