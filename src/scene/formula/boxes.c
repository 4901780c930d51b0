// Commands that make room, or treat their argument as a box: spaces, phantoms, frames, strikes and rules.
#include "scene/formula/parser.h"

// `value` is in mu. With `option` it does not shrink in scripts.
static void parse_space(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    float mu = (float)(int32_t)call->command->value;
    tli_tex_add(parser, list, TLI_TEX_SPACE, call)->width =
        call->command->option ? (tli_tex_length){.em = mu / 18} : (tli_tex_length){.mu = mu};
}

static void parse_kern(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_node *space = tli_tex_add(parser, list, TLI_TEX_SPACE, call);
    tli_tex_accept(&parser->input, '*');
    space->width = tli_tex_read_length(parser, call);
}

// The `value` of the commands below.
enum { MATH = 0, TEXT = 1, CENTER = 2, LEFTWARD = 4, DOWNWARD = 8 };

// A box of text has the size of text, even in a script.
static tli_tex_node *parse_content(tli_tex_parser *parser, const tli_tex_token *call) {
    if (!(call->command->value & TEXT)) return tli_tex_parse_argument(parser, call);
    tli_tex_node *group = tli_tex_new(parser, TLI_TEX_GROUP, call);
    group->level = TLI_TEX_TEXT;
    group->body = tli_tex_parse_argument_in(parser, tli_tex_text_scope(parser->scope), call).first;
    return group;
}

static tli_tex_node *add_box(tli_tex_parser *parser, tli_tex_list *list, tli_tex_kind kind,
                             const tli_tex_token *call) {
    tli_tex_node *box = tli_tex_add(parser, list, kind, call);
    uint32_t value = call->command->value;
    box->options = call->command->option;
    box->align = value & LEFTWARD ? 1 : value & CENTER ? 0.5f : 0;
    return box;
}

static void parse_adjusted(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_node *box = add_box(parser, list, TLI_TEX_ADJUSTED, call);
    box->body = parse_content(parser, call);
}

static void parse_hbox(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_node *box = add_box(parser, list, TLI_TEX_ADJUSTED, call);
    if (tli_tex_accept_keyword(&parser->input, "to")) {
        box->width = tli_tex_read_length(parser, call);
        box->options |= TLI_TEX_OWN_WIDTH;
    }
    box->body = parse_content(parser, call);
}

static void parse_makebox(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_node *box = add_box(parser, list, TLI_TEX_ADJUSTED, call);
    if (tli_tex_read_optional_length(parser, call, &box->width)) box->options |= TLI_TEX_OWN_WIDTH;
    tli_tex_word side = tli_tex_read_optional_word(parser);
    box->align = side.text[0] == 'l' ? 0 : side.text[0] == 'r' ? 1 : 0.5f;
    box->body = parse_content(parser, call);
}

static void parse_smash(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_node *box = add_box(parser, list, TLI_TEX_ADJUSTED, call);
    tli_tex_word sides = tli_tex_read_optional_word(parser);
    if (strcmp(sides.text, "b") != 0) box->options |= TLI_TEX_NO_HEIGHT;
    if (strcmp(sides.text, "t") != 0) box->options |= TLI_TEX_NO_DEPTH;
    box->body = parse_content(parser, call);
}

static void parse_raise(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_node *box = add_box(parser, list, TLI_TEX_ADJUSTED, call);
    tli_tex_length shift = tli_tex_read_length(parser, call), extent;
    box->shift = call->command->value & DOWNWARD ? (tli_tex_length){-shift.em, -shift.mu} : shift;
    // \raisebox may give a height and a depth, which people do to hide them.
    if (tli_tex_read_optional_length(parser, call, &extent) && extent.em == 0)
        box->options |= TLI_TEX_NO_HEIGHT;
    if (tli_tex_read_optional_length(parser, call, &extent) && extent.em == 0)
        box->options |= TLI_TEX_NO_DEPTH;
    box->body = parse_content(parser, call);
}

static void parse_frame(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_node *frame = add_box(parser, list, TLI_TEX_FRAME, call);
    frame->body = parse_content(parser, call);
}

static void parse_colorbox(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_node *frame = add_box(parser, list, TLI_TEX_FRAME, call);
    if (frame->options & TLI_TEX_OUTLINED) frame->color = tli_tex_read_color(parser, call);
    frame->background = tli_tex_read_color(parser, call);
    frame->body = parse_content(parser, call);
}

static void parse_strike(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_node *strike = add_box(parser, list, TLI_TEX_STRIKE, call);
    strike->body = parse_content(parser, call);
}

static void parse_rule(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_node *rule = tli_tex_add(parser, list, TLI_TEX_RULE, call);
    tli_tex_read_optional_length(parser, call, &rule->shift);
    rule->width = tli_tex_read_length(parser, call);
    rule->height = tli_tex_read_length(parser, call);
}

// What is left out is as in a strut.
static void parse_vrule(tli_tex_parser *parser, tli_tex_list *list, const tli_tex_token *call) {
    tli_tex_length width = {.em = 0.04f}, height = {.em = 0.84f}, depth = {.em = 0.36f};
    for (;;) {
        if (tli_tex_accept_keyword(&parser->input, "width")) width = tli_tex_read_length(parser, call);
        else if (tli_tex_accept_keyword(&parser->input, "height")) height = tli_tex_read_length(parser, call);
        else if (tli_tex_accept_keyword(&parser->input, "depth")) depth = tli_tex_read_length(parser, call);
        else break;
    }
    tli_tex_node *rule = tli_tex_add(parser, list, TLI_TEX_RULE, call);
    rule->width = width;
    rule->height = (tli_tex_length){height.em + depth.em, height.mu + depth.mu};
    rule->shift = (tli_tex_length){-depth.em, -depth.mu};
}

#define MU(name, mu) TLI_TEX_COMMAND(name, parse_space, (uint32_t)(mu), false)
#define FIXED(name, mu) TLI_TEX_COMMAND(name, parse_space, (uint32_t)(mu), true)
#define KERN(name) TLI_TEX_COMMAND(name, parse_kern, 0, 0)
#define ADJUSTED(name, how, options) TLI_TEX_COMMAND(name, parse_adjusted, how, options)
#define LAP(name, how) ADJUSTED(name, how, TLI_TEX_OWN_WIDTH)
#define STRIKE(name, options) TLI_TEX_COMMAND(name, parse_strike, MATH, options)

// clang-format off
const tli_tex_command tli_tex_boxes[] = {
    MU(",", 3), MU(":", 4), MU(">", 4), MU(";", 5), MU("!", -3), MU("thinspace", 3), MU("medspace", 4),
    MU("thickspace", 5), MU("negthinspace", -3), MU("negmedspace", -4), MU("negthickspace", -5),
    FIXED(" ", 6), FIXED("space", 6), FIXED("nobreakspace", 6), FIXED("enspace", 9), FIXED("enskip", 9),
    FIXED("quad", 18), FIXED("qquad", 36),
    KERN("kern"), KERN("mkern"), KERN("hskip"), KERN("mskip"), KERN("hspace"), KERN("mspace"), KERN("hglue"),

    ADJUSTED("phantom", MATH, TLI_TEX_HIDDEN), ADJUSTED("vphantom", MATH, TLI_TEX_HIDDEN | TLI_TEX_OWN_WIDTH),
    ADJUSTED("hphantom", MATH, TLI_TEX_HIDDEN | TLI_TEX_NO_HEIGHT | TLI_TEX_NO_DEPTH),
    ADJUSTED("vcenter", MATH, TLI_TEX_ON_AXIS), ADJUSTED("reflectbox", TEXT, TLI_TEX_MIRRORED),
    ADJUSTED("mathreflectbox", MATH, TLI_TEX_MIRRORED), ADJUSTED("mbox", TEXT, 0),
    LAP("mathrlap", MATH), LAP("mathclap", CENTER), LAP("mathllap", LEFTWARD),
    LAP("rlap", TEXT), LAP("clap", TEXT | CENTER), LAP("llap", TEXT | LEFTWARD),
    TLI_TEX_COMMAND("hbox", parse_hbox, TEXT, 0), TLI_TEX_COMMAND("vbox", parse_adjusted, TEXT, 0),
    TLI_TEX_COMMAND("makebox", parse_makebox, TEXT, 0), TLI_TEX_COMMAND("smash", parse_smash, MATH, 0),
    TLI_TEX_COMMAND("raisebox", parse_raise, TEXT, 0), TLI_TEX_COMMAND("raise", parse_raise, MATH, 0),
    TLI_TEX_COMMAND("lower", parse_raise, DOWNWARD, 0),

    TLI_TEX_COMMAND("fbox", parse_frame, TEXT, TLI_TEX_OUTLINED),
    TLI_TEX_COMMAND("framebox", parse_frame, TEXT, TLI_TEX_OUTLINED),
    TLI_TEX_COMMAND("textcircled", parse_frame, TEXT, TLI_TEX_OUTLINED | TLI_TEX_ROUND),
    TLI_TEX_COMMAND("colorbox", parse_colorbox, TEXT, 0),
    TLI_TEX_COMMAND("fcolorbox", parse_colorbox, TEXT, TLI_TEX_OUTLINED),
    STRIKE("cancel", TLI_TEX_RISING), STRIKE("bcancel", TLI_TEX_FALLING),
    STRIKE("xcancel", TLI_TEX_RISING | TLI_TEX_FALLING), STRIKE("sout", TLI_TEX_LEVEL),
    STRIKE("slashed", TLI_TEX_SLASHED), STRIKE("centernot", TLI_TEX_SLASHED),
    TLI_TEX_COMMAND("rule", parse_rule, 0, 0), TLI_TEX_COMMAND("vrule", parse_vrule, 0, 0),
    {0},
};
// clang-format on
