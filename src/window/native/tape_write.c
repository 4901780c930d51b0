#include "window/native/tape.h"

// With the digits that bring it back exactly, and a point whatever the locale.
static void put_number(FILE *file, double number, int digits) {
    char text[40];
    (void)snprintf(text, sizeof text, " %.*g", digits, number);
    for (char *at = text; *at; at++)
        if (*at == ',') *at = '.';
    (void)fputs(text, file);
}

static void put_text(FILE *file, const char *text) {
    (void)fputs(" \"", file);
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte < ' ' || byte == '"' || byte == '\\') (void)fprintf(file, "\\%02X", byte);
        else (void)fputc(byte, file);
    }
    (void)fputc('"', file);
}

static void put_event(FILE *file, tl_input_event event) {
    const tli_event_form *form = &tli_event_forms[event.kind];
    (void)fputs(form->name, file);
    for (const char *letter = form->values; *letter; letter++) {
        if (*letter == 'x' || *letter == 'y') put_number(file, *letter == 'x' ? event.x : event.y, 9);
        else if (*letter == 't') put_text(file, event.text);
        else if (*letter == 'g') (void)fprintf(file, " %d", event.gamepad);
        else
            (void)fprintf(file, " %s",
                          tli_names_for(*letter)[*letter == 'k' ? (int)event.key : event.control]);
    }
    (void)fputc('\n', file);
}

static void put_window(FILE *file, tli_tape_window window) {
    (void)fprintf(file, " %u %u", window.width, window.height);
    put_number(file, window.scale, 9);
    (void)fputc('\n', file);
}

void tli_tape_write_start(FILE *file, uint32_t fps, tli_tape_window window, bool is_inspected) {
    (void)fprintf(file, "talus-input %d\nstart %u", TLI_TAPE_VERSION, fps);
    put_window(file, window);
    if (is_inspected) (void)fputs("inspect\n", file);
}

void tli_tape_write_tick(FILE *file, const tl_input *input, tli_tape_window before, tli_tape_window now,
                         double delta) {
    if (now.width != before.width || now.height != before.height || now.scale != before.scale) {
        (void)fputs("window", file);
        put_window(file, now);
    }
    if (now.close_requested) (void)fputs("close\n", file);
    for (size_t i = 0; i < tl_input_event_count(input); i++) put_event(file, tl_input_event_at(input, i));
    (void)fputs("tick", file);
    put_number(file, delta, 17);
    (void)fputc('\n', file);
}

void tli_tape_write_end(FILE *file) { (void)fputs("end\n", file); }
