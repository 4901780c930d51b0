#pragma once

// Seconds on a clock that never goes back.
double tli_clock_now(void);
