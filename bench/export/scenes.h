// The scenes of manim_scenes.py, in Talus.
#pragma once

#include <talus/talus.h>

void compose_explainer(tl_scene *scene);
void compose_swarm(tl_scene *scene);
void compose_lesson(tl_scene *scene);
