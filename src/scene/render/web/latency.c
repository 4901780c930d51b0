#include "scene/render/programs.h"

const bool tli_materials_take_ticks = true;
