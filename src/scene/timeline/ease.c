#include <math.h>
#include <talus/ease.h>

static const float PI = 3.14159265f;

static float reversed(tl_ease ease, float t) { return 1 - ease(1 - t); }

static float mirrored(tl_ease in, float t) { return t < 0.5f ? in(2 * t) / 2 : 1 - in(2 - 2 * t) / 2; }

float tl_ease_linear(float t) { return t; }
float tl_ease_smooth(float t) { return t * t * t * (10 + t * (6 * t - 15)); }
float tl_ease_there_and_back(float t) { return tl_ease_smooth(1 - fabsf(2 * t - 1)); }

float tl_ease_in_sine(float t) { return 1 - sinf((1 - t) * PI / 2); }
float tl_ease_out_sine(float t) { return reversed(tl_ease_in_sine, t); }
float tl_ease_in_out_sine(float t) { return mirrored(tl_ease_in_sine, t); }

float tl_ease_in_quad(float t) { return t * t; }
float tl_ease_out_quad(float t) { return reversed(tl_ease_in_quad, t); }
float tl_ease_in_out_quad(float t) { return mirrored(tl_ease_in_quad, t); }

float tl_ease_in_cubic(float t) { return t * t * t; }
float tl_ease_out_cubic(float t) { return reversed(tl_ease_in_cubic, t); }
float tl_ease_in_out_cubic(float t) { return mirrored(tl_ease_in_cubic, t); }

// Ten doublings, shifted and scaled to meet 0 and 1 exactly.
float tl_ease_in_expo(float t) { return (exp2f(10 * t) - 1) / 1023; }
float tl_ease_out_expo(float t) { return reversed(tl_ease_in_expo, t); }
float tl_ease_in_out_expo(float t) { return mirrored(tl_ease_in_expo, t); }

// The pull that puts the cubic's lowest point at -0.1.
float tl_ease_in_back(float t) { return t * t * (t + 1.70154f * (t - 1)); }
float tl_ease_out_back(float t) { return reversed(tl_ease_in_back, t); }
float tl_ease_in_out_back(float t) { return mirrored(tl_ease_in_back, t); }

float tl_ease_in_elastic(float t) {
    const float period = 0.3f;
    return tl_ease_in_expo(t) * cosf((1 - t) * 2 * PI / period);
}
float tl_ease_out_elastic(float t) { return reversed(tl_ease_in_elastic, t); }
float tl_ease_in_out_elastic(float t) { return mirrored(tl_ease_in_elastic, t); }

// A fall of one time unit, then three hops that each keep half of the speed.
float tl_ease_out_bounce(float t) {
    float since_peak = t * 2.75f, speed = 1;
    for (int hop = 0; hop < 3 && since_peak > speed; hop++) {
        since_peak -= speed * 1.5f;
        speed /= 2;
    }
    return 1 - speed * speed + since_peak * since_peak;
}
float tl_ease_in_bounce(float t) { return reversed(tl_ease_out_bounce, t); }
float tl_ease_in_out_bounce(float t) { return mirrored(tl_ease_in_bounce, t); }
