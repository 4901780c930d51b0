// How a file asks for its pixels to be turned. Cameras record that in EXIF, whose numbering this uses.
#include "graphics/texture/image.h"

#include <string.h>

enum { UPRIGHT = 1, MIRRORED = 2, LAST_ORIENTATION = 8, ORIENTATION_TAG = 0x0112, TIFF_ENTRY_SIZE = 12 };
enum { JPEG_APP1 = 0xE1, JPEG_SCAN = 0xDA };

// Up to `size` bytes from `at` on: fewer, or none, where `bytes` ends first.
static tl_bytes part(tl_bytes bytes, size_t at, size_t size) {
    if (at >= bytes.size) return (tl_bytes){0};
    return (tl_bytes){(const char *)bytes.data + at, size < bytes.size - at ? size : bytes.size - at};
}

static tl_bytes rest(tl_bytes bytes, size_t at) { return part(bytes, at, SIZE_MAX); }

static bool starts_with(tl_bytes bytes, const char *prefix, size_t size) {
    return bytes.size >= size && memcmp(bytes.data, prefix, size) == 0;
}

// Zero where `bytes` ends first.
static uint32_t number(tl_bytes bytes, size_t at, size_t size, bool big_endian) {
    tl_bytes digits = part(bytes, at, size);
    uint32_t value = 0;
    for (size_t i = 0; digits.size == size && i < size; i++)
        value = value << 8 | ((const uint8_t *)digits.data)[big_endian ? i : size - 1 - i];
    return value;
}

static tl_bytes exif_of_jpeg(tl_bytes segments) {
    while (starts_with(segments, "\xFF", 1)) {
        uint32_t marker = number(segments, 1, 1, true), length = number(segments, 2, 2, true);
        if (marker == JPEG_SCAN) break;
        tl_bytes body = rest(part(segments, 2, length), 2);
        if (marker == JPEG_APP1 && starts_with(body, "Exif\0", 6)) return rest(body, 6);
        segments = rest(segments, marker == 0xFF ? 1 : 2 + length);
    }
    return (tl_bytes){0};
}

static tl_bytes exif_of_png(tl_bytes chunks) {
    while (chunks.size) {
        uint32_t length = number(chunks, 0, 4, true);
        if (starts_with(rest(chunks, 4), "eXIf", 4)) return part(chunks, 8, length);
        chunks = rest(rest(chunks, 12), length);
    }
    return (tl_bytes){0};
}

// Of the formats that are read, only TGA has a 0 or 1 in its second byte.
static bool is_right_to_left_tga(tl_bytes file) {
    return number(file, 1, 1, true) <= 1 && number(file, 17, 1, true) & 0x10;
}

int tli_image_orientation(tl_bytes file) {
    if (is_right_to_left_tga(file)) return MIRRORED;
    tl_bytes tiff = {0};
    if (starts_with(file, "\xFF\xD8", 2)) tiff = exif_of_jpeg(rest(file, 2));
    if (starts_with(file, "\x89PNG", 4)) tiff = exif_of_png(rest(file, 8));

    bool big_endian = starts_with(tiff, "MM", 2);
    tl_bytes directory = rest(tiff, number(tiff, 4, 4, big_endian));
    for (uint32_t i = 0, count = number(directory, 0, 2, big_endian); i < count; i++) {
        tl_bytes entry = rest(directory, 2 + (size_t)i * TIFF_ENTRY_SIZE);
        if (number(entry, 0, 2, big_endian) != ORIENTATION_TAG) continue;
        uint32_t orientation = number(entry, 8, 2, big_endian);
        if (orientation >= UPRIGHT && orientation <= LAST_ORIENTATION) return (int)orientation;
    }
    return UPRIGHT;
}
