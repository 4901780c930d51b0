// An X server, and programs to run on it, for the tests that need real windows.
#pragma once

enum { TEST_DISPLAY_WIDTH = 640, TEST_DISPLAY_HEIGHT = 480 };

// Starts an Xvfb on the first call, which ends with this process, and points DISPLAY at it. Returns its name.
const char *test_display(void);

typedef struct {
    int id;
} test_child;

// Starts a program, found on PATH, which ends with this process at the latest. Skips the case if there is
// none.
#define TEST_SPAWN(...) test_spawn((const char *[]){__VA_ARGS__, NULL})
test_child test_spawn(const char *const *arguments);
void test_stop(test_child child);
