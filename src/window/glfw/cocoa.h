// Objective-C messages from C, for macOS.
#pragma once

#include "window/glfw/desktop.h"

#include <objc/message.h>
#include <objc/runtime.h>

id glfwGetCocoaWindow(GLFWwindow *window);

// objc_msgSend must be cast to the type of each method.
#define SEND(Result, ...) ((Result(*)(id, SEL __VA_ARGS__))objc_msgSend)
