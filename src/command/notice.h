// What has gone wrong in a preview, shown over its picture.
#pragma once

#include <talus/scene.h>

// From now on Talus's own errors are added to it, as well as printed.
void tli_notice_take_errors(void);
void tli_notice_add(const char *text);
void tli_notice_clear(void);

// On each tick.
void tli_notice_show(tl_scene *scene);
