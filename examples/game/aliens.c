// Waves of aliens, which weave down the field and drop orbs.
#include "game.h"

#include <math.h>

enum { COLUMNS = 9, HARDEST_WAVE = 10 };

typedef struct {
    float sway;   // radians
    float reload; // seconds
} Alien;
TL_PRIVATE_TYPE(Alien);
TL_QUERY(Aliens, write(Body, body), write(Alien, alien));

TL_DEFINE_SYSTEM(send_wave, read(tl_time, time), write(Game, game), query(Aliens, aliens), commands(cmd)) {
    game->wave_age += time->delta;
    if (tl_query_count(aliens) > 0 || game->phase == GAME_OVER) return;
    game->wave++;
    game->wave_age = 0;
    int level = game->wave < HARDEST_WAVE ? game->wave : HARDEST_WAVE;
    for (int row = 0; row < 3 + level / 3; row++)
        for (int column = -COLUMNS / 2; column <= COLUMNS / 2; column++) {
            float x = 1.1f * (float)column, y = FIELD_Y + 0.5f + 0.9f * (float)row + 0.25f * fabsf(x);
            Body body = body_at((Species)(CRAB + row % 3), (tl_vec2){x, y},
                                (tl_vec2){0, -0.7f - 0.08f * (float)level}, 0.32f);
            body.health = body.species == BAT ? 2 : 1;
            Alien alien = {.sway = 1.2f * (float)row, .reload = random_between(&game->seed, 0, 6)};
            tl_spawn(cmd, TL_VALUE_OF(Body, &body), TL_VALUE_OF(Alien, &alien));
        }
}

TL_DEFINE_SYSTEM(fly_aliens, read(tl_time, time), write(Game, game), each(Aliens, a), commands(cmd)) {
    a.alien->sway += 1.6f * time->delta;
    a.body->velocity.x = 1.1f * cosf(a.alien->sway);
    if (a.body->at.y > FIELD_Y) return;
    a.alien->reload -= time->delta;
    if (a.alien->reload > 0) return;
    a.alien->reload = random_between(&game->seed, 3, 8);
    Body orb = body_at(ORB, a.body->at, (tl_vec2){a.body->velocity.x / 2, a.body->velocity.y - 2}, 0.1f);
    tl_spawn(cmd, TL_VALUE_OF(Body, &orb));
}
