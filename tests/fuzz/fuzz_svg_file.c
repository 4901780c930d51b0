// Any bytes as an SVG file, and as what lies within one: they are refused with a line, or give a picture
// whose numbers are finite and whose clips, groups and parts all end.
#include <stdlib.h>

#include <talus/log.h>

#include "scene/svg/picture.h"

static void require(bool promise) {
    if (!promise) abort();
}

static void check_picture(const tli_svg_picture *picture) {
    int pushes = 0, parts = 0;
    require(picture->info.width > 0 && picture->info.height > 0);
    TLI_EACH(const tli_svg_command, command, &picture->commands) {
        tli_svg_action action = command->action;
        pushes += (action == TLI_SVG_DO_CLIP || action == TLI_SVG_DO_OPACITY) - (action == TLI_SVG_DO_POP);
        parts += (action == TLI_SVG_DO_BEGIN_PART) - (action == TLI_SVG_DO_END_PART);
        require(pushes >= 0 && parts >= 0 && tli_path_is_finite(&command->path));
        require(isfinite(command->style.stroke.width) && command->fill_gradient <= picture->gradients.count);
    }
    require(pushes == 0 && parts == 0);
}

static void read_file(tl_bytes contents) {
    tli_svg_picture picture = {0};
    if (tli_svg_read(&picture, contents, "it")) check_picture(&picture);
    else require(strstr(tl_last_error().message, "it, line ") && !picture.commands.count);
    tli_svg_picture_release(&picture);
}

static void read_between(const char *before, const uint8_t *bytes, size_t size, const char *after) {
    size_t start = strlen(before), total = start + size + strlen(after);
    char *text = malloc(total + 1);
    memcpy(text, before, start + 1);
    memcpy(text + start, bytes, size);
    memcpy(text + start + size, after, strlen(after) + 1);
    read_file((tl_bytes){text, total});
    free(text);
}

static void ignore(tl_log_level level, const char *message, void *user) {
    (void)level, (void)message, (void)user;
}

#define OPEN                                                                                             \
    "<svg viewBox='0 0 9 9'><marker id='m'><circle r='1'/></marker><linearGradient id='g'><stop/><stop " \
    "offset='1' stop-color='red'/></linearGradient><clipPath id='c'><path d='M0 0h5L3 4z'/></clipPath>"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// Chance seldom makes sound XML, so the bytes also stand in the places where Talus does the parsing.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    tl_set_log(ignore, NULL);
    read_file((tl_bytes){bytes, size});
    read_between(OPEN, bytes, size, "</svg>");
    read_between(OPEN "<path id='p' d='M1 1h4q2 2 0 4z' ", bytes, size, "/><use href='#p'/></svg>");
    read_between(OPEN "<g stroke='red' style='", bytes, size,
                 "'><path d='M1 1h4v4'/><text>a</text></g></svg>");
    read_between(OPEN "<style>", bytes, size,
                 "</style><g class='a'><rect id='r' width='2' height='3'/></g></svg>");
    return 0;
}
