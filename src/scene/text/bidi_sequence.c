// Within one isolating run sequence, gives marks, numbers, brackets and neutrals a direction.
#include <hb.h>

#include "scene/text/bidi.h"

enum { MAX_BRACKET_DEPTH = 63 };

typedef struct {
    tli_bidi_member *members;
    size_t count;
    tli_bidi_class direction, before, after;
} Sequence;

// The end of the run of one type that starts at `from`.
static size_t run_end(const Sequence *sequence, size_t from) {
    size_t end = from + 1;
    while (end < sequence->count && sequence->members[end].type == sequence->members[from].type) end++;
    return end;
}

static void set_types(const Sequence *sequence, size_t from, size_t end, tli_bidi_class type) {
    for (size_t i = from; i < end; i++) sequence->members[i].type = type;
}

// W1 to W3: marks follow their base, and digits after an Arabic letter are Arabic digits.
static void resolve_marks(const Sequence *sequence) {
    tli_bidi_class letter = sequence->before, previous = sequence->before;
    for (size_t i = 0; i < sequence->count; i++) {
        tli_bidi_member *member = &sequence->members[i];
        tli_bidi_class type = member->is_mark ? previous : member->type;
        previous = type;
        if (type <= TLI_BIDI_AL) letter = type;
        if (type == TLI_BIDI_EN && letter == TLI_BIDI_AL) type = TLI_BIDI_AN;
        member->type = type == TLI_BIDI_AL ? TLI_BIDI_R : type;
    }
}

// W4 and W5: "1,000.5%" is one number.
static void join_numbers(const Sequence *sequence) {
    tli_bidi_member *members = sequence->members;
    for (size_t i = 1; i + 1 < sequence->count; i++) {
        tli_bidi_class digit = members[i - 1].type, type = members[i].type;
        bool joins = (digit == TLI_BIDI_EN && (type == TLI_BIDI_ES || type == TLI_BIDI_CS)) ||
                     (digit == TLI_BIDI_AN && type == TLI_BIDI_CS);
        if (joins && members[i + 1].type == digit) members[i].type = digit;
    }
    for (size_t i = 0, end; i < sequence->count; i = end) {
        end = run_end(sequence, i);
        bool by_digit = (i > 0 && members[i - 1].type == TLI_BIDI_EN) ||
                        (end < sequence->count && members[end].type == TLI_BIDI_EN);
        if (members[i].type == TLI_BIDI_ET && by_digit) set_types(sequence, i, end, TLI_BIDI_EN);
    }
}

// W6 and W7: a number after a Latin letter is part of the Latin text. What is neither is all one from here
// on.
static void resolve_numbers(const Sequence *sequence) {
    tli_bidi_class letter = sequence->before;
    for (size_t i = 0; i < sequence->count; i++) {
        tli_bidi_member *member = &sequence->members[i];
        if (member->type <= TLI_BIDI_R) letter = member->type;
        else if (member->type == TLI_BIDI_EN && letter == TLI_BIDI_L) member->type = TLI_BIDI_L;
        else if (member->type > TLI_BIDI_AN) member->type = TLI_BIDI_ON;
    }
}

// The pull of a member on the neutrals around it: numbers pull as right-to-left letters do.
static tli_bidi_class pull(const Sequence *sequence, size_t index) {
    tli_bidi_class type = sequence->members[index].type;
    return type == TLI_BIDI_L || type == TLI_BIDI_ON ? type : TLI_BIDI_R;
}

// Brackets.

// Unicode has two codes for the closing angle bracket, and they count as one.
static uint32_t canonical(uint32_t closing) { return closing == 0x232A ? 0x3009 : closing; }

// BD16. False if they nest too deep, and then none is a pair.
static bool pair_brackets(const Sequence *sequence) {
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    struct {
        size_t index;
        uint32_t closing;
    } open[MAX_BRACKET_DEPTH];
    size_t depth = 0;
    for (size_t i = 0; i < sequence->count; i++) {
        uint32_t code = sequence->members[i].code;
        if (sequence->members[i].type != TLI_BIDI_ON) continue;
        uint32_t mirrored = hb_unicode_mirroring(unicode, code);
        if (mirrored == code) continue;
        if (hb_unicode_general_category(unicode, code) == HB_UNICODE_GENERAL_CATEGORY_OPEN_PUNCTUATION) {
            if (depth == MAX_BRACKET_DEPTH) return false;
            open[depth].index = i;
            open[depth++].closing = canonical(mirrored);
            continue;
        }
        size_t match = depth;
        while (match > 0 && open[match - 1].closing != canonical(code)) match--;
        if (match == 0) continue;
        depth = match - 1;
        sequence->members[open[depth].index].closing = (uint32_t)i;
    }
    return true;
}

// The sequence's direction if anything inside has it; else the other one, or ON.
static tli_bidi_class pull_inside(const Sequence *sequence, size_t opening) {
    tli_bidi_class inside = TLI_BIDI_ON;
    for (size_t i = opening + 1; i < sequence->members[opening].closing && inside != sequence->direction; i++)
        if (pull(sequence, i) != TLI_BIDI_ON) inside = pull(sequence, i);
    return inside;
}

// A bracket's marks go with it.
static void set_bracket(const Sequence *sequence, size_t index, tli_bidi_class type) {
    size_t end = index + 1;
    while (end < sequence->count && sequence->members[end].is_mark) end++;
    set_types(sequence, index, end, type);
}

// N0: both brackets of a pair take one direction, from what is inside and before them.
static void resolve_brackets(const Sequence *sequence) {
    tli_bidi_class before = sequence->before;
    for (size_t i = 0; i < sequence->count; i++) {
        tli_bidi_class inside = pull_inside(sequence, i);
        if (inside != TLI_BIDI_ON) {
            tli_bidi_class type = inside == before ? inside : sequence->direction;
            set_bracket(sequence, i, type);
            set_bracket(sequence, sequence->members[i].closing, type);
        }
        if (pull(sequence, i) != TLI_BIDI_ON) before = pull(sequence, i);
    }
}

// N1 and N2: neutrals follow their two neighbours where those agree, and else the sequence.
static void resolve_neutrals(const Sequence *sequence) {
    for (size_t i = 0, end; i < sequence->count; i = end) {
        end = run_end(sequence, i);
        if (sequence->members[i].type != TLI_BIDI_ON) continue;
        tli_bidi_class before = i > 0 ? pull(sequence, i - 1) : sequence->before;
        tli_bidi_class after = end < sequence->count ? pull(sequence, end) : sequence->after;
        set_types(sequence, i, end, before == after ? before : sequence->direction);
    }
}

void tli_bidi_resolve_sequence(tli_bidi_member *members, size_t count, tli_bidi_class direction,
                               tli_bidi_class before, tli_bidi_class after) {
    Sequence sequence = {members, count, direction, before, after};
    resolve_marks(&sequence);
    join_numbers(&sequence);
    resolve_numbers(&sequence);
    if (pair_brackets(&sequence)) resolve_brackets(&sequence);
    resolve_neutrals(&sequence);
}
