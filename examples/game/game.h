// What the plugins share. The rules run in fixed steps and need no GPU; the view shows them, and turns input
// into Controls. All that a game is lies in types with TL_FIELDS, so it can be saved and inspected.
#pragma once

#include <talus/talus.h>

// Half the playing field, in scene units.
#define FIELD_X 6.4f
#define FIELD_Y 4.0f

enum { LIVES = 3, LAST_WAVE = 9 };

typedef enum { TITLE, PLAYING, PAUSED, LOST, WON } Phase;
TL_TYPE(Phase, TL_ENUM(Phase, TITLE, PLAYING, PAUSED, LOST, WON));

// In the order of the columns of sprites.png.
typedef enum { SHIP, CRAB, JELLY, BAT, GEM, BOLT, ORB, TURRET } Species;
TL_TYPE(Species, TL_ENUM(Species, SHIP, CRAB, JELLY, BAT, GEM, BOLT, ORB, TURRET));

typedef struct {
    tl_vec2 velocity;
    float radius;
    int health;   // at zero it is removed
    float shield; // seconds for which nothing can hurt it
} Body;
TL_TYPE(Body, TL_FIELDS(Body, velocity, radius, health, shield));

// It fires along its own y axis.
typedef struct {
    Species shot;
    float speed;
    float interval, reload; // seconds
} Gun;
TL_TYPE(Gun, TL_FIELDS(Gun, typed(Species, shot), speed, interval, reload));

TL_TAG(Player);
TL_TAG(Turret);

typedef struct {
    int score, lives, wave, gems;
    float wave_age; // seconds
    uint32_t seed;
} Game;
TL_TYPE(Game, TL_FIELDS(Game, score, lives, wave, gems, wave_age, seed));

typedef struct {
    float ship_speed, alien_speed, gem_chance;
} Tuning;
TL_TYPE(Tuning, TL_FIELDS(Tuning, ship_speed, alien_speed, gem_chance));

typedef struct {
    tl_vec2 steer; // at most 1 long
    bool fire;
} Controls;
TL_TYPE(Controls);

// An event: something was fired, destroyed or picked up.
typedef struct {
    Species species;
    tl_vec3 at;
    int points;
    bool is_launch;
} Burst;
TL_TYPE(Burst);

TL_QUERY(Ships, entity(id), write(tl_transform, place), write(Body, body), with(Player));
TL_QUERY(Bodies, entity(id), write(tl_transform, place), write(Body, body), read(Species, species));

typedef struct {
    const char *save_file; // NULL is beside the program
} MenuDesc;

void rules_plugin(tl_app *app, const void *options);
void view_plugin(tl_app *app, const void *options);
void menu_plugin(tl_app *app, const MenuDesc *desc);

// rules.c: clears the field, and starts the first wave.
void start_game(tl_world *world);

// aliens.c
TL_DECLARE_SYSTEM(send_wave);
TL_DECLARE_SYSTEM(fly_aliens);

// guns.c
void add_turret(tl_commands *cmd, tl_entity parent, float x, Gun gun);
TL_DECLARE_SYSTEM(aim_turrets);
TL_DECLARE_SYSTEM(fire_guns);

static inline bool is_alien(Species species) { return species >= CRAB && species <= BAT; }

// The seed is saved with the game, so a loaded game goes on as it would have.
static inline float random_between(uint32_t *seed, float low, float high) {
    *seed = *seed * 1664525u + 1013904223u;
    return low + (high - low) * (float)(*seed >> 8) / (1 << 24);
}
