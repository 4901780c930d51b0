// Flaws that decoders pass over in silence, playing a part of the file.
#include "sound/clip.h"

#include <string.h>

static const char CUT_SHORT[] = "is cut short; save or copy it again";

// A program that writes to a pipe cannot go back to fill in a size, and leaves one of at least this.
static const uint32_t UNKNOWN_SIZE = 0x7FFF0000;

static uint32_t little_endian(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

// RF64 keeps the size of its samples in a chunk of its own.
static const char *wav_flaw(const uint8_t *bytes, size_t size) {
    uint32_t long_length = 0;
    for (uint64_t at = 12; at + 8 <= size;) {
        const uint8_t *chunk = bytes + at;
        uint32_t length = little_endian(chunk + 4);
        at += 8;
        if (memcmp(chunk, "ds64", 4) == 0 && at + 12 <= size) long_length = little_endian(chunk + 16);
        if (memcmp(chunk, "data", 4) == 0) {
            if (long_length) length = long_length;
            if (length == 0 && at < size)
                return "states no length, as if its recording was never stopped; convert it with ffmpeg";
            return length < UNKNOWN_SIZE && at + length > size ? CUT_SHORT : NULL;
        }
        at += (uint64_t)length + length % 2;
    }
    return CUT_SHORT;
}

// A flag marks the last page of each stream.
static const char *ogg_flaw(const uint8_t *bytes, size_t size) {
    enum { HEADER = 27, FLAGS = 5, IS_FIRST = 2, IS_LAST = 4 };
    bool has_ended = false;
    for (size_t at = 0; at + HEADER <= size && memcmp(bytes + at, "OggS", 4) == 0;) {
        const uint8_t *page = bytes + at;
        if (has_ended && page[FLAGS] & IS_FIRST) return "is several files end to end; join them with ffmpeg";
        at += (size_t)HEADER + page[HEADER - 1];
        if (at > size) return CUT_SHORT;
        for (int i = 0; i < page[HEADER - 1]; i++) at += page[HEADER + i];
        has_ended = at <= size && page[FLAGS] & IS_LAST;
    }
    return has_ended ? NULL : CUT_SHORT;
}

static uint32_t big_endian(const uint8_t *bytes, int bits_a_byte) {
    uint32_t value = 0;
    for (int i = 0; i < 4; i++) value = value << bits_a_byte | bytes[i];
    return value;
}

// Most encoders start with a silent frame that has the size of the stream. Without it, there is no telling.
static const char *mp3_flaw(const uint8_t *bytes, size_t size) {
    enum { TAG_HEADER = 10, FIRST_PLACE = 13, LAST_PLACE = 38, HAS_FRAMES_AND_BYTES = 3 };
    size_t start = memcmp(bytes, "ID3", 3) == 0 ? TAG_HEADER + (size_t)big_endian(bytes + 6, 7) : 0;
    if (start + LAST_PLACE + 16 > size || bytes[start] != 0xFF) return NULL;
    for (const uint8_t *at = bytes + start + FIRST_PLACE; at <= bytes + start + LAST_PLACE; at++)
        if ((memcmp(at, "Xing", 4) == 0 || memcmp(at, "Info", 4) == 0) &&
            (at[7] & HAS_FRAMES_AND_BYTES) == HAS_FRAMES_AND_BYTES)
            return big_endian(at + 12, 8) > size - start ? CUT_SHORT : NULL;
    return NULL;
}

const char *tli_sound_flaw(tl_bytes file) {
    const uint8_t *bytes = file.data;
    if (file.size < 12) return NULL;
    if (memcmp(bytes + 8, "WAVE", 4) == 0 && memcmp(bytes, "RIFX", 4) != 0) return wav_flaw(bytes, file.size);
    return memcmp(bytes, "OggS", 4) == 0 ? ogg_flaw(bytes, file.size) : mp3_flaw(bytes, file.size);
}
