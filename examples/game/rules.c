// The rules plugin: the ship, what hits what, and the course of a game.
#include "game.h"

#include <math.h>

static const float SHIP_SPEED = 7, SHIP_RELOAD = 0.16f, BOLT_SPEED = 11;
static const float SHIELD_TIME = 2, RESTART_DELAY = 1, TITLE_DELAY = 8;

static float clamp(float value, float reach) { return fminf(fmaxf(value, -reach), reach); }

// On the title screen the ship flies itself.
static void begin(Game *game, Phase phase, TL_QUERY_OF(Bodies) * bodies, tl_commands *cmd) {
    TL_FOR(Bodies, old, bodies) tl_despawn(cmd, old.id);
    *game = (Game){phase, .best = game->best, .lives = LIVES, .seed = game->seed};
    Body ship = body_at(SHIP, (tl_vec2){0, 1 - FIELD_Y}, (tl_vec2){0, 0}, 0.25f);
    tl_spawn(cmd, TL_VALUE_OF(Body, &ship), TL_VALUE(Ship, .reload = 0));
}

TL_SYSTEM(show_title, write(Game, game), query(Bodies, bodies), commands(cmd)) {
    begin(game, TITLE, bodies, cmd);
}

TL_SYSTEM(change_phase, read(tl_time, time), write(Controls, controls), write(Game, game),
          query(Bodies, bodies), commands(cmd)) {
    game->phase_age += time->delta;
    bool may_start = game->phase == TITLE || (game->phase == GAME_OVER && game->phase_age > RESTART_DELAY);
    if (may_start && controls->start) begin(game, PLAYING, bodies, cmd);
    else if (game->phase == GAME_OVER && game->phase_age > TITLE_DELAY) begin(game, TITLE, bodies, cmd);
    controls->start = false;
}

TL_SYSTEM(fly_ship, read(tl_time, time), read(Game, game), read(Controls, player), each(Ships, s),
          commands(cmd)) {
    const Controls autopilot = {{0.5f * cosf(game->phase_age), 0.1f * sinf(2 * game->phase_age)},
                                .fire = true};
    const Controls *controls = game->phase == TITLE ? &autopilot : player;
    Body *body = s.body;
    body->velocity.x += (controls->steer.x * SHIP_SPEED - body->velocity.x) * 15 * time->delta;
    body->velocity.y += (controls->steer.y * SHIP_SPEED - body->velocity.y) * 15 * time->delta;
    body->at = (tl_vec2){clamp(body->at.x, FIELD_X - 0.4f), clamp(body->at.y, FIELD_Y - 0.5f)};

    s.ship->reload -= time->delta;
    if (!controls->fire || s.ship->reload > 0) return;
    s.ship->reload = SHIP_RELOAD;
    Body bolt = body_at(BOLT, (tl_vec2){body->at.x, body->at.y + 0.4f}, (tl_vec2){0, BOLT_SPEED}, 0.12f);
    tl_spawn(cmd, TL_VALUE_OF(Body, &bolt));
}

TL_SYSTEM(move, read(tl_time, time), each(Bodies, b)) {
    b.body->before = b.body->at;
    b.body->at.x += b.body->velocity.x * time->delta;
    b.body->at.y += b.body->velocity.y * time->delta;
    b.body->shield -= time->delta;
}

static void shoot(Body *bolt, Body *alien, Game *game, TL_WRITER_OF(Burst) * bursts, tl_commands *cmd) {
    bolt->health = 0;
    tl_send(bursts, Burst, BOLT, bolt->at, 0);
    if (--alien->health > 0) return;
    tl_send(bursts, Burst, alien->species, alien->at, 10 * (int)alien->species);
    Body gem = body_at(GEM, alien->at, (tl_vec2){0, -1.5f}, 0.4f);
    if (random_between(&game->seed, 0, 1) < 0.3f) tl_spawn(cmd, TL_VALUE_OF(Body, &gem));
}

static void touch(Body *ship, Body *other, Game *game, TL_WRITER_OF(Burst) * bursts) {
    if (other->species == BOLT || (other->species != GEM && ship->shield > 0)) return;
    other->health = 0;
    tl_send(bursts, Burst, other->species, other->at, other->species == GEM ? 50 : 0);
    if (other->species == GEM || game->phase != PLAYING) return;
    tl_send(bursts, Burst, SHIP, ship->at, 0);
    ship->shield = SHIELD_TIME;
    if (--game->lives > 0) return;
    ship->health = 0;
    game->phase = GAME_OVER;
    game->phase_age = 0;
}

static bool overlap(const Body *a, const Body *b) {
    return a != b && a->health > 0 && b->health > 0 &&
           hypotf(a->at.x - b->at.x, a->at.y - b->at.y) < a->radius + b->radius;
}

TL_SYSTEM(collide, write(Game, game), query(Bodies, bodies), sends(Burst, bursts), commands(cmd)) {
    TL_FOR(Bodies, a, bodies) {
        if (a.body->species != SHIP && a.body->species != BOLT) continue;
        TL_FOR(Bodies, b, bodies) {
            if (!overlap(a.body, b.body)) continue;
            if (a.body->species == SHIP) touch(a.body, b.body, game, bursts);
            else if (is_alien(b.body->species)) shoot(a.body, b.body, game, bursts, cmd);
        }
    }
}

TL_SYSTEM(keep_score, write(Game, game), receives(Burst, bursts)) {
    TL_FOR_EVENT(Burst, burst, bursts) game->score += game->phase == TITLE ? 0 : burst->points;
    if (game->score > game->best) game->best = game->score;
}

// Aliens queue up above the field, and all else ends at its edge.
TL_SYSTEM(sweep, each(Bodies, b), commands(cmd)) {
    bool above = b.body->at.y > FIELD_Y + 0.2f && !is_alien(b.body->species);
    if (b.body->health <= 0 || above || b.body->at.y < -FIELD_Y - 1) tl_despawn(cmd, b.id);
}

void rules_plugin(tl_app *app, const RulesDesc *desc) {
    tl_add_plugin(app, tl_time_plugin, NULL);
    tl_insert_resource(app, Game, .seed = desc ? desc->seed : 0);
    tl_insert_resource(app, Controls, .fire = false);
    tl_add_event(app, Burst);
    tl_add_system(app, TL_STARTUP, show_title);
    tl_add_system(app, TL_FIXED_PRE_UPDATE, change_phase);
    tl_add_system(app, TL_FIXED_UPDATE, send_wave);
    tl_add_system(app, TL_FIXED_UPDATE, fly_aliens);
    tl_add_system(app, TL_FIXED_UPDATE, fly_ship);
    tl_add_system(app, TL_FIXED_UPDATE, move);
    tl_add_system(app, TL_FIXED_UPDATE, collide);
    tl_add_system(app, TL_FIXED_UPDATE, keep_score);
    tl_add_system(app, TL_FIXED_UPDATE, sweep);
}
