// The bidirectional algorithm against Unicode's own test files.
#include <stdlib.h>

#include "scene/text/bidi.h"
#include "support/test.h"

enum { MAX_CHARACTERS = 256, REMOVED = 255 };

// As the enum has them, each with a character of that class.
static const struct {
    const char *name;
    uint32_t code;
} CLASSES[] = {
    {"L", 'a'},      {"R", 0x5D0},    {"AL", 0x627},   {"EN", '1'},     {"AN", 0x661},   {"ES", '+'},
    {"ET", '%'},     {"CS", ','},     {"NSM", 0x301},  {"ON", '!'},     {"B", 0x2029},   {"S", '\t'},
    {"WS", ' '},     {"LRI", 0x2066}, {"RLI", 0x2067}, {"FSI", 0x2068}, {"PDI", 0x2069}, {"LRE", 0x202A},
    {"RLE", 0x202B}, {"LRO", 0x202D}, {"RLO", 0x202E}, {"PDF", 0x202C}, {"BN", 0xAD},
};

static uint32_t class_named(const char *name, size_t size) {
    for (uint32_t i = 0; i < TLI_COUNT(CLASSES); i++)
        if (strlen(CLASSES[i].name) == size && memcmp(CLASSES[i].name, name, size) == 0) return i;
    fail_msg("%.8s is no class", name);
    return 0;
}

static char *read_or_skip(const char *path) {
    char *file = test_read_file(path, NULL);
    if (!file) skip();
    return file;
}

// The next line that is no comment, or NULL.
static const char *next_line(const char *at) {
    while ((at = strchr(at, '\n')) && *++at)
        if (*at != '#' && *at != '\n') return at;
    return NULL;
}

typedef struct {
    uint32_t items[MAX_CHARACTERS];
    size_t count;
} List;

// Reads a field of numbers, or with no base of classes, and moves past its end.
static List read_list(const char **at, int base) {
    List list = {0};
    while (*at += strspn(*at, " \t"), **at != ';' && **at != '\n') {
        size_t size = strcspn(*at, " \t;\n");
        assert_true(list.count < MAX_CHARACTERS);
        if (base == 0) list.items[list.count++] = CLASSES[class_named(*at, size)].code;
        else list.items[list.count++] = **at == 'x' ? REMOVED : (uint32_t)strtoul(*at, NULL, base);
        *at += size;
    }
    ++*at;
    return list;
}

static bool agrees(tli_bidi *bidi, const List *codes, tli_direction direction, const List *levels,
                   const List *order) {
    assert_true(tli_bidi_resolve(bidi, codes->items, codes->count, direction));
    bool is_flat = direction != TLI_RIGHT_TO_LEFT && !tli_bidi_is_needed(codes->items, codes->count);
    tli_bidi_item kept[MAX_CHARACTERS];
    size_t count = 0;
    for (uint32_t i = 0; i < codes->count; i++) {
        if (levels->items[i] == REMOVED) continue;
        uint8_t level = bidi->characters.items[i].level;
        if (level != levels->items[i] || (is_flat && level != 0)) return false;
        kept[count++] = (tli_bidi_item){i, level};
    }
    tli_bidi_reorder(kept, count);
    for (size_t i = 0; i < count; i++)
        if (kept[i].index != order->items[i]) return false;
    return count == order->count;
}

TEST(every_character_has_unicodes_class) {
    char *file = read_or_skip(UNICODE_DATA "/UnicodeData.txt");
    size_t count = 0;
    for (const char *line = file; line; line = next_line(line), count++) {
        uint32_t code = (uint32_t)strtoul(line, NULL, 16);
        const char *name = line;
        for (int field = 0; field < 4; field++) name = strchr(name, ';') + 1;
        if (tli_bidi_class_of(code) != class_named(name, strcspn(name, ";")))
            fail_msg("U+%04X has another class; for a newer Unicode, run scripts/bidi-classes", code);
    }
    assert_true(count > 30000);
    free(file);
}

TEST(all_of_the_character_test_passes) {
    char *file = read_or_skip(UNICODE_DATA "/BidiCharacterTest.txt");
    tli_bidi bidi = {0};
    size_t count = 0;
    for (const char *line = file; (line = next_line(line)); count++) {
        const char *at = line;
        List codes = read_list(&at, 16), direction = read_list(&at, 10), level = read_list(&at, 10);
        List levels = read_list(&at, 10), order = read_list(&at, 10);
        if (!agrees(&bidi, &codes, (tli_direction)direction.items[0], &levels, &order) ||
            bidi.level != level.items[0])
            fail_msg("%.*s", (int)(at - line), line);
    }
    print_message("%zu cases\n", count);
    assert_true(count > 90000);
    tli_bidi_release(&bidi);
    free(file);
}

TEST(all_of_the_class_test_passes) {
    static const tli_direction BY_BIT[] = {TLI_AS_FIRST_LETTER, TLI_LEFT_TO_RIGHT, TLI_RIGHT_TO_LEFT};
    char *file = read_or_skip(UNICODE_DATA "/BidiTest.txt");
    tli_bidi bidi = {0};
    List levels = {0}, order = {0};
    size_t count = 0;
    for (const char *line = file; (line = next_line(line));) {
        const char *at = line;
        if (*line == '@') {
            at = strchr(line, ':') + 1;
            *(line[1] == 'L' ? &levels : &order) = read_list(&at, 10);
            continue;
        }
        List codes = read_list(&at, 0), directions = read_list(&at, 16);
        for (size_t bit = 0; bit < TLI_COUNT(BY_BIT); bit++) {
            if (!(directions.items[0] >> bit & 1)) continue;
            if (!agrees(&bidi, &codes, BY_BIT[bit], &levels, &order))
                fail_msg("%.*s", (int)(at - line), line);
            count++;
        }
    }
    print_message("%zu cases\n", count);
    assert_true(count > 700000);
    tli_bidi_release(&bidi);
    free(file);
}

TEST_MAIN(CASE(every_character_has_unicodes_class), CASE(all_of_the_character_test_passes),
          CASE(all_of_the_class_test_passes))
