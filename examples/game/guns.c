// Guns, and the turrets that carry some of them. A turret is a child, so it goes where its parent does.
#include "game.h"

#include <math.h>

TL_QUERY(Turrets, write(tl_transform, place), read(tl_world_transform, world), read(Gun, gun), with(Turret));
TL_QUERY(Targets, read(tl_world_transform, world), read(Species, species), with(Body));
TL_QUERY(Guns, write(Gun, gun), read(tl_world_transform, world));

void add_turret(tl_commands *cmd, tl_entity parent, float x, Gun gun) {
    tl_spawn(cmd, TL_VALUE(tl_name, "turret"), TL_VALUE(tl_child_of, parent), TL_TAGGED(Turret),
             TL_VALUE(Species, TURRET),
             TL_VALUE(tl_transform, .position = TL_XY(x, -0.1f), .scale = {0.6f, 0.6f, 1}),
             TL_VALUE_OF(Gun, &gun));
}

// Each turns to the nearest of its foes.
TL_DEFINE_SYSTEM(aim_turrets, each(Turrets, t), query(Targets, targets)) {
    tl_vec3 from = tl_transform_point(t.world, TL_XY(0, 0));
    float nearest = INFINITY;
    TL_FOR(Targets, target, targets) {
        tl_vec3 to = tl_transform_point(target.world, TL_XY(0, 0));
        float distance = hypotf(to.x - from.x, to.y - from.y);
        bool is_foe = t.gun->shot == ORB ? *target.species == SHIP : is_alien(*target.species);
        if (!is_foe || to.y > FIELD_Y || distance >= nearest) continue;
        nearest = distance;
        t.place->angle = atan2f(from.x - to.x, to.y - from.y);
    }
}

// The aliens fire whenever they can, and the player's side when it is told to.
TL_DEFINE_SYSTEM(fire_guns, read(tl_time, time), read(Controls, controls), each(Guns, g),
                 sends(Burst, bursts), commands(cmd)) {
    tl_vec3 at = tl_transform_point(g.world, TL_XY(0, 0)), ahead = tl_transform_point(g.world, TL_XY(0, 1));
    if (at.y < FIELD_Y) g.gun->reload -= time->delta;
    if (g.gun->reload >= 0 || (g.gun->shot == BOLT && !controls->fire)) return;
    g.gun->reload = g.gun->interval;
    float angle = atan2f(at.x - ahead.x, ahead.y - at.y);
    tl_vec2 velocity = {-sinf(angle) * g.gun->speed, cosf(angle) * g.gun->speed};
    tl_spawn(cmd, TL_VALUE(Species, g.gun->shot), TL_VALUE(tl_transform, .position = at, .angle = angle),
             TL_VALUE(Body, velocity, .radius = 0.11f, .health = 1));
    tl_send(bursts, Burst, g.gun->shot, at, .is_launch = true);
}
