// Follows an entry point through the functions that it calls, to the variables and overrides that it uses.
#include "graphics/wgsl/reader.h"

// Notes how a texture or a sampler is used, from the call that `token` is an argument of.
static void note_use(const tli_reader *reader, const tli_token *token, tli_declaration *used) {
    used->sampled |= !tli_token_in(reader, token - 2,
                                   "textureLoad\0textureDimensions\0textureNumLayers\0textureNumLevels\0");
    const tli_declaration *before = tli_token_declaration(reader, token - 2);
    if (!before || !before->index) return;
    used->unfiltered |=
        reader->wgsl->variables.items[before->index - 1].slot.kind >= TL_BINDING_DEPTH_TEXTURE;
}

// A local hides its namesake from the end of its own declaration. One in parentheses, which is a parameter or
// the counter of a `for`, lasts through the block that follows them.
static void hide(tli_declaration *hidden, const tli_token *local, const tli_token *open,
                 const tli_token *end) {
    const tli_token *from = local, *block = open;
    while (block < end && block->kind != '{') block += block->span + 1;
    while (from < end && from->kind != ';' && from->kind != '{') from += from->span + 1;
    hidden->hidden_from = from;
    hidden->hidden_until = block < end ? block + block->span : end;
}

static bool is_hidden(const tli_declaration *declared, const tli_token *token) {
    return declared->hidden_from && declared->hidden_from <= token && token < declared->hidden_until;
}

static bool names_a_local(const tli_reader *reader, const tli_token *token) {
    return token[1].kind == ':' || tli_token_in(reader, token - 1, "let\0var\0const\0") ||
           (token[-1].kind == '>' && tli_token_is(reader, token - 2, "function"));
}

// Queues what `user` names and has not been reached, behind `last`. Returns the new last.
static tli_declaration *visit(const tli_reader *reader, const tli_declaration *user, tli_declaration *last,
                              uint32_t stage) {
    const tli_token *brackets[TLI_WGSL_MAX_NESTING];
    size_t depth = 0;
    for (const tli_token *token = user->attributes; token < user->end; token++) {
        while (depth && token > brackets[depth - 1] + brackets[depth - 1]->span) depth--;
        if (token->span) brackets[depth++] = token;

        tli_declaration *used = tli_token_declaration(reader, token);
        if (!used || token - reader->tokens.items < 2 || token == user->name || is_hidden(used, token))
            continue;
        if (token[-1].kind == '.' || token[-1].kind == '@' ||
            tli_token_in(reader, token - 2, "builtin\0interpolate\0"))
            continue;
        if (depth && names_a_local(reader, token)) {
            hide(used, token, brackets[depth - 1], user->end);
            continue;
        }
        if (used->index) note_use(reader, token, used);
        if (used->stages & stage) continue;
        used->stages |= stage;
        used->next_to_visit = NULL;
        last = last->next_to_visit = used;
    }
    return last;
}

void tli_reader_follow(const tli_reader *reader, tli_declaration *entry, uint32_t stage) {
    entry->stages |= stage;
    entry->next_to_visit = NULL;
    for (tli_declaration *user = entry, *last = entry; user; user = user->next_to_visit)
        last = visit(reader, user, last, stage);
}
