#include <talus/type.h>

#include <string.h>

const tl_field *tl_field_find(const tl_field *fields, const char *name) {
    for (const tl_field *field = fields; name && field && field->name; field++)
        if (strcmp(field->name, name) == 0) return field;
    return NULL;
}

static const tl_field *field_holding(const tl_field *fields, size_t offset) {
    for (const tl_field *field = fields; field && field->name; field++) {
        size_t items = field->count ? field->count : 1;
        if (offset >= field->offset && offset - field->offset < items * field->size) return field;
    }
    return NULL;
}

const tl_field *tl_field_at(const tl_field *fields, size_t offset, size_t *start) {
    size_t inside = offset;
    for (const tl_field *field; (field = field_holding(fields, inside)); fields = field->type->fields) {
        inside = (inside - field->offset) % field->size;
        if (field->kind == TL_FIELD_STRUCT && field->type && field->type->fields) continue;
        if (start) *start = offset - inside;
        return field;
    }
    return NULL;
}
