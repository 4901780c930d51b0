#pragma once

#include <cstdio>
#include <cstdlib>

#define CHECK(...) \
    ((__VA_ARGS__) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #__VA_ARGS__), exit(1)))
