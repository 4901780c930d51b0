// Refuses what is small as text and vast once compiled. WebGPU lets it through, and drivers then run out of
// stack or memory: they inline every call, and keep each invocation's values on a stack.
#include "graphics/wgsl/reader.h"

// The size of the type at `token`, or 0. What cannot be read here is left to the compiler to judge.
static uint32_t size_at(tli_reader *reader, const tli_token *token) {
    size_t fields = reader->wgsl->fields.count;
    reader->next = token;
    reader->lenient = true;
    reader->unsized = false;
    uint32_t size = tli_reader_type(reader).size;
    reader->lenient = false;
    reader->wgsl->fields.count = fields;
    return size;
}

static void weigh_type(tli_reader *reader, const tli_token *token, tli_declaration *named) {
    bool is_type = named ? !named->weighed && tli_token_in(reader, named->keyword, "struct\0alias\0")
                         : tli_token_is(reader, token, "array") && token[1].kind == '<';
    if (!is_type || token[-1].kind == '.' || (token[-1].kind == ',' && token[-3].kind == '<'))
        return; // or behind a `ptr`
    if (named) named->weighed = true;
    if (size_at(reader, token) > TLI_WGSL_MAX_VALUE_SIZE)
        tli_reader_refuse(reader, token,
                          "this type takes more than 64 KiB, which only a buffer may; use a `var<storage>`");
    if (reader->unsized)
        tli_reader_refuse(reader, token,
                          "cannot work out the length of this array; use a number or a simpler `const`");
}

// Gives how many tokens a function has with its calls written out.
static uint32_t weigh(tli_reader *reader, tli_declaration *declared) {
    reader->next = declared->name;
    if (declared->weighed || !tli_reader_enter(reader)) return declared->inlined;
    uint32_t inlined = (uint32_t)(declared->end - declared->name);
    for (const tli_token *token = declared->name + 2; token < declared->end && !reader->failed; token++) {
        reader->function = declared;
        tli_declaration *named = tli_token_declaration(reader, token);
        if (named && token[1].kind == '(' && token[-1].kind != '@' &&
            tli_token_is(reader, named->keyword, "fn"))
            inlined += weigh(reader, named);
        else weigh_type(reader, token, named);
        if (inlined > TLI_WGSL_MAX_INLINED)
            tli_reader_refuse(
                reader, declared->name,
                "`%s` has more than 2 million tokens once its calls are written out; use loops");
    }
    tli_reader_leave(reader);
    declared->weighed = true;
    return declared->inlined = inlined;
}

void tli_reader_weigh(tli_reader *reader, tli_declaration *declared) {
    bool variable = tli_token_is(reader, declared->keyword, "var");
    if (variable && tli_token_is(reader, declared->keyword + 2, "workgroup")) {
        reader->overriding = true;
        if (declared->stages) reader->wgsl->workgroup_size += size_at(reader, declared->name + 2);
        reader->overriding = false;
    } else if (variable ? !declared->index : tli_token_in(reader, declared->keyword, "fn\0const\0")) {
        weigh(reader, declared);
    }
}
