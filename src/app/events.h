// Event queues. Events are numbered in the order published; a reader is a number.
#pragma once

#include "ecs/bytes.h"

#include <talus/app.h>

typedef struct tli_event_list {
    tli_aligned memory;
    size_t count, capacity;
} tli_event_list;

// Keeps what was sent until it is published, so that a queue never moves under a reader.
struct tl_writer {
    struct tli_queue *queue;
    tli_event_list unpublished;
};

struct tl_reader {
    const struct tli_queue *queue;
    uint64_t next;
    bool is_fixed;
};

typedef struct tli_queue {
    const tl_type *type;
    uint32_t type_id;
    tli_event_list events;
    uint64_t first;         // the number of the oldest event kept
    uint64_t first_visible; // of the last tick
    uint64_t first_this_tick;
    uint64_t first_unstepped; // no fixed step has started since this one was published
    bool has_fixed_reader;
    tl_writer outside; // for tl_send on the app or its world
} tli_queue;

// NULL if the event was never added.
tli_queue *tli_events_find(const tl_app *app, uint32_t type_id);

// Moves a writer's events to its queue. Without memory they are dropped, and it gives false.
bool tli_writer_publish(tl_writer *writer);
void tli_writer_release(tl_writer *writer);

// Publishes what was sent on the app or its world.
void tli_events_publish_outside(tl_app *app);
void tli_events_begin_step(tl_app *app);
void tli_events_end_tick(tl_app *app);
void tli_events_free(tl_app *app);
