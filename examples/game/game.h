// What the two plugins share. The rules run in fixed steps and need no GPU; the view shows them, and turns
// input into Controls.
#pragma once

#include <talus/talus.h>

// Half the playing field, in scene units.
#define FIELD_X 6.4f
#define FIELD_Y 4.0f

enum { LIVES = 3 };

// In the order of the columns of sprites.png.
typedef enum { SHIP, CRAB, JELLY, BAT, GEM, BOLT, ORB } Species;

typedef struct {
    Species species;
    tl_vec2 at, velocity;
    tl_vec2 before; // where it was a step ago
    float radius;
    float shield; // seconds for which nothing can hurt it
    int health;   // at zero it is removed
} Body;
TL_TYPE(Body);

typedef struct {
    float reload; // seconds
} Ship;
TL_TYPE(Ship);

typedef struct {
    tl_vec2 steer; // at most 1 long
    bool fire, start;
} Controls;
TL_TYPE(Controls);

typedef enum { TITLE, PLAYING, GAME_OVER } Phase;

typedef struct {
    Phase phase;
    float phase_age, wave_age; // seconds
    int score, best, lives, wave;
    uint32_t seed;
} Game;
TL_TYPE(Game);

// An event: something was destroyed or picked up.
typedef struct {
    Species species;
    tl_vec2 at;
    int points;
} Burst;
TL_TYPE(Burst);

TL_QUERY(Ships, write(Body, body), write(Ship, ship));
TL_QUERY(Bodies, entity(id), write(Body, body));

typedef struct {
    uint32_t seed;
} RulesDesc;

void rules_plugin(tl_app *app, const RulesDesc *desc);
void view_plugin(tl_app *app, const void *options);

// aliens.c
TL_DECLARE_SYSTEM(send_wave);
TL_DECLARE_SYSTEM(fly_aliens);

static inline bool is_alien(Species species) { return species >= CRAB && species <= BAT; }

static inline Body body_at(Species species, tl_vec2 at, tl_vec2 velocity, float radius) {
    return (Body){species, at, velocity, .before = at, .radius = radius, .health = 1};
}

static inline float random_between(uint32_t *seed, float low, float high) {
    *seed = *seed * 1664525u + 1013904223u;
    return low + (high - low) * (float)(*seed >> 8) / (1 << 24);
}
