#include "app/own_flags.h"

#include "base/text.h"

#include <talus/error.h>

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

bool tli_word_names_flag(const char *word, const char *name) {
    size_t length = strcspn(word, "=");
    return strlen(name) == length && strncmp(name, word, length) == 0;
}

const tl_flag *tli_own_flag_find(const tl_flag *flags, const char *word) {
    for (const tl_flag *flag = flags; flag && flag->name; flag++)
        if (tli_word_names_flag(word, flag->name)) return flag;
    return NULL;
}

static bool is_flag_name(const char *name) {
    size_t dashes = strspn(name, "-");
    return dashes && isalpha((unsigned char)name[dashes]) && !strpbrk(name, "= ");
}

bool tli_own_flags_check(const tl_flag *flags) {
    for (const tl_flag *flag = flags; flag && flag->name; flag++) {
        if (!is_flag_name(flag->name))
            return tl_fail(TL_ERROR_ARGUMENT, "\"%s\" cannot name a flag; write it as \"--level\"",
                           flag->name);
        if (!!flag->on + !!flag->integer + !!flag->number + !!flag->text != 1)
            return tl_fail(TL_ERROR_ARGUMENT, "the flag %s needs one of .on, .integer, .number and .text",
                           flag->name);
        if (tli_own_flag_find(flags, flag->name) != flag)
            return tl_fail(TL_ERROR_CONFLICT, "the flag %s is listed twice", flag->name);
    }
    return true;
}

const char *tli_own_flag_value(const tl_flag *flag) {
    if (flag->on) return "";
    if (flag->integer) return "N";
    return flag->number ? "X" : "TEXT";
}

void tli_own_flag_print_default(const tl_flag *flag) {
    if (flag->integer) printf(" (%d)", *flag->integer);
    else if (flag->number) printf(" (%g)", *flag->number);
    else if (flag->text && *flag->text) printf(" (%s)", *flag->text);
}

bool tli_own_flag_set(const tl_flag *flag, const char *value) {
    double number = 0;
    bool is_number = tli_read_number(value, &number);
    if (flag->number && !is_number)
        return tl_fail(TL_ERROR_USAGE, "%s takes a number, such as 2.5, not \"%s\"", flag->name, value);
    if (flag->integer && !(is_number && number == floor(number) && number >= INT_MIN && number <= INT_MAX))
        return tl_fail(TL_ERROR_USAGE, "%s takes a whole number from %d to %d, not \"%s\"", flag->name,
                       INT_MIN, INT_MAX, value);

    if (flag->on) *flag->on = true;
    else if (flag->integer) *flag->integer = (int)number;
    else if (flag->number) *flag->number = number;
    else *flag->text = value;
    return true;
}
