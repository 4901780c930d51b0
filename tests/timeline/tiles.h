// A kind whose parts are easy to check: character i of its text is a white square of side 1 at x = i - 3.
// Each is a letter and a token. Digits are parts named "digit".
#pragma once

#include "timeline/stage.h"

typedef struct {
    const char *text;
    bool has_backdrop; // a blue bar along y = -2
} Tiles;
TL_DECLARE_DRAWABLE(Tiles);

// For a character at each x from -3 on, along y: '#' where it is white, '.' where black, 'r' red, else '?'.
const char *tiles_row(stage *s, double time, float y);
