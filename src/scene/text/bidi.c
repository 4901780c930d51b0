// Levels: the paragraph's, the explicit ones, and the last word on each character's.
#include "scene/text/bidi.h"

enum { MAX_LEVEL = 125, CLASS_BITS = 5, FIRST_RIGHT_TO_LEFT = 0x590 };

tli_bidi_class tli_bidi_class_of(uint32_t code) {
#define FROM(first, name) ((first) << CLASS_BITS | TLI_BIDI_##name)
    static const uint32_t RANGES[] = {
#include "scene/text/bidi_classes.h"
    };
#undef FROM
    size_t low = 0, high = TLI_COUNT(RANGES);
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (RANGES[middle] >> CLASS_BITS <= code) low = middle;
        else high = middle;
    }
    return (tli_bidi_class)(RANGES[low] % (1 << CLASS_BITS));
}

static bool opens_isolate(tli_bidi_class class) { return class >= TLI_BIDI_LRI && class <= TLI_BIDI_FSI; }
static bool is_removed(tli_bidi_class class) { return class >= TLI_BIDI_LRE; }

bool tli_bidi_is_needed(const uint32_t *codes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (codes[i] < FIRST_RIGHT_TO_LEFT) continue;
        tli_bidi_class class = tli_bidi_class_of(codes[i]);
        if (class == TLI_BIDI_R || class == TLI_BIDI_AL || class == TLI_BIDI_AN) return true;
        if (class >= TLI_BIDI_LRI && class != TLI_BIDI_BN) return true;
    }
    return false;
}

// BD9. Until it is closed, an isolate's `isolate_end` names the one that it is in.
static void classify(tli_bidi_character *characters, const uint32_t *codes, uint32_t count) {
    uint32_t open = count;
    for (uint32_t i = 0; i <= count; i++) {
        tli_bidi_class class = i < count ? tli_bidi_class_of(codes[i]) : TLI_BIDI_PDI;
        while (class == TLI_BIDI_PDI && open != count) {
            uint32_t outer = characters[open].isolate_end;
            characters[open].isolate_end = i;
            open = outer;
            if (i < count) break; // the paragraph's end closes them all
        }
        if (i < count)
            characters[i] = (tli_bidi_character){.given = class, .type = class, .isolate_end = open};
        if (opens_isolate(class)) open = i;
    }
}

// P2 and P3.
static bool starts_right_to_left(const tli_bidi_character *characters, size_t from, size_t to) {
    for (size_t i = from; i < to; i++) {
        tli_bidi_class class = characters[i].given;
        if (class <= TLI_BIDI_AL) return class != TLI_BIDI_L;
        if (opens_isolate(class)) i = characters[i].isolate_end;
    }
    return false;
}

// Explicit levels.

typedef struct {
    uint8_t level;
    tli_bidi_class override; // L, R, or ON for none
    bool is_isolate;
} Embedding;

typedef struct {
    Embedding open[MAX_LEVEL + 2];
    size_t top;
    size_t isolates;                           // in `open`
    size_t excess_isolates, excess_embeddings; // too deep to be in it
} Stack;

static void push(Stack *stack, bool right_to_left, tli_bidi_class override, bool is_isolate) {
    int outer = stack->open[stack->top].level;
    int level = right_to_left ? (outer + 1) | 1 : (outer + 2) & ~1;
    if (level <= MAX_LEVEL && stack->excess_isolates == 0 && stack->excess_embeddings == 0) {
        stack->open[++stack->top] = (Embedding){(uint8_t)level, override, is_isolate};
        if (is_isolate) stack->isolates++;
    } else if (is_isolate) {
        stack->excess_isolates++;
    } else if (stack->excess_isolates == 0) {
        stack->excess_embeddings++;
    }
}

static void pop_isolate(Stack *stack) {
    if (stack->excess_isolates > 0) {
        stack->excess_isolates--;
    } else if (stack->isolates > 0) {
        while (!stack->open[stack->top].is_isolate) stack->top--;
        stack->top--;
        stack->isolates--;
        stack->excess_embeddings = 0;
    }
}

static void pop_embedding(Stack *stack) {
    if (stack->excess_isolates > 0) return;
    if (stack->excess_embeddings > 0) stack->excess_embeddings--;
    else if (stack->top > 0 && !stack->open[stack->top].is_isolate) stack->top--;
}

// X1 to X8.
static void embed(tli_bidi *bidi) {
    Stack stack = {.open[0] = {bidi->level, TLI_BIDI_ON, false}};
    for (size_t i = 0; i < bidi->characters.count; i++) {
        tli_bidi_character *character = &bidi->characters.items[i];
        if (character->given == TLI_BIDI_PDI) pop_isolate(&stack);
        Embedding around = stack.open[character->given == TLI_BIDI_B ? 0 : stack.top];
        character->embedding = around.level;
        if (around.override != TLI_BIDI_ON) character->type = around.override;
        switch (character->given) {
        case TLI_BIDI_LRE: push(&stack, false, TLI_BIDI_ON, false); break;
        case TLI_BIDI_RLE: push(&stack, true, TLI_BIDI_ON, false); break;
        case TLI_BIDI_LRO: push(&stack, false, TLI_BIDI_L, false); break;
        case TLI_BIDI_RLO: push(&stack, true, TLI_BIDI_R, false); break;
        case TLI_BIDI_LRI: push(&stack, false, TLI_BIDI_ON, true); break;
        case TLI_BIDI_RLI: push(&stack, true, TLI_BIDI_ON, true); break;
        case TLI_BIDI_FSI:
            push(&stack, starts_right_to_left(bidi->characters.items, i + 1, character->isolate_end),
                 TLI_BIDI_ON, true);
            break;
        case TLI_BIDI_PDF: pop_embedding(&stack); break;
        default: break;
        }
    }
}

// Isolating run sequences.

// The first character from `index` on that X9 keeps, or the paragraph's length.
static size_t next_kept(const tli_bidi *bidi, size_t index) {
    while (index < bidi->characters.count && is_removed(bidi->characters.items[index].given)) index++;
    return index;
}

// BD13. Returns the level of what follows the sequence.
static uint8_t gather_sequence(tli_bidi *bidi, const uint32_t *codes, size_t first) {
    const tli_bidi_character *characters = bidi->characters.items;
    size_t count = bidi->characters.count;
    bidi->sequence.count = 0;
    for (size_t i = first, next;; i = next) {
        const tli_bidi_character *character = &characters[i];
        bidi->sequence.items[bidi->sequence.count++] =
            (tli_bidi_member){(uint32_t)i, codes[i], character->type, character->type == TLI_BIDI_NSM, 0};
        next = next_kept(bidi, i + 1);
        if (next < count && characters[next].embedding == character->embedding) continue;
        if (!opens_isolate(character->given)) return next < count ? characters[next].embedding : bidi->level;
        next = character->isolate_end;
        if (next == count) return bidi->level;
    }
}

static tli_bidi_class direction_of_deeper(uint8_t a, uint8_t b) {
    return (a > b ? a : b) % 2 ? TLI_BIDI_R : TLI_BIDI_L;
}

// I1 and I2.
static uint8_t implicit_level(uint8_t level, tli_bidi_class type) {
    if (level % 2) return (uint8_t)(type == TLI_BIDI_R ? level : level + 1);
    return (uint8_t)(type == TLI_BIDI_L ? level : type == TLI_BIDI_R ? level + 1 : level + 2);
}

// X10.
static void resolve_sequences(tli_bidi *bidi, const uint32_t *codes) {
    tli_bidi_character *characters = bidi->characters.items;
    uint8_t before = bidi->level;
    for (size_t i = next_kept(bidi, 0); i < bidi->characters.count; i = next_kept(bidi, i + 1)) {
        uint8_t level = characters[i].embedding;
        if (!characters[i].is_resolved) {
            uint8_t after = gather_sequence(bidi, codes, i);
            tli_bidi_resolve_sequence(bidi->sequence.items, bidi->sequence.count,
                                      direction_of_deeper(level, level), direction_of_deeper(level, before),
                                      direction_of_deeper(level, after));
            TLI_EACH(const tli_bidi_member, member, &bidi->sequence) {
                characters[member->index].level = implicit_level(level, member->type);
                characters[member->index].is_resolved = true;
            }
        }
        before = level;
    }
}

// What X9 removed draws nothing. With its neighbour's level it splits no run.
static void place_removed(tli_bidi *bidi) {
    uint8_t level = bidi->level;
    TLI_EACH(tli_bidi_character, character, &bidi->characters) {
        if (is_removed(character->given)) character->level = level;
        level = character->level;
    }
}

// L1: tabs, and white space before them or at the end, go with the paragraph.
static void reset_white_space(tli_bidi *bidi) {
    bool is_trailing = true;
    for (size_t i = bidi->characters.count; i-- > 0;) {
        tli_bidi_character *character = &bidi->characters.items[i];
        if (character->given == TLI_BIDI_S || character->given == TLI_BIDI_B) is_trailing = true;
        else if (character->given < TLI_BIDI_WS) is_trailing = false;
        if (is_trailing) character->level = bidi->level;
    }
}

bool tli_bidi_resolve(tli_bidi *bidi, const uint32_t *codes, size_t count, tli_direction direction) {
    if (!tli_array_reserve(&bidi->characters, count) || !tli_array_reserve(&bidi->sequence, count))
        return false;
    bidi->characters.count = count;
    classify(bidi->characters.items, codes, (uint32_t)count);
    bidi->level = direction == TLI_AS_FIRST_LETTER ? starts_right_to_left(bidi->characters.items, 0, count)
                                                   : direction == TLI_RIGHT_TO_LEFT;
    embed(bidi);
    resolve_sequences(bidi, codes);
    place_removed(bidi);
    reset_white_space(bidi);
    return true;
}

void tli_bidi_release(tli_bidi *bidi) {
    tli_array_free(&bidi->characters);
    tli_array_free(&bidi->sequence);
}

static void reverse(tli_bidi_item *items, size_t start, size_t end) {
    for (; start + 1 < end; start++, end--) {
        tli_bidi_item item = items[start];
        items[start] = items[end - 1];
        items[end - 1] = item;
    }
}

// From the deepest level up, reverses what is at least that deep.
void tli_bidi_reorder(tli_bidi_item *items, size_t count) {
    uint8_t deepest = 0;
    for (size_t i = 0; i < count; i++)
        if (items[i].level > deepest) deepest = items[i].level;
    for (uint8_t level = deepest; level > 0; level--) {
        for (size_t start = 0, end; start < count; start = end + 1) {
            for (end = start; end < count && items[end].level >= level;) end++;
            reverse(items, start, end);
        }
    }
}
