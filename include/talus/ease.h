/// Easings shape the pace of an animation. Each maps the fraction of the time that has passed to the
/// fraction of the way that has been covered. Any function of this type will do for your own.
#pragma once

#include <talus/base.h>

TL_BEGIN_DECLS

/// Takes 0 to 1, and may overshoot in between. It must depend on its argument alone. What it gives
/// for 1 is where the animation rests afterwards.
typedef float (*tl_ease)(float t);

/// Constant speed.
TL_API float tl_ease_linear(float t);
/// Starts and stops gently, with no jump in acceleration. The default.
TL_API float tl_ease_smooth(float t);
/// Goes smoothly all the way and returns, so that the animation ends where it began.
TL_API float tl_ease_there_and_back(float t);

/// Speeds up along a quarter of a sine wave.
TL_API float tl_ease_in_sine(float t);
/// Slows down along a quarter of a sine wave.
TL_API float tl_ease_out_sine(float t);
/// Speeds up and slows down along half of a sine wave.
TL_API float tl_ease_in_out_sine(float t);

/// Speeds up evenly, like a falling stone.
TL_API float tl_ease_in_quad(float t);
/// Slows down evenly.
TL_API float tl_ease_out_quad(float t);
/// Speeds up, then slows down, evenly.
TL_API float tl_ease_in_out_quad(float t);

/// Speeds up as the cube of time.
TL_API float tl_ease_in_cubic(float t);
/// Slows down as the cube of time.
TL_API float tl_ease_out_cubic(float t);
/// Speeds up, then slows down, as the cube of time.
TL_API float tl_ease_in_out_cubic(float t);

/// Creeps, then rushes.
TL_API float tl_ease_in_expo(float t);
/// Rushes, then creeps.
TL_API float tl_ease_out_expo(float t);
/// Creeps at both ends and rushes between.
TL_API float tl_ease_in_out_expo(float t);

/// Backs up by a tenth before it leaves.
TL_API float tl_ease_in_back(float t);
/// Overshoots by a tenth before it settles.
TL_API float tl_ease_out_back(float t);
/// Backs up first and overshoots last.
TL_API float tl_ease_in_out_back(float t);

/// Winds up like a spring.
TL_API float tl_ease_in_elastic(float t);
/// Swings about the end like a spring.
TL_API float tl_ease_out_elastic(float t);
/// Swings about both ends.
TL_API float tl_ease_in_out_elastic(float t);

/// Bounces ever higher off the start.
TL_API float tl_ease_in_bounce(float t);
/// Bounces to rest on the end, like a dropped ball.
TL_API float tl_ease_out_bounce(float t);
/// Bounces off both ends.
TL_API float tl_ease_in_out_bounce(float t);

TL_END_DECLS
