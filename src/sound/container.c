// Whether a file is as long as it says that it is.
#include "sound/clip.h"

#include <string.h>

// A program that writes to a pipe cannot go back to fill in a size, and leaves one of at least this.
static const uint32_t UNKNOWN_SIZE = 0x7FFF0000;

static bool is_wav_cut_short(const uint8_t *bytes, size_t size) {
    for (uint64_t at = 12; at + 8 <= size;) {
        const uint8_t *chunk = bytes + at;
        uint32_t length =
            chunk[4] | (uint32_t)chunk[5] << 8 | (uint32_t)chunk[6] << 16 | (uint32_t)chunk[7] << 24;
        if (memcmp(chunk, "data", 4) == 0) return length < UNKNOWN_SIZE && at + 8 + length > size;
        at += 8 + (uint64_t)length + length % 2;
    }
    return true;
}

// The last page of a stream says that it is.
static bool is_ogg_cut_short(const uint8_t *bytes, size_t size) {
    enum { HEADER = 27, FLAGS = 5, IS_LAST = 4 };
    bool has_ended = false;
    for (size_t at = 0; at + HEADER <= size && memcmp(bytes + at, "OggS", 4) == 0;) {
        const uint8_t *page = bytes + at;
        at += (size_t)HEADER + page[HEADER - 1];
        if (at > size) return true;
        for (int i = 0; i < page[HEADER - 1]; i++) at += page[HEADER + i];
        has_ended = at <= size && page[FLAGS] & IS_LAST;
    }
    return !has_ended;
}

static uint32_t big_endian(const uint8_t *bytes, int bits_a_byte) {
    uint32_t value = 0;
    for (int i = 0; i < 4; i++) value = value << bits_a_byte | bytes[i];
    return value;
}

// Most encoders start with a silent frame that has the size of the stream. Without it, there is no telling.
static bool is_mp3_cut_short(const uint8_t *bytes, size_t size) {
    enum { TAG_HEADER = 10, FIRST_PLACE = 13, LAST_PLACE = 38, HAS_FRAMES_AND_BYTES = 3 };
    size_t start = memcmp(bytes, "ID3", 3) == 0 ? TAG_HEADER + (size_t)big_endian(bytes + 6, 7) : 0;
    if (start + LAST_PLACE + 16 > size || bytes[start] != 0xFF) return false;
    for (const uint8_t *at = bytes + start + FIRST_PLACE; at <= bytes + start + LAST_PLACE; at++)
        if (memcmp(at, "Xing", 4) == 0 || memcmp(at, "Info", 4) == 0)
            return (at[7] & HAS_FRAMES_AND_BYTES) == HAS_FRAMES_AND_BYTES && big_endian(at + 12, 8) > size;
    return false;
}

bool tli_sound_is_cut_short(tl_bytes file) {
    const uint8_t *bytes = file.data;
    if (file.size < 12) return false;
    if (memcmp(bytes, "RIFF", 4) == 0 && memcmp(bytes + 8, "WAVE", 4) == 0)
        return is_wav_cut_short(bytes, file.size);
    return (memcmp(bytes, "OggS", 4) == 0 ? is_ogg_cut_short : is_mp3_cut_short)(bytes, file.size);
}
