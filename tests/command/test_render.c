// talus new and talus render, and the sound, subtitles, chapters and alpha of what they record.
#include "command/project.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SMALL "--size", "64x36"

TEST(it_explains_itself) {
    check_status(TALUS_RUN("--help"), 0, "talus preview FILE.c");
    check_status(TALUS_RUN("render", "--help"), 0, "--section NAME");
    check_status(TALUS_RUN("paint"), 2, "no job \"paint\"");
    check_status(TALUS_RUN("render"), 2, "name a C file");
    check_status(TALUS_RUN("preview", "none.c"), 2, "cannot read 'none.c'");
    check_status(TALUS_RUN("new", "novel"), 2, "talus new lesson");
    check_status(TALUS_RUN("render", write_lesson("typo.c", "tl_wiat(scene, TL_AT(0));")), 1, "tl_wiat");
}

TEST(new_projects_render_under_any_name_and_replace_nothing) {
    const char *folder = test_path("-a $(b); 'c' \"d\" é"),
               *source = test_path("-a $(b); 'c' \"d\" é/lesson.c"), *video = test_path("`x` -y.mp4");
    assert_ran(TALUS_RUN("new", "lesson", folder));
    test_result result = TALUS_RUN("render", source, "-o", video, SMALL, "--fps", "2");
    assert_ran(result);
    assert_null(strstr(result.output, "warning"));
    assert_string_equal(probe(video, "stream=nb_frames:chapter_tags=title"), "13\n2\nStart\nformula\n");
    check_status(TALUS_RUN("new", "game", folder), 1, "is not empty");

    assert_ran(TALUS_RUN("new", "game", test_path("game")));
    result = TALUS_RUN("render", test_path("game/main.c"), "-o", video, SMALL, "--frames", "6");
    assert_ran(result);
    assert_null(strstr(result.output, "warning"));
    assert_string_equal(probe(video, "stream=codec_name,duration"), "h264,0.100000\naac,0.100000\n");
}

static size_t first_above(heard sound, size_t from, int level) {
    while (from < sound.count && abs(sound.samples[from]) <= level) from++;
    return from;
}

// At 7 frames a second a tick is no whole number of samples.
TEST(sound_keeps_to_the_picture_for_ten_minutes) {
    write_sound("beep.wav", "cos(1000*2*PI*t)/2", 0.1);
    const char *source = write_lesson("long.c", "tl_play_sound(scene, \"beep.wav\", TL_AT(0.5));\n"
                                                "tl_play_sound(scene, \"beep.wav\", TL_AT(599.987));");
    const char *video = test_path("long.mp4");
    assert_ran(TALUS_RUN("render", source, "-o", video, "--size", "16x16", "--fps", "7", "--from", "0",
                         "--to", "601"));
    assert_string_equal(probe(video, "stream=duration"), "600.285714\n600.285708\n");
    heard sound = listen_to(video);
    assert_in_range(first_above(sound, 0, 0), 23999, 24001);
    assert_in_range(first_above(sound, 48000, 0), 599987 * 48 - 2, 599987 * 48 + 2);
    free(sound.samples);
}

TEST(each_codec_starts_a_sound_on_time) {
    write_sound("beep.wav", "cos(1000*2*PI*t)/2", 0.25);
    const char *source =
        write_lesson("beep.c", "tl_play_sound_with(scene, \"beep.wav\", &(tl_voice_desc){.loop = true}, "
                               "TL_AT(0.5, .duration = 1));");
    const char *const VIDEOS[] = {"a.mp4", "a.webm", "a.mov"};
    for (size_t i = 0; i < 3; i++) {
        assert_ran(TALUS_RUN("render", source, "-o", test_path(VIDEOS[i]), SMALL, "--fps", "10"));
        heard sound = listen_to(test_path(VIDEOS[i]));
        assert_in_range(first_above(sound, 0, 8000), 24000 - 48, 24000 + 48);
        assert_true(first_above(sound, 70000, 8000) < 70050 && first_above(sound, 72100, 500) == sound.count);
        free(sound.samples);
    }
}

TEST(parts_join_into_the_samples_of_the_whole) {
    write_sound("tone.wav", "sin(441*2*PI*t)/2", 3);
    const char *source = write_lesson(
        "parts.c", "tl_play_sound(scene, \"tone.wav\", TL_AT(0.1234));\n"
                   "tl_play_sound_with(scene, \"tone.wav\", &(tl_voice_desc){0.3f, .from = 1}, TL_AT(1.5));");
    assert_ran(TALUS_RUN("render", source, "-o", test_path("whole.mov"), SMALL, "--fps", "7"));
    const char *const TIMES[] = {"0", "0.1", "1.3", "2.2", "9"};
    for (int i = 0; i < 4; i++)
        assert_ran(TALUS_RUN("render", source, "-o",
                             test_path((char[]){(char)('0' + i), '.', 'm', 'p', '4', 0}), SMALL, "--fps", "7",
                             "--from", TIMES[i], "--to", TIMES[i + 1]));
    const char LIST[] = "file 0.mp4\nfile 1.mp4\nfile 2.mp4\nfile 3.mp4\n", *joined = test_path("joined.mov");
    assert_ran(TEST_RUN("ffmpeg", "-v", "error", "-f", "concat", "-i",
                        test_write_file("parts.txt", LIST, sizeof LIST - 1), "-c:v", "copy", "-c:a",
                        "pcm_s16le", joined));
    heard whole = listen_to(test_path("whole.mov")), parts = listen_to(joined);
    assert_int_equal(parts.count, whole.count);
    assert_memory_equal(parts.samples, whole.samples, whole.count * sizeof(int16_t));
    test_result times = TEST_RUN("ffprobe", "-v", "error", "-select_streams", "v", "-show_entries",
                                 "packet=pts_time", "-of", "csv=p=0", joined);
    assert_contains(times.output, "3.428"); // frame 24
    free(whole.samples);
    free(parts.samples);
}

TEST(a_bad_sound_is_named_before_anything_is_rendered) {
    const char *source = write_lesson("bad.c", "tl_play_sound(scene, \"voice.wav\", TL_AT(100));");
    check_status(TALUS_RUN("render", source, "-o", test_path("bad.mp4"), SMALL), 1,
                 "cannot read 'voice.wav'");
    test_write_file("voice.wav", "RIFF\1\0\0\0WAVEfmt ", 16);
    check_status(TALUS_RUN("render", source, "-o", test_path("bad.mp4"), SMALL), 1,
                 "'voice.wav' is cut short");
    assert_null(test_read_file(test_path("bad.mp4"), NULL));
}

static const char CAPTIONED[] =
    "tl_section(scene, \"two=2;#\", 2);\n"
    "tl_section(scene, \"one\", 0);\n"
    "tl_caption(scene, \"a <i> b\\r\\n\\r\\n1 --> 2\", TL_AT(1, .duration = 2));\n"
    "tl_wait(scene, TL_AT(3));";

static size_t count_lit(const char *path, int channel) {
    test_image image = test_image_load(path);
    size_t count = 0;
    for (size_t i = 0; i < (size_t)image.width * image.height; i++)
        count += image.pixels[4 * i + (size_t)channel] > 100;
    test_image_free(image);
    return count;
}

static const char *frame_at(const char *video, const char *decoder, const char *time) {
    const char *path = test_path("frame.png");
    assert_ran(TEST_RUN("ffmpeg", "-v", "error", "-y", "-c:v", decoder, "-i", video, "-ss", time, "-frames:v",
                        "1", "-pix_fmt", "rgba", path));
    return path;
}

TEST(captions_are_drawn_or_written_and_sections_are_chapters) {
    const char *source = write_lesson("words.c", CAPTIONED), *video = test_path("words.mp4");
    assert_ran(TALUS_RUN("render", source, "-o", video, "--size", "640x360", "--fps", "1"));
    assert_true(count_lit(frame_at(video, "h264", "1"), 0) > 50);
    assert_int_equal(count_lit(frame_at(video, "h264", "3"), 0), 0);
    assert_string_equal(probe(video, "chapter=start_time,end_time:chapter_tags=title"),
                        "0.000000,2.000000,one\n2.000000,4.000000,two=2;#\n");

    assert_ran(TALUS_RUN("render", source, "-o", video, "--size", "640x360", "--fps", "1", "--subtitles",
                         "--section", "two=2;#"));
    assert_int_equal(count_lit(frame_at(video, "h264", "0"), 0), 0);
    assert_non_null(strstr(probe(video, "stream=codec_name,nb_frames"), "h264,3\nmov_text"));
    char *subtitles = test_read_file(test_path("words.srt"), NULL);
    assert_string_equal(subtitles, "1\n00:00:00,000 --> 00:00:01,000\na <\u2060i> b\n1 --\u2060> 2\n\n");
    free(subtitles);

    assert_ran(TALUS_RUN("render", source, "-o", video, SMALL, "--fps", "5", "--section", "one"));
    assert_string_equal(probe(video, "format=duration"), "2.000000\n");
    check_status(TALUS_RUN("render", source, "-o", video, "--section", "three"), 2,
                 "there are \"one\", \"two=2;#\"");
    check_status(TALUS_RUN("render", write_lesson("none.c", "(void)scene;"), "-o", video, "--section", "one"),
                 2, "has no sections");
}

TEST(captions_that_overlap_share_a_subtitle) {
    const char *source = write_lesson(
        "both.c", "tl_caption(scene, \"a\", tl_between(0, 3));\ntl_caption(scene, \"b\", tl_between(0, 1));\n"
                  "tl_caption(scene, \"c\", tl_between(2, 4));");
    assert_ran(TALUS_RUN("render", source, "-o", test_path("both.mp4"), SMALL, "--fps", "1", "--subtitles"));
    char *subtitles = test_read_file(test_path("both.srt"), NULL);
    assert_string_equal(subtitles,
                        "1\n00:00:00,000 --> 00:00:01,000\na\nb\n\n2\n00:00:01,000 --> 00:00:02,000\na\n\n"
                        "3\n00:00:02,000 --> 00:00:03,000\na\nc\n\n4\n00:00:03,000 --> 00:00:04,000\nc\n\n");
    free(subtitles);
}

TEST(sections_between_frames_are_the_parts_of_the_whole) {
    write_sound("tone.wav", "sin(441*2*PI*t)/2", 0.716);
    const char *source = write_lesson(
        "two.c", "tl_section(scene, \"a\", 0);\ndouble t = tl_play_sound(scene, \"tone.wav\", TL_AT(0));\n"
                 "tl_section(scene, \"b\", t);\ntl_play_sound(scene, \"tone.wav\", TL_AT(t));");
    assert_ran(TALUS_RUN("render", source, "-o", test_path("whole.mov"), SMALL, "--fps", "10"));
    assert_ran(TALUS_RUN("render", source, "-o", test_path("a.mov"), SMALL, "--fps", "10", "--section", "a"));
    assert_ran(TALUS_RUN("render", source, "-o", test_path("b.mov"), SMALL, "--fps", "10", "--section", "b"));
    assert_string_equal(probe(test_path("a.mov"), "chapter_tags=title"), "a\n");
    heard whole = listen_to(test_path("whole.mov")), a = listen_to(test_path("a.mov")),
          b = listen_to(test_path("b.mov"));
    assert_int_equal(a.count + b.count, whole.count);
    assert_memory_equal(a.samples, whole.samples, a.count * sizeof(int16_t));
    assert_memory_equal(b.samples, whole.samples + a.count, b.count * sizeof(int16_t));
    free(whole.samples);
    free(a.samples);
    free(b.samples);
}

TEST(a_line_gets_a_draft_voice_until_it_is_recorded) {
    const char *source = write_lesson("say.c", "tl_say(scene, \"-w Add one!\", TL_AT(1));");
    assert_ran(TALUS_RUN("render", source, "-o", test_path("say.mov"), SMALL, "--fps", "10"));
    heard sound = listen_to(test_path("say.mov"));
    assert_in_range(first_above(sound, 0, 1000), 48000, 60000);
    free(sound.samples);
    write_sound("voice/w-add-one-5f66072d.wav", "0.5", 5);
    assert_ran(TALUS_RUN("render", source, "-o", test_path("say.mp4"), SMALL, "--fps", "1", "--subtitles"));
    char *subtitles = test_read_file(test_path("say.srt"), NULL);
    assert_string_equal(subtitles, "1\n00:00:01,000 --> 00:00:06,000\n-w Add one!\n\n");
    free(subtitles);
}

TEST(a_video_can_have_alpha) {
    const char *source = write_lesson(
        "glass.c", "tl_scene_set_background(scene, TL_BLUE);\n"
                   "tl_scene_add(scene, tl_rect, .width = 4, .height = 4, .fill = {1, 0.5f, 0, 0.5f});");
    const char *const VIDEOS[][2] = {{"glass.mov", "prores"}, {"glass.webm", "libvpx-vp9"}};
    for (int i = 0; i < 2; i++) {
        assert_ran(TALUS_RUN("render", source, "-o", test_path(VIDEOS[i][0]), SMALL, "--frames", "2",
                             "--transparent"));
        test_image frame = test_image_load(frame_at(test_path(VIDEOS[i][0]), VIDEOS[i][1], "0"));
        assert_pixel_near(frame, 32, 18, 0xFF800080, 4);
        assert_in_range(test_pixel(frame, 2, 2) & 0xFF, 0, 1);
        test_image_free(frame);
    }
    check_status(TALUS_RUN("render", source, "-o", test_path("glass.mp4"), "--transparent"), 2,
                 "use .mov, .webm or PNGs");
}

TEST_MAIN(CASE(it_explains_itself), CASE(new_projects_render_under_any_name_and_replace_nothing),
          CASE(sound_keeps_to_the_picture_for_ten_minutes), CASE(each_codec_starts_a_sound_on_time),
          CASE(parts_join_into_the_samples_of_the_whole),
          CASE(a_bad_sound_is_named_before_anything_is_rendered),
          CASE(captions_are_drawn_or_written_and_sections_are_chapters),
          CASE(captions_that_overlap_share_a_subtitle),
          CASE(sections_between_frames_are_the_parts_of_the_whole),
          CASE(a_line_gets_a_draft_voice_until_it_is_recorded), CASE(a_video_can_have_alpha))
