// The workloads in EnTT's fastest idioms: storages looked up once, an owning group, and gets with no check.
#include "workloads.h"

#include <entt/entity/registry.hpp>

#include <cmath>
#include <cstdlib>
#include <utility>
#include <vector>

namespace {

template <int bit> struct Tag {};

void populate(entt::registry &registry, size_t count, entt::entity *entities) {
    auto &positions = registry.storage<Position>();
    auto &velocities = registry.storage<Velocity>();
    auto &healths = registry.storage<Health>();
    for (size_t i = 0; i < count; i++) {
        const entt::entity entity = registry.create();
        positions.emplace(entity, seed_of(i), 0.0f, 0.0f);
        velocities.emplace(entity, 1.0f, 2.0f, 3.0f);
        healths.emplace(entity, 100.0f);
        if (entities) entities[i] = entity;
    }
}

std::vector<entt::entity> populate_shuffled(entt::registry &registry, size_t count) {
    std::vector<entt::entity> entities(count), mixed(count);
    populate(registry, count, entities.data());
    uint32_t *order = shuffled(count);
    for (size_t i = 0; i < count; i++) mixed[i] = entities[order[i]];
    std::free(order);
    return mixed;
}

double checksum(entt::registry &registry) {
    double sum = 0;
    registry.view<Position, Velocity>().each(
        [&](Position &pos, Velocity &vel) { sum += pos.x + pos.z + vel.y; });
    return sum;
}

template <int... bits>
void add_tags(entt::registry &registry, entt::entity entity, size_t mask,
              std::integer_sequence<int, bits...>) {
    ((mask >> bits & 1 ? registry.emplace<Tag<bits>>(entity) : void()), ...);
}

} // namespace

sample entt_spawn(size_t count) {
    const double start = bench_now();
    entt::registry registry;
    populate(registry, count, nullptr);
    return {nanoseconds_each(start, count), checksum(registry)};
}

sample entt_iterate_tables(size_t count) {
    entt::registry registry;
    std::vector<entt::entity> entities(count);
    populate(registry, count, entities.data());
    for (size_t i = 0; i < count; i++)
        add_tags(registry, entities[i], i / ROWS_A_TABLE, std::make_integer_sequence<int, TABLE_BITS>());
    auto movers = registry.group<Position, Velocity>();
    double best = INFINITY;
    for (int repeat = 0; repeat < repeats_for(count); repeat++) {
        const double start = bench_now();
        for (int pass = 0; pass < PASSES; pass++)
            movers.each([](Position &pos, const Velocity &vel) {
                pos.x += vel.x * STEP;
                pos.y += vel.y * STEP;
                pos.z += vel.z * STEP;
            });
        best = std::fmin(best, nanoseconds_each(start, PASSES * count));
    }
    return {best, checksum(registry)};
}

sample entt_get(size_t count) {
    entt::registry registry;
    const auto entities = populate_shuffled(registry, count);
    const auto &positions = registry.storage<Position>();
    const double start = bench_now();
    uint64_t sum = 0;
    for (const entt::entity entity : entities) sum += static_cast<uint32_t>(positions.get(entity).x);
    return {nanoseconds_each(start, count), static_cast<double>(sum)};
}

sample entt_add_remove(size_t count) {
    entt::registry registry;
    std::vector<entt::entity> entities(count);
    registry.create(entities.begin(), entities.end());
    registry.insert<Transform>(entities.begin(), entities.end());
    auto &healths = registry.storage<Health>();
    sample best = {INFINITY, 0};
    for (int repeat = 0; repeat < 4; repeat++) {
        const double start = bench_now();
        for (const entt::entity entity : entities) healths.emplace(entity, 100.0f);
        best.checksum += static_cast<double>(healths.size());
        for (const entt::entity entity : entities) healths.erase(entity);
        best.checksum -= static_cast<double>(healths.size());
        best.cost = std::fmin(best.cost, nanoseconds_each(start, 2 * count));
    }
    return best;
}

sample entt_despawn(size_t count) {
    entt::registry registry;
    const auto entities = populate_shuffled(registry, count);
    const double start = bench_now();
    for (const entt::entity entity : entities) registry.destroy(entity);
    return {nanoseconds_each(start, count), static_cast<double>(count - registry.storage<Position>().size())};
}
