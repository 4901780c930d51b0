// --trace
#include "support/test.h"

#include "base/thread.h"

#include <stdlib.h>
#include <string.h>

TL_TAG(Job);
TL_QUERY(Jobs, with(Job));

TL_SYSTEM(work, each(Jobs, job)) { tli_sleep(0.005); }
TL_SYSTEM(rest) { tli_sleep(0.02); }

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

TEST(each_system_is_timed_on_its_thread) {
    tl_app *app = tl_app_new(
        &(tl_app_desc){.headless = true, .frames = 3, .threads = 2, .trace = test_path("trace.json")});
    tl_spawn_batch(app, NULL, 16, TL_COLUMN(Job, NULL));
    tl_add_system(app, TL_UPDATE, work, .parallel = true);
    tl_add_system(app, TL_POST_UPDATE, rest);
    assert_int_equal(tl_app_run(app), 0);
    char *text = test_read_file(test_path("trace.json"), NULL);
    assert_int_equal(count_of(text, "\"name\":\"work\""), 3 * 16);
    assert_int_equal(count_of(text, "\"name\":\"TL_UPDATE\""), 3);
    assert_contains(text, "\"worker 1\"");
    const char *line = strstr(text, "\"name\":\"rest\"");
    assert_non_null(line);
    while (*line != '\n') line--;
    assert_true(strtod(strstr(line, "\"dur\":") + 6, NULL) > 15000);
    assert_string_equal(text + strlen(text) - 3, "}]\n");
    free(text);
}

TEST(a_file_that_cannot_be_written_keeps_the_app_from_starting) {
    assert_int_equal(tl_app_run(tl_app_new(&(tl_app_desc){.trace = test_path("none/trace.json")})), 1);
    assert_error(TL_ERROR_IO, "trace.json");
    assert_int_equal(tl_app_run(tl_app_new(&(tl_app_desc){.replay = "run.txt"})), 2);
    assert_error(TL_ERROR_USAGE, "graphics plugin");
}

TEST_MAIN(CASE(each_system_is_timed_on_its_thread),
          CASE(a_file_that_cannot_be_written_keeps_the_app_from_starting))
