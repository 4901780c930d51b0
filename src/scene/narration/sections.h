// The sections of a timeline.
#pragma once

#include "scene/narration/cues.h"
#include "scene/scene.h"

// NULL if there have never been any. Each ends where the next starts, and the last with the timeline.
const tli_cues *tli_sections_of(const tl_scene *scene);
