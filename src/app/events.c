#include "app/events.h"

#include "app/app.h"
#include "base/hook.h"

static char *event_at(const tli_event_list *list, const tl_type *type, size_t index) {
    return list->memory.data + index * type->size;
}

static bool make_room(tli_event_list *list, const tl_type *type, size_t more) {
    if (list->count + more <= list->capacity) return true;
    size_t capacity = 2 * (list->count + more);
    if (!tli_aligned_resize(&list->memory, list->count, capacity, type->size, type->align)) return false;
    list->capacity = capacity;
    return true;
}

static void drop_oldest(tli_event_list *list, const tl_type *type, size_t count) {
    if (!count) return;
    for (size_t i = 0; type->drop && i < count; i++) TLI_HOOK(type, drop)(event_at(list, type, i));
    list->count -= count;
    memmove(list->memory.data, event_at(list, type, count), list->count * type->size);
}

static void release(tli_event_list *list, const tl_type *type) {
    drop_oldest(list, type, list->count);
    tli_aligned_free(&list->memory);
    list->capacity = 0;
}

tli_queue *tli_events_find(const tl_app *app, uint32_t type_id) {
    TLI_EACH(tli_queue *, queue, &app->queues)
        if ((*queue)->type_id == type_id) return *queue;
    return NULL;
}

static bool add_event(tl_app *app, tl_type *type) {
    uint32_t id = tli_value_type_id(type);
    if (!id || tli_events_find(app, id)) return id != 0;
    tli_queue *queue =
        tli_array_reserve(&app->queues, app->queues.count + 1) ? tl_alloc(sizeof *queue) : NULL;
    if (!queue) return false;
    *queue = (tli_queue){.type = type, .type_id = id, .outside.queue = queue};
    app->queues.items[app->queues.count++] = queue;
    app->world->resource_version++; // so that a maybe_receives finds it
    return true;
}

bool tl_app_add_event(tl_app *app, tl_type *type) {
    return tli_app_check(app) && tli_app_settle(app, add_event(app, type));
}

bool tl_writer_send(tl_writer *writer, tl_value event) {
    uint32_t id = tli_type_id(event.type);
    if (id && (!writer || writer->queue->type_id != id))
        id = tl_fail(TL_ERROR_ARGUMENT, "this is not a writer of %s events", event.type->name);
    if (!id || !make_room(&writer->unpublished, event.type, 1)) return tli_drop_values(&event, 1);
    tli_event_list *list = &writer->unpublished;
    tli_store_value(event_at(list, event.type, list->count++), event.data, event.type->size);
    return true;
}

bool tl_world_send(tl_world *world, tl_value event) {
    tl_app *app = tli_app_of(world, "send an event");
    uint32_t id = app ? tli_type_id(event.type) : 0;
    if (!id) return tli_drop_values(&event, 1);
    tli_queue *queue = tli_events_find(app, id);
    if (!queue) {
        tl_fail(TL_ERROR_NOT_FOUND, "%s is not an event; call tl_add_event(app, %s)", event.type->name,
                event.type->name);
        return tli_drop_values(&event, 1);
    }
    app->needs_attention = true;
    return tl_writer_send(&queue->outside, event);
}

bool tl_app_send(tl_app *app, tl_value event) {
    return tli_app_settle(app, tl_world_send(tl_app_world(app), event));
}

const void *tl_reader_next(tl_reader *reader) {
    if (!reader) return NULL;
    const tli_queue *queue = reader->queue;
    uint64_t oldest = reader->is_fixed ? queue->first : queue->first_visible;
    if (reader->next < oldest) reader->next = oldest;
    if (reader->next == queue->first + queue->events.count) return NULL;
    return event_at(&queue->events, queue->type, (size_t)(reader->next++ - queue->first));
}

bool tli_writer_publish(tl_writer *writer) {
    tli_event_list *sent = &writer->unpublished;
    if (!sent->count) return true;
    tli_event_list *events = &writer->queue->events;
    const tl_type *type = writer->queue->type;
    if (!make_room(events, type, sent->count)) {
        drop_oldest(sent, type, sent->count);
        return false;
    }
    memcpy(event_at(events, type, events->count), sent->memory.data, sent->count * type->size);
    events->count += sent->count;
    sent->count = 0;
    return true;
}

void tli_writer_release(tl_writer *writer) {
    if (writer->queue) release(&writer->unpublished, writer->queue->type);
}

void tli_events_publish_outside(tl_app *app) {
    TLI_EACH(tli_queue *, queue, &app->queues)
        if (!tli_writer_publish(&(*queue)->outside)) tl_app_fail(app);
}

void tli_events_begin_step(tl_app *app) {
    TLI_EACH(tli_queue *, queue, &app->queues)
        (*queue)->first_unstepped = (*queue)->first + (*queue)->events.count;
}

void tli_events_end_tick(tl_app *app) {
    for (size_t i = 0; i < app->queues.count; i++) {
        tli_queue *queue = app->queues.items[i];
        queue->first_visible = queue->first_this_tick;
        queue->first_this_tick = queue->first + queue->events.count;

        uint64_t first_kept = queue->first_visible;
        if (queue->has_fixed_reader && queue->first_unstepped < first_kept)
            first_kept = queue->first_unstepped;
        if (first_kept <= queue->first) continue;
        drop_oldest(&queue->events, queue->type, (size_t)(first_kept - queue->first));
        queue->first = first_kept;
    }
}

void tli_events_free(tl_app *app) {
    while (app->queues.count) {
        tli_queue *queue = app->queues.items[--app->queues.count];
        tli_writer_release(&queue->outside);
        release(&queue->events, queue->type);
        tl_free(queue);
    }
    tli_array_free(&app->queues);
}
