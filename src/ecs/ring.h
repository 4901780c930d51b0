// Ordered lists of entities, such as siblings, that take one in or out in constant time. The links lie in an
// array beside the tables, so being on a list never moves an entity. A ring is known by its first member.
#pragma once

#include "ecs/entities.h"

// An entity's slot plus one, so that zero is none. It is the index into the arrays beside the tables.
typedef uint32_t tli_member;

typedef struct tli_ring_link {
    tli_member previous, next; // both zero for an entity that is on no ring
} tli_ring_link;

static inline tli_member tli_member_of(tl_entity entity) { return (uint32_t)entity.id + 1; }

static inline tl_entity tli_member_entity(const tli_entities *entities, tli_member member) {
    if (!member) return (tl_entity){0};
    return (tl_entity){(entities->records.items[member - 1] & TLI_GENERATION_MASK) << 32 | (member - 1)};
}

// These two return the ring's first member.
static inline tli_member tli_ring_append(tli_ring_link *links, tli_member first, tli_member added) {
    if (!first) {
        links[added] = (tli_ring_link){added, added};
        return added;
    }
    tli_member last = links[first].previous;
    links[added] = (tli_ring_link){last, first};
    links[last].next = links[first].previous = added;
    return first;
}

static inline tli_member tli_ring_remove(tli_ring_link *links, tli_member first, tli_member removed) {
    tli_ring_link link = links[removed];
    links[link.previous].next = link.next;
    links[link.next].previous = link.previous;
    links[removed] = (tli_ring_link){0};
    if (link.next == removed) return 0;
    return first == removed ? link.next : first;
}

// Zero after the last.
static inline tli_member tli_ring_next(const tli_ring_link *links, tli_member first, tli_member member) {
    return links[member].next == first ? 0 : links[member].next;
}
