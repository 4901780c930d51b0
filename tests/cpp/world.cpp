// Types, queries, systems, verbs and plugins, from C++.
#include "check.h"
#include "shared.h"

#include <string>
#include <vector>

namespace {

struct Health {
    int points = 100;
    bool is_low() const { return points < 10; }
};
TL_TYPE(Health, TL_FIELDS(Health, points));

int dropped;

struct Diary {
    std::vector<std::string> *lines;
};
TL_TYPE(
    Diary, .drop = [](void *diary) {
        delete static_cast<Diary *>(diary)->lines;
        dropped++;
    });

enum class Weather { SUN, RAIN };
TL_TYPE(Weather, TL_ENUM(Weather, Weather::SUN, Weather::RAIN));

struct Hit {
    tl_entity target;
    int damage;
};
TL_TYPE(Hit);

struct Tally {
    int hits, triggers, arrivals, rains;
};
TL_TYPE(Tally);

TL_QUERY(Mortals, entity(id), write(Health, health), maybe_read(Position, position));

TL_SYSTEM(strike, query(Mortals, mortals), sends(Hit, hits), local(Diary, diary), commands(cmd)) {
    if (!diary->lines) diary->lines = new std::vector<std::string>;
    TL_FOR(Mortals, m, mortals) {
        diary->lines->push_back(std::to_string(m.id.id));
        tl_send(hits, Hit, .target = m.id, .damage = 40);
        if (m.health->is_low()) tl_despawn(cmd, m.id);
    }
    tl_trigger(cmd, Hit);
}

TL_SYSTEM(suffer, receives(Hit, hits), query(Mortals, mortals), write(Tally, tally)) {
    TL_FOR_EVENT(Hit, hit, hits) {
        Mortals m;
        if (tl_query_get(mortals, Mortals, hit->target, &m)) m.health->points -= hit->damage;
        tally->hits++;
    }
}

TL_SYSTEM(count_triggers, trigger(Hit, hit), write(Tally, tally)) { tally->triggers++; }
TL_SYSTEM(greet, on_add(Health, health), entity(id), write(Tally, tally)) {
    tally->arrivals += health->points;
}
TL_SYSTEM(rain, write(Tally, tally), changed(Weather)) { tally->rains++; }
TL_SYSTEM(nothing) {}

struct FightDesc {
    int fighters;
};

void fight_plugin(tl_app *app, const FightDesc *desc) {
    tl_add_event(app, Hit);
    tl_insert_resource(app, Tally);
    tl_add_state(app, Weather, Weather::SUN);
    tl_add_observer(app, count_triggers);
    tl_add_observer(app, greet);
    for (int i = 0; i < desc->fighters; i++) tl_spawn(app, TL_VALUE(Health));
    tl_add_system(app, TL_UPDATE, suffer, .after = {"strike"});
    tl_add_system(app, TL_UPDATE, strike);
    tl_add_system(app, TL_UPDATE, rain, .when = TL_IN(Weather, Weather::RAIN));
    tl_add_system(app, TL_UPDATE, nothing, .when = TL_IF([](tl_world *, void *) { return true; }, nullptr));
}

void check_app() {
    tl_app *app = tl_app_new(TL_DESC(tl_app_desc, .headless = true, .frames = 5));
    tl_add_plugin(app, tl_time_plugin, NULL);
    tl_add_plugin(app, fight_plugin, TL_DESC(FightDesc, .fighters = 2));
    tl_add_state(app, Phase, PLAYING);
    tl_add_system(app, TL_UPDATE, move, .parallel = true, .when = TL_IN(Phase, PLAYING));
    const tl_entity mover = spawn_in_c(app), frozen = tl_clone(app, mover);
    tl_insert(app, frozen, TL_TAGGED(Frozen), TL_VALUE(tl_name, "ice"), TL_VALUE(tl_child_of, mover));
    tl_app_tick(app);
    tl_set_state(app, Weather, Weather::RAIN);
    while (tl_app_tick(app)) continue;

    CHECK(tl_get(app, mover, Position)->x == 5 && tl_get(app, tl_find(app, "ice"), Position)->x == 0);
    TL_FOR_CHILD(child, app, mover) CHECK(child.id == frozen.id && tl_has(app, child, Frozen));
    const Tally *tally = tl_get_resource(app, Tally);
    CHECK(tally->hits == 8 && tally->triggers == 5 && tally->arrivals == 200 && tally->rains == 1);
    CHECK(tl_query_count(tl_get_query(app, Mortals)) == 0);
    CHECK(tl_app_free(app) == 0 && dropped == 1);
}

void check_world() {
    tl_world *world = tl_world_new();
    const std::vector<Position> positions = {{1, 0}, {2, 0}};
    tl_entity entities[2];
    CHECK(tl_spawn_batch(world, entities, 2, TL_COLUMN(Position, positions.data()),
                         TL_COLUMN(Velocity, nullptr)));
    const Position *found[2];
    const tl_world *seen = world;
    CHECK(tl_get_batch(seen, entities, 2, Position, found) == 2 && found[1]->x == 2);
    TL_FOR_CHUNK(Movers, columns, chunk, tl_get_query(world, Movers))
        CHECK(chunk->count == 2 && columns.position[0].x == 1);
    int next = 0;
    tl_insert(world, entities[0], TL_VALUE(Health, ++next));
    Movers only;
    CHECK(next == 1 &&
          tl_query_single(tl_query_with(tl_get_query(world, Movers), Movers, Health), Movers, &only));
    CHECK(tl_remove(world, only.id, Velocity) && tl_despawn_batch(world, &entities[1], 1) == 1);

    size_t size = 0;
    char *text = tl_world_save_text(world, &size, nullptr);
    CHECK(tl_world_load_text(world, text, size, TL_DESC(tl_load_desc, .replace = true)));
    CHECK(!tl_alive(world, only.id) && tl_get(world, tl_world_next_entity(world, {}), Health)->points > 0);
    tl_free(text);
    tl_world_free(world);
}

} // namespace

int main() {
    CHECK(std::string(TL_TYPE_OF(Weather)->enumerators[1].name) == "RAIN");
    check_app();
    check_world();
}
