// Finds the faces that a text names. Each thread opens the typefaces for itself, since a face keeps a cache.
#include "scene/scene.h"
#include "scene/text/typeset.h"

typedef struct {
    const tl_typeface *typeface;
    tli_face *face;
} OpenTypeface;

// What a thread keeps from one text to the next.
typedef struct {
    TLI_ARRAY(OpenTypeface) typefaces;
    tli_layout layout;
} Typesetter;

static void drop_typesetter(void *state) {
    Typesetter *typesetter = state;
    TLI_EACH(OpenTypeface, open, &typesetter->typefaces) tli_face_close(open->face);
    tli_array_free(&typesetter->typefaces);
    tli_layout_release(&typesetter->layout);
}

static Typesetter *find_typesetter(tl_emitter *out) {
    static const tli_extension EXTENSION = {.size = sizeof(Typesetter), .drop = drop_typesetter};
    Typesetter *typesetter = tli_emitter_scratch(out, &EXTENSION);
    tli_require_text_memory(out, typesetter != NULL);
    return typesetter;
}

tli_layout *tli_shared_layout(tl_emitter *out) {
    Typesetter *typesetter = find_typesetter(out);
    return typesetter ? &typesetter->layout : NULL;
}

static tli_face *open_typeface(tl_emitter *out, const tl_typeface *typeface) {
    Typesetter *typesetter = find_typesetter(out);
    if (!typesetter) return NULL;
    TLI_EACH(const OpenTypeface, open, &typesetter->typefaces)
        if (open->typeface == typeface) return open->face;
    tli_face *face = tli_face_open(typeface->file, 0, typeface->name);
    if (face && tli_array_push(&typesetter->typefaces, (OpenTypeface){typeface, face})) return face;
    tl_emit_fail(out, tl_last_error().code, "%s could not be opened", typeface->name);
    tli_face_close(face);
    return NULL;
}

static bool add_typeface(tl_emitter *out, const tl_typeface *typeface, tli_face_list *list) {
    if (!typeface) return true;
    tli_face *face = open_typeface(out, typeface);
    list->faces[list->count++] = face;
    return face != NULL;
}

static bool add_font(tl_emitter *out, tl_font font, tli_face_list *list) {
    if (font.asset.id == 0) return true;
    if (tli_emitter_needs_main_thread(out)) return false; // all threads would share its outlines
    const tl_assets *assets = tl_emitter_watch(out, font.asset);
    tli_face *face = tli_font_face(assets, font);
    if (face) list->faces[list->count++] = face;
    else tli_check_asset(out, assets, "font", font.asset);
    return face != NULL;
}

// It goes on past a pending font, so that each is watched and a failed one is reported.
bool tli_find_faces(tl_emitter *out, const tl_text *text, const tl_span *span, tli_face_list *list) {
    _Static_assert(TLI_COUNT(text->fonts) + 4 == TLI_MAX_FACES, "the list holds all that is added here");
    list->count = 0;
    bool ready = !span || (add_font(out, span->font, list) && add_typeface(out, span->typeface, list));
    for (size_t i = 0; i < TLI_COUNT(text->fonts); i++)
        if (!add_font(out, text->fonts[i], list)) ready = false;
    return ready && add_typeface(out, text->typeface, list) && add_typeface(out, TL_REGULAR, list);
}
