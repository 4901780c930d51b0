#include "command/command.h"

static const char HELP[] =
    "usage: talus new lesson|game [FOLDER]\n"
    "       talus preview FILE.c... [OPTIONS]\n"
    "       talus render FILE.c... [-o FILE] [OPTIONS]\n"
    "       talus web FILE.c... [-o FOLDER]\n"
    "\n"
    "  new       starts a project in a new folder\n"
    "  preview   plays a lesson in a window, and shows each save at the same time\n"
    "  render    records it: .mp4 (the default), .webm, .mov, .gif, a %05d.png pattern, or a .png of the "
    "end\n"
    "  web       makes a folder, `site` unless named, that plays it in a browser\n"
    "\n"
    "  --size WxH, --fps N    the picture (1280x720, 60)\n"
    "  --from S, --to S       a part of the time\n"
    "  --section NAME         one section\n"
    "  --subtitles            captions as a track and an SRT file, and not in the picture\n"
    "  --transparent          no background, for .mov, .webm and PNGs\n"
    "  --quality N            from 1 to 100 (75)\n"
    "  -I, -D, -L, -l         go to the compiler, which is cc, or the program that CC names\n"
    "\n"
    "Any other option goes to the program. It runs in the folder of its first source.\n";

static bool is_help(const char *word) { return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0; }

// `job` is "render", "web", "preview", or the "window" that a preview runs.
static int run_job(const char *job, int count, char **words) {
    bool is_window = strcmp(job, "window") == 0;
    int own = is_window ? 2 : 0, code = TLI_EXIT_MISUSED;
    tli_request request = {0};
    if (tli_request_read(&request, count - own, words + own)) {
        if (is_window) code = tli_show_window(&request, words[0], words[1]);
        else if (strcmp(job, "render") == 0) code = tli_render(&request);
        else if (strcmp(job, "web") == 0) code = tli_make_page(&request);
        else if (*request.output.text)
            tl_fail(TL_ERROR_USAGE, "a preview writes no file; `talus render` does");
        else code = tli_preview(count, words);
    }
    tli_request_free(&request);
    return code;
}

int main(int argc, char **argv) {
    const char *job = argc > 1 ? argv[1] : "";
    bool wants_help = strcmp(job, "help") == 0;
    for (int i = 1; i < argc; i++) wants_help |= is_help(argv[i]);
    if (wants_help || argc < 2) {
        (void)fputs(HELP, wants_help ? stdout : stderr);
        return wants_help ? 0 : TLI_EXIT_MISUSED;
    }
    if (strcmp(job, "--version") == 0) return printf("talus %s\n", tl_version()) < 0;
    if (strcmp(job, "new") == 0) return tli_new(argc - 2, argv + 2);
    if (strcmp(job, "render") == 0 || strcmp(job, "web") == 0 || strcmp(job, "preview") == 0 ||
        (strcmp(job, "window") == 0 && argc > 4))
        return run_job(job, argc - 2, argv + 2);
    tl_fail(TL_ERROR_USAGE, "there is no job \"%s\"; give new, preview, render or web, or --help", job);
    return TLI_EXIT_MISUSED;
}
