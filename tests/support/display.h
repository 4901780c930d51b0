// An X server for the tests that need real windows.
#pragma once

enum { TEST_DISPLAY_WIDTH = 640, TEST_DISPLAY_HEIGHT = 480 };

// Starts an Xvfb on the first call, which ends with this process, and points DISPLAY at it. Returns its name.
const char *test_display(void);
