// Picking in 3D by a ray: the ball under the pointer lights up, and a click on the floor drops another. A
// drag with the right button orbits. The balls are the program's own; for drawables, tl_pick does all of
// this.
#include <math.h>
#include <talus/talus.h>

typedef struct {
    tl_vec3 centre;
    float radius;
    tl_drawable look;
} Ball;
TL_TYPE(Ball);
TL_QUERY(Balls, read(Ball, ball));

static void add_ball(tl_commands *cmd, tl_scene *scene, float x, float y, float radius) {
    Ball ball = {{x, y, radius}, radius, tl_scene_add(scene, tl_sphere, .radius = radius)};
    tl_set_position(scene, ball.look, ball.centre);
    tl_spawn(cmd, TL_VALUE_OF(Ball, &ball));
}

TL_SYSTEM(set_up, write(tl_scene, scene), commands(cmd)) {
    tl_set_camera(scene, &(tl_camera){.tilt = 1.1f, .turn = 0.3f, .field_of_view = 0.7f});
    tl_scene_add(scene, tl_rect, 10, 10, .fill = tl_rgb(0x232836));
    add_ball(cmd, scene, 0, 0, 0.9f);
    add_ball(cmd, scene, -2.5f, 1, 0.6f);
    add_ball(cmd, scene, 2, 2.5f, 1.2f);
}

// How far along the ray it first meets the ball, or infinity.
static float distance_to(tl_ray ray, const Ball *ball) {
    tl_vec3 to = {ball->centre.x - ray.origin.x, ball->centre.y - ray.origin.y,
                  ball->centre.z - ray.origin.z};
    float along = to.x * ray.direction.x + to.y * ray.direction.y + to.z * ray.direction.z;
    float inside = ball->radius * ball->radius - (to.x * to.x + to.y * to.y + to.z * to.z - along * along);
    return inside >= 0 && along > 0 ? along - sqrtf(inside) : INFINITY;
}

TL_SYSTEM(point, read(tl_input, input), write(tl_scene, scene), query(Balls, balls), commands(cmd)) {
    tl_ray ray = tl_scene_ray(scene, tl_input_cursor(input));
    float nearest = INFINITY;
    TL_FOR(Balls, b, balls) nearest = fminf(nearest, distance_to(ray, b.ball));
    TL_FOR(Balls, b, balls) {
        bool is_hit = isfinite(nearest) && distance_to(ray, b.ball) == nearest;
        tl_scene_edit(scene, b.ball->look, tl_sphere, fill, is_hit ? TL_YELLOW : TL_BLUE);
    }
    float to_floor = -ray.origin.z / ray.direction.z;
    if (tl_input_pressed(input, TL_MOUSE_LEFT) && to_floor > 0 && to_floor < nearest)
        add_ball(cmd, scene, ray.origin.x + to_floor * ray.direction.x,
                 ray.origin.y + to_floor * ray.direction.y, 0.4f);
}

int main(int argc, char **argv) {
    tl_app *app = tl_app_new(&(tl_app_desc){.argc = argc, .argv = argv});
    tl_add_plugin(app, tl_scene_plugin, NULL);
    tl_add_system(app, TL_STARTUP, set_up);
    tl_add_system(app, TL_UPDATE, point);
    return tl_app_run(app);
}
