// Growable arrays of any type. Zero is empty. The macros evaluate `array` more than once, and those that
// allocate return false, with the error set and the array as it was, when they cannot.
#pragma once

#include <talus/memory.h>

#include <string.h>

#define TLI_COUNT(fixed_array) (sizeof(fixed_array) / sizeof *(fixed_array))

#define TLI_ARRAY(T)            \
    struct {                    \
        T *items;               \
        size_t count, capacity; \
    }

// Makes room for `total` items in all.
#define tli_array_reserve(array, total) \
    ((total) <= (array)->capacity ||    \
     tli_array_grow(&(array)->items, &(array)->capacity, (total), sizeof *(array)->items))

// Adds zeroed items until there are `total`, if there are fewer.
#define tli_array_extend(array, total)                                                                  \
    ((total) <= (array)->count ||                                                                       \
     (tli_array_reserve(array, total) &&                                                                \
      (memset((array)->items + (array)->count, 0, ((total) - (array)->count) * sizeof *(array)->items), \
       (array)->count = (total), true)))

// Appends a value, which must not read the array's own count.
#define tli_array_push(array, ...) \
    (tli_array_reserve(array, (array)->count + 1) && ((array)->items[(array)->count++] = (__VA_ARGS__), true))

// Removes an item by moving the last one into its place.
#define tli_array_swap_remove(array, index) \
    ((void)((array)->items[index] = (array)->items[(array)->count - 1]), (void)(array)->count--)

// Gives back the room past its count.
#define tli_array_trim(array) \
    tli_array_shrink(&(array)->items, &(array)->capacity, (array)->count, sizeof *(array)->items)

#define tli_array_free(array) \
    (tl_free((array)->items), (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))

// Loops with `T *item` over the array, which must not grow meanwhile.
#define TLI_EACH(T, item, array) \
    for (T *item = (array)->items; item && item < (array)->items + (array)->count; item++)

// `items` is the address of the array's pointer.
bool tli_array_grow(void *items, size_t *capacity, size_t total, size_t item_size);
void tli_array_shrink(void *items, size_t *capacity, size_t total, size_t item_size);

// A copy to tl_free, or NULL with the error set.
void *tli_copy(const void *data, size_t size);
