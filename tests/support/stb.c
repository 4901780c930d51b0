// The tests' own stb, to make and read images with. Talus's copy is private.
#if !defined(__clang_analyzer__)
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image.h>
#include <stb_image_write.h>
