// The rules plugin: the ship, what hits what, and the course of a game.
#include "game.h"

#include <math.h>

enum { GEMS_A_TURRET = 3 };

static const float SHIELD_TIME = 2;

static float clamp(float value, float reach) { return fminf(fmaxf(value, -reach), reach); }

void start_game(tl_world *world) {
    for (tl_entity old = {0}; (old = tl_world_next_entity(world, old)).id;) tl_despawn(world, old);
    tl_insert_resource(world, Game, .lives = LIVES, .seed = tl_get_resource(world, Game)->seed);
    tl_spawn(world, TL_VALUE(tl_name, "ship"), TL_TAGGED(Player), TL_VALUE(Species, SHIP),
             TL_VALUE(tl_transform, .position = TL_XY(0, 1 - FIELD_Y)),
             TL_VALUE(Body, .radius = 0.25f, .health = 1),
             TL_VALUE(Gun, BOLT, .speed = 11, .interval = 0.16f));
    tl_set_state(world, Phase, PLAYING);
}

TL_SYSTEM(fly_ship, read(tl_time, time), read(Tuning, tuning), read(Controls, controls), each(Ships, s)) {
    tl_vec2 *velocity = &s.body->velocity;
    velocity->x += (controls->steer.x * tuning->ship_speed - velocity->x) * 15 * time->delta;
    velocity->y += (controls->steer.y * tuning->ship_speed - velocity->y) * 15 * time->delta;
    s.place->position =
        TL_XY(clamp(s.place->position.x, FIELD_X - 0.4f), clamp(s.place->position.y, FIELD_Y - 0.5f));
}

TL_SYSTEM(move, read(tl_time, time), each(Bodies, b)) {
    b.place->position.x += b.body->velocity.x * time->delta;
    b.place->position.y += b.body->velocity.y * time->delta;
    b.body->shield = fmaxf(b.body->shield - time->delta, 0);
}

static bool overlap(Bodies a, Bodies b) {
    tl_vec3 p = a.place->position, q = b.place->position;
    return a.body->health > 0 && b.body->health > 0 &&
           hypotf(p.x - q.x, p.y - q.y) < a.body->radius + b.body->radius;
}

TL_SYSTEM(shoot_aliens, write(Game, game), read(Tuning, tuning), query(Bodies, bodies), sends(Burst, bursts),
          commands(cmd)) {
    TL_FOR(Bodies, bolt, bodies) {
        if (*bolt.species != BOLT) continue;
        TL_FOR(Bodies, alien, bodies) {
            if (!is_alien(*alien.species) || !overlap(bolt, alien)) continue;
            bolt.body->health = 0;
            tl_send(bursts, Burst, BOLT, bolt.place->position, .points = 0);
            if (--alien.body->health > 0) continue;
            tl_send(bursts, Burst, *alien.species, alien.place->position, .points = 10 * (int)*alien.species);
            if (random_between(&game->seed, 0, 1) < tuning->gem_chance)
                tl_spawn(cmd, TL_VALUE(Species, GEM),
                         TL_VALUE(tl_transform, .position = alien.place->position),
                         TL_VALUE(Body, {0, -1.5f}, .radius = 0.4f, .health = 1));
        }
    }
}

// The first gems buy two turrets.
static void pick_up_gem(Game *game, tl_entity ship, tl_commands *cmd) {
    if (++game->gems % GEMS_A_TURRET || game->gems > 2 * GEMS_A_TURRET) return;
    add_turret(cmd, ship, game->gems == GEMS_A_TURRET ? -0.55f : 0.55f,
               (Gun){BOLT, .speed = 9, .interval = 0.6f});
}

static void wound(Game *game, Body *ship, tl_commands *cmd) {
    ship->shield = SHIELD_TIME;
    if (--game->lives > 0) return;
    ship->health = 0;
    tl_set_state(cmd, Phase, LOST);
}

TL_SYSTEM(touch_ship, write(Game, game), query(Bodies, bodies), sends(Burst, bursts), commands(cmd)) {
    TL_FOR(Bodies, ship, bodies) {
        if (*ship.species != SHIP) continue;
        TL_FOR(Bodies, other, bodies) {
            bool is_gem = *other.species == GEM,
                 hurts = (is_alien(*other.species) || *other.species == ORB) && ship.body->shield == 0;
            if ((!is_gem && !hurts) || !overlap(ship, other)) continue;
            other.body->health--;
            tl_send(bursts, Burst, is_gem ? GEM : SHIP, ship.place->position, .points = is_gem ? 50 : 0);
            if (is_gem) pick_up_gem(game, ship.id, cmd);
            else wound(game, ship.body, cmd);
        }
    }
}

TL_SYSTEM(keep_score, write(Game, game), receives(Burst, bursts)) {
    TL_FOR_EVENT(Burst, burst, bursts) game->score += burst->points;
}

// Aliens queue up above the field, and all else ends at its edge.
TL_SYSTEM(sweep, each(Bodies, b), commands(cmd)) {
    tl_vec3 at = b.place->position;
    bool has_left =
        at.y < -FIELD_Y - 1 || fabsf(at.x) > 2 * FIELD_X || (at.y > FIELD_Y + 0.2f && !is_alien(*b.species));
    if (b.body->health <= 0 || has_left) tl_despawn(cmd, b.id);
}

void rules_plugin(tl_app *app, const void *options) {
    (void)options;
    tl_add_plugin(app, tl_time_plugin, &(tl_time_desc){.fixed_delta = 1.0 / 120});
    tl_add_plugin(app, tl_transform_plugin, NULL);
    tl_add_state(app, Phase, TITLE);
    tl_add_event(app, Burst);
    tl_insert_resource(app, Game, .seed = 7);
    tl_insert_resource(app, Tuning, .ship_speed = 7, .alien_speed = 0.7f, .gem_chance = 0.3f);
    tl_insert_resource(app, Controls, .fire = false);

    const tl_condition playing = TL_IN(Phase, PLAYING);
    tl_add_system(app, TL_FIXED_UPDATE, send_wave, .when = playing);
    tl_add_system(app, TL_FIXED_UPDATE, fly_aliens, .when = playing);
    tl_add_system(app, TL_FIXED_UPDATE, fly_ship, .when = playing);
    tl_add_system(app, TL_FIXED_UPDATE, aim_turrets, .when = playing);
    tl_add_system(app, TL_FIXED_UPDATE, fire_guns, .when = playing);
    tl_add_system(app, TL_FIXED_UPDATE, move, .when = playing);
    tl_add_system(app, TL_FIXED_UPDATE, shoot_aliens, .when = playing);
    tl_add_system(app, TL_FIXED_UPDATE, touch_ship, .when = playing);
    tl_add_system(app, TL_FIXED_UPDATE, keep_score);
    tl_add_system(app, TL_FIXED_UPDATE, sweep);
}
