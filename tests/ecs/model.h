// A naive model of a world with change detection, observers, a hierarchy and names. It is a flat list that is
// searched for every answer, and shares no code or method with the ECS.
#pragma once

#include "support/test.h"

// The components. In the model, each one's value is a small number.
typedef enum kind { SMALL, LARGE, OWNED, MARKED, PARENT, NAME, DISABLED, KINDS } kind;

enum { MODEL_CAPACITY = 256, MODEL_WATCHERS = 16, MODEL_NOTICES = 1 << 14 };

#define BIT(kind) (1u << (kind))

// What a watcher knows of one entity.
typedef struct view {
    uint64_t values[KINDS]; // when it last looked
    unsigned fresh;         // a bit for each kind that has come since then
    unsigned disturbed;     // and for each that has held another value
} view;

typedef struct thing {
    tl_entity entity; // kept after a despawn, as a stale id
    bool alive;
    unsigned mask;
    uint64_t values[KINDS];
    uint64_t set_at[KINDS]; // orders siblings, and the bearers of a name
    view views[MODEL_WATCHERS];
} thing;

// What an observer has yet to hear. Notices of the same `moment` may come in any order.
typedef struct notice {
    tl_entity entity;
    kind kind;
    bool is_removal;
    uint64_t value, moment;
} notice;

typedef struct model {
    thing things[MODEL_CAPACITY];
    size_t used, alive;
    uint64_t clock;    // the moment of new notices
    unsigned observed; // a bit for each kind
    notice notices[MODEL_NOTICES];
    size_t notice_count;
} model;

typedef enum verdict { MUST_NOT, MAY, MUST } verdict;

// These give NULL if there is none.
thing *model_find(model *model, tl_entity entity);
thing *model_parent(model *model, const thing *child);
// The first, if `after` is NULL, of those whose `kind` has this value, in the order that they got it.
thing *model_next_with(model *model, kind kind, uint64_t value, const thing *after);

bool model_is_within(model *model, const thing *root, const thing *member);
bool model_is_enabled(model *model, const thing *thing);

thing *model_spawn(model *model, tl_entity entity);
// Adds or replaces a component.
void model_set(model *model, thing *thing, kind kind, uint64_t value);
void model_remove(model *model, thing *thing, kind kind);
void model_despawn(model *model, thing *doomed);

// Whether a watcher is to be given the thing, by `changed` and `added` terms for these sets of kinds.
verdict model_judge(const thing *thing, size_t watcher, unsigned changed, unsigned added);
void model_look(thing *thing, size_t watcher);

// Fails the test unless this is what an observer is to hear next.
void model_hear(model *model, tl_entity entity, kind kind, bool is_removal, uint64_t value);
