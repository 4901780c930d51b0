// What the inspector shares with the editor of fields.
#pragma once

#include <talus/world.h>

#include <string>

// Gives true if it changed the text.
bool tli_edit_text(const char *label, std::string &text, const char *hint = "");

// Such as "turret #12". The number is the entity's slot, which no other living one has.
std::string tli_entity_label(const tl_world *world, tl_entity entity);
