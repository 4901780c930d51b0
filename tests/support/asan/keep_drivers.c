// LeakSanitizer reports a driver's globals as leaks once the driver is unloaded, so it never is.
#include <dlfcn.h>

int dlclose(void *handle) {
    (void)handle;
    return 0;
}
