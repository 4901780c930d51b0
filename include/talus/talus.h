/// All of Talus, but for the opt-in `talus/interop.h`.
#pragma once

#include <talus/base.h>
#include <talus/binding.h>
#include <talus/buffer.h>
#include <talus/camera.h>
#include <talus/color.h>
#include <talus/compute.h>
#include <talus/error.h>
#include <talus/frame.h>
#include <talus/gpu.h>
#include <talus/graphics.h>
#include <talus/kind.h>
#include <talus/log.h>
#include <talus/material.h>
#include <talus/memory.h>
#include <talus/pass.h>
#include <talus/scene.h>
#include <talus/vector.h>
