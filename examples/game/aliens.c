// Waves of aliens, which weave down the field. Every third is led by a carrier with two turrets.
#include "game.h"

#include <math.h>

enum { COLUMNS = 9 };

typedef struct {
    float sway;   // radians
    float lowest; // where it stops coming down
} Alien;
TL_TYPE(Alien, TL_FIELDS(Alien, sway, lowest));
TL_QUERY(Aliens, read(tl_transform, place), write(Body, body), write(Alien, alien));

static void add_carrier(tl_commands *cmd, int wave) {
    tl_entity carrier = tl_spawn(
        cmd, TL_VALUE(tl_name, "carrier"), TL_VALUE(Species, BAT),
        TL_VALUE(tl_transform, .position = TL_XY(0, FIELD_Y + 1), .scale = {2.2f, 2.2f, 1}),
        TL_VALUE(Body, .radius = 0.8f, .health = 6 * wave), TL_VALUE(Alien, .lowest = FIELD_Y - 1.6f));
    add_turret(cmd, carrier, -0.33f, (Gun){ORB, .speed = 3.5f, .interval = 1.4f, .reload = 2});
    add_turret(cmd, carrier, 0.33f, (Gun){ORB, .speed = 3.5f, .interval = 1.4f, .reload = 2.7f});
}

TL_DEFINE_SYSTEM(send_wave, read(tl_time, time), write(Game, game), query(Aliens, aliens), commands(cmd)) {
    game->wave_age += time->delta;
    if (tl_query_count(aliens) > 0) return;
    if (game->wave >= LAST_WAVE) {
        tl_set_state(cmd, Phase, WON);
        return;
    }
    game->wave++;
    game->wave_age = 0;
    if (game->wave % 3 == 0) add_carrier(cmd, game->wave);
    for (int row = 0; row < 3 + game->wave / 4; row++)
        for (int column = -COLUMNS / 2; column <= COLUMNS / 2; column++) {
            Species species = (Species)(CRAB + row % 3);
            float x = 1.1f * (float)column, y = FIELD_Y + 0.5f + 0.9f * (float)row + 0.25f * fabsf(x);
            tl_spawn(cmd, TL_VALUE(Species, species), TL_VALUE(tl_transform, .position = TL_XY(x, y)),
                     TL_VALUE(Body, .radius = 0.32f, .health = species == BAT ? 2 : 1),
                     TL_VALUE(Alien, .sway = 1.2f * (float)row, .lowest = -2 * FIELD_Y),
                     TL_VALUE(Gun, ORB, .speed = -3, .interval = random_between(&game->seed, 4, 9),
                              .reload = random_between(&game->seed, 0, 6)));
        }
}

TL_DEFINE_SYSTEM(fly_aliens, read(tl_time, time), read(Game, game), read(Tuning, tuning), each(Aliens, a)) {
    float descent = tuning->alien_speed * (1 + 0.1f * (float)game->wave);
    a.alien->sway += 1.6f * time->delta;
    a.body->velocity =
        (tl_vec2){1.1f * cosf(a.alien->sway), a.place->position.y > a.alien->lowest ? -descent : 0};
}
