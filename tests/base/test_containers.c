#include "support/test.h"

#include "base/array.h"
#include "base/map.h"
#include "base/slots.h"

TEST(an_array_keeps_its_items_when_growth_fails) {
    TLI_ARRAY(int) numbers = {0};
    for (int i = 0; i < 64; i++) assert_true(tli_array_push(&numbers, i));
    test_fail_allocation(0);
    assert_false(tli_array_push(&numbers, 64));
    assert_error(TL_ERROR_MEMORY, "out of memory");
    assert_false(tli_array_reserve(&numbers, SIZE_MAX / 2));

    tli_array_swap_remove(&numbers, 3);
    int sum = 0;
    TLI_EACH(int, number, &numbers) sum += *number;
    assert_int_equal(sum, 63 * 64 / 2 - 3);
    tli_array_free(&numbers);
    assert_int_equal(test_heap_now().blocks, 0);
}

TEST(a_map_agrees_with_a_plain_table) {
    enum { KEYS = 300 };
    uint64_t model[KEYS] = {0}, seed = 1;
    tli_map map = {0};
    for (uint64_t step = 1; step < 200000; step++) {
        uint32_t key = test_random(&seed) % KEYS;
        const uint64_t *value = tli_map_find(&map, key);
        assert_int_equal(value ? *value : 0, model[key]);
        model[key] = test_random(&seed) % 2 ? step : 0;
        if (model[key]) assert_true(tli_map_put(&map, key, step));
        else tli_map_remove(&map, key);
    }
    tli_map_free(&map);
}

TEST(a_map_compares_names_by_their_text) {
    tli_map map = {0};
    char same[] = "stone";
    assert_true(tli_map_put_name(&map, "stone", 7));
    assert_int_equal(*tli_map_find_name(&map, same), 7);
    assert_null(tli_map_find_name(&map, "stones"));
    tli_map_remove_name(&map, same);
    assert_null(tli_map_find_name(&map, "stone"));
    tli_map_free(&map);
}

TEST(a_stale_id_stays_stale_when_its_generation_wraps) {
    tli_slots slots = {.item_size = sizeof(int)};
    uint64_t first, reused, next;
    assert_non_null(tli_slots_add(&slots, &first));
    assert_true(tli_slots_remove(&slots, first));
    assert_false(tli_slots_remove(&slots, first));

    slots.slots[0].generation = UINT32_MAX - 1;
    assert_non_null(tli_slots_add(&slots, &reused));
    assert_int_equal(tli_slots_index(reused), 0);
    assert_true(tli_slots_remove(&slots, reused));
    assert_non_null(tli_slots_add(&slots, &next));
    assert_int_equal(tli_slots_index(next), 1);
    assert_null(tli_slots_get(&slots, first));
    assert_null(tli_slots_get(&slots, 0));
    tli_slots_free(&slots);
}

TEST(views_measure_arrays_and_values) {
    const uint16_t indices[] = {1, 2, 3};
    tl_vec4 tint = {0};
    assert_int_equal(TL_BYTES(indices).size, 6);
    assert_int_equal(TL_BYTES(tint).size, 16);
    assert_int_equal(TL_BYTES((tl_vec2){1, 2}).size, 8);
    assert_int_equal(TL_BYTES_OF(indices + 1, 2).size, 4);
    assert_int_equal(TL_SLICE(indices).count, 3);
    assert_int_equal(TL_SLICE((tl_vec2[]){{1, 2}, {3, 4}}).stride, 8);
}

TEST_MAIN(CASE(an_array_keeps_its_items_when_growth_fails), CASE(a_map_agrees_with_a_plain_table),
          CASE(a_map_compares_names_by_their_text), CASE(a_stale_id_stays_stale_when_its_generation_wraps),
          CASE(views_measure_arrays_and_values))
