#include <talus/base.h>

#define QUOTED(major, minor, patch) #major "." #minor "." #patch
#define DOTTED(major, minor, patch) QUOTED(major, minor, patch)

const char *tl_version(void) { return DOTTED(TL_VERSION_MAJOR, TL_VERSION_MINOR, TL_VERSION_PATCH); }
