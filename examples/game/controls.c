// Turns keys, the pointer and a gamepad into Controls.
#include "view.h"

#include <math.h>

static float either(const tl_input *input, tl_key arrow, tl_key letter) {
    return tl_input_held(input, arrow) || tl_input_held(input, letter) ? 1 : 0;
}

// It runs in the fixed step, which sees every press once, however short.
TL_DEFINE_SYSTEM(read_controls, read(tl_input, input), read(tl_scene, scene), write(Controls, controls),
                 query(Ships, ships)) {
    tl_vec2 stick = tl_gamepad_stick(input, 0, TL_GAMEPAD_LEFT_STICK);
    tl_vec2 steer = {either(input, TL_KEY_RIGHT, TL_KEY_D) - either(input, TL_KEY_LEFT, TL_KEY_A) + stick.x,
                     either(input, TL_KEY_UP, TL_KEY_W) - either(input, TL_KEY_DOWN, TL_KEY_S) - stick.y};
    bool dragging = tl_input_held(input, TL_MOUSE_LEFT);
    Ships ship;
    if (dragging && tl_query_get_single(ships, Ships, &ship)) {
        tl_vec3 goal = tl_scene_from_pixel(scene, tl_input_cursor(input));
        steer = (tl_vec2){goal.x - ship.place->position.x, goal.y - ship.place->position.y};
    }
    float length = fmaxf(1, hypotf(steer.x, steer.y));
    controls->steer = (tl_vec2){steer.x / length, steer.y / length};
    controls->fire = dragging || tl_input_held(input, TL_KEY_SPACE) ||
                     tl_input_pressed(input, TL_KEY_SPACE) || tl_gamepad_held(input, 0, TL_GAMEPAD_SOUTH);
}
