// The commands that are macros, made of other commands.
#include "scene/formula/vocabulary.h"

#define MACRO(name, expansion) \
    { name, NULL, 0, 0, expansion }

// clang-format off
const tli_tex_command tli_tex_shorthands[] = {
    // Dots
    MACRO("ldots", "\\mathinner{\\ldotp\\ldotp\\ldotp}"),
    MACRO("cdots", "\\mathinner{\\cdotp\\cdotp\\cdotp}"),
    MACRO("vdots", "{\\raise.08em{⋮}\\rule{0em}{1.4em}}"),
    MACRO("ddots", "\\mathinner{\\mkern1mu\\raise.7em{.}\\rule{0em}{1.4em}\\mkern2mu"
                   "\\raise.4em{.}\\mkern2mu\\raise.1em{.}\\mkern1mu}"),
    MACRO("iddots", "\\mathinner{\\mathreflectbox{\\ddots}}"),
    MACRO("mathellipsis", "\\ldots"),
    MACRO("dotsc", "\\ldots"),
    MACRO("dotso", "\\ldots"),
    MACRO("dotsb", "\\cdots"),
    MACRO("dotsm", "\\cdots"),
    MACRO("dotsi", "\\!\\cdots"),
    MACRO("hdots", "\\ldots"),
    MACRO("dotfill", "\\ldots"),

    // Operators
    MACRO("limsup", "\\operatorname*{lim\\,sup}"),
    MACRO("liminf", "\\operatorname*{lim\\,inf}"),
    MACRO("argmax", "\\operatorname*{arg\\,max}"),
    MACRO("argmin", "\\operatorname*{arg\\,min}"),
    MACRO("injlim", "\\operatorname*{inj\\,lim}"),
    MACRO("projlim", "\\operatorname*{proj\\,lim}"),
    MACRO("varlimsup", "\\operatorname*{\\overline{lim}}"),
    MACRO("varliminf", "\\operatorname*{\\underline{lim}}"),
    MACRO("varinjlim", "\\operatorname*{\\underrightarrow{lim}}"),
    MACRO("varprojlim", "\\operatorname*{\\underleftarrow{lim}}"),
    MACRO("smallint", "\\mathop{\\textstyle\\int}\\nolimits"),
    MACRO("idotsint", "\\int\\!\\cdots\\!\\int"),
    MACRO("bmod", "\\mathbin{\\mkern1mu\\mathrm{mod}\\mkern1mu}"),
    MACRO("pod", "\\mathchoice{\\mkern18mu}{\\mkern8mu}{\\mkern8mu}{\\mkern8mu}(#1)"),
    MACRO("pmod", "\\pod{\\mathrm{mod}\\mkern6mu#1}"),
    MACRO("mod", "\\mathchoice{\\mkern18mu}{\\mkern12mu}{\\mkern12mu}{\\mkern12mu}\\mathrm{mod}\\,\\,#1"),
    MACRO("sideset", "\\mathop{{\\vphantom{#3}}#1{#3}#2}"),
    MACRO("prescript", "{}^{#1}_{#2}#3"),

    // Relations
    MACRO("not", "\\mathrel{\\mathrlap{\\mkern2.5mu/}}"),
    MACRO("iff", "\\;\\Longleftrightarrow\\;"),
    MACRO("implies", "\\;\\Longrightarrow\\;"),
    MACRO("impliedby", "\\;\\Longleftarrow\\;"),
    MACRO("colon", "\\mathpunct{:}"),
    MACRO("joinrel", "\\mathrel{\\mkern-3mu}"),
    MACRO("relbar", "\\mathrel{-}"),
    MACRO("Relbar", "="),
    MACRO("coloneq", "\\mathrel{\\ratio\\mkern-1.2mu{-}}"),
    MACRO("Coloneq", "\\mathrel{\\dblcolon\\mkern-1.2mu{-}}"),
    MACRO("Coloneqq", "\\mathrel{\\dblcolon\\mkern-1.2mu=}"),
    MACRO("Eqqcolon", "\\mathrel{=\\mkern-1.2mu\\dblcolon}"),
    MACRO("Eqcolon", "\\mathrel{{-}\\mkern-1.2mu\\dblcolon}"),
    MACRO("colonapprox", "\\mathrel{\\ratio\\mkern-1.2mu\\approx}"),
    MACRO("Colonapprox", "\\mathrel{\\dblcolon\\mkern-1.2mu\\approx}"),
    MACRO("colonsim", "\\mathrel{\\ratio\\mkern-1.2mu\\sim}"),
    MACRO("Colonsim", "\\mathrel{\\dblcolon\\mkern-1.2mu\\sim}"),
    MACRO("approxcolon", "\\mathrel{\\approx\\mkern-1.2mu\\ratio}"),
    MACRO("simcolon", "\\mathrel{\\sim\\mkern-1.2mu\\ratio}"),
    MACRO("subseteqq", "\\underrelation\\subset="),
    MACRO("supseteqq", "\\underrelation\\supset="),
    MACRO("precapprox", "\\underrelation\\prec\\approx"),
    MACRO("succapprox", "\\underrelation\\succ\\approx"),
    MACRO("precneqq", "\\underrelation\\prec\\ne"),
    MACRO("succneqq", "\\underrelation\\succ\\ne"),
    MACRO("precnapprox", "\\underrelation\\prec\\napprox"),
    MACRO("succnapprox", "\\underrelation\\succ\\napprox"),
    MACRO("nleqq", "\\mathrel{\\centernot\\leqq}"),
    MACRO("ngeqq", "\\mathrel{\\centernot\\geqq}"),
    MACRO("nsubseteqq", "\\mathrel{\\centernot\\subseteqq}"),
    MACRO("nsupseteqq", "\\mathrel{\\centernot\\supseteqq}"),
    MACRO("underrelation", "\\mathrel{\\mathrlap{\\raise3.5mu{#1}}\\lower6.5mu{#2}}"),
    MACRO("doublebarwedge", "\\mathbin{\\overline\\barwedge}"),

    // Dirac's brackets, and sets
    MACRO("bra", "\\mathinner{\\langle#1|}"),
    MACRO("ket", "\\mathinner{|#1\\rangle}"),
    MACRO("braket", "\\mathinner{\\langle#1\\rangle}"),
    MACRO("Bra", "\\left\\langle#1\\right|"),
    MACRO("Ket", "\\left|#1\\right\\rangle"),
    MACRO("Braket", "\\left\\langle#1\\right\\rangle"),
    MACRO("set", "\\{\\,#1\\,\\}"),
    MACRO("Set", "\\left\\{\\:#1\\:\\right\\}"),
    MACRO("lBrace", "\\mathopen{\\{\\mkern-4.5mu|}"),
    MACRO("rBrace", "\\mathclose{|\\mkern-4.5mu\\}}"),

    // Boxes
    MACRO("boxed", "\\fbox{$\\displaystyle#1$}"),
    MACRO("cfrac", "\\dfrac{\\strut#1}{\\strut#2}"),
    MACRO("nicefrac", "{{}^{#1}\\!/\\!_{#2}}"),
    MACRO("sfrac", "\\nicefrac{#1}{#2}"),
    MACRO("cancelto", "\\cancel{#2}^{\\,#1}"),
    MACRO("strut", "\\rule[-.36em]{0em}{1.2em}"),
    MACRO("mathstrut", "\\vphantom("),
    MACRO("null", "{}"),
    MACRO("vline", "\\vrule"),
    MACRO("lefteqn", "\\mathrlap{\\displaystyle#1}"),
    MACRO("mathpalette", "\\mathchoice{#1\\displaystyle{#2}}{#1\\textstyle{#2}}{#1\\scriptstyle{#2}}{#1"
                         "\\scriptscriptstyle{#2}}"),
    MACRO("textsuperscript", "\\ensuremath{{}^{\\text{#1}}}"),
    MACRO("textsubscript", "\\ensuremath{{}_{\\text{#1}}}"),
    MACRO("circledS", "\\textcircled{\\scriptsize S}"),
    MACRO("Overrightarrow", "\\overset{\\Longrightarrow}{#1}"),

    // Room between rows
    MACRO("smallskip", "\\vspace{3pt}"),
    MACRO("medskip", "\\vspace{6pt}"),
    MACRO("bigskip", "\\vspace{12pt}"),

    // Older spellings
    MACRO("skew", "#2{#3}"),
    MACRO("parbox", "\\vcenter{\\hbox to#1{#2}}"),
    MACRO("openone", "\\mathbb1"),
    MACRO("lambdabar", "{\\mathrlap{\\raise.1ex{\\bar{\\phantom x}}}\\lambda}"),
    MACRO("rightarrowfill", "\\longrightarrow"),
    MACRO("leftarrowfill", "\\longleftarrow"),
    MACRO("Hat", "\\hat{#1}"),
    MACRO("Bar", "\\bar{#1}"),
    MACRO("Tilde", "\\tilde{#1}"),
    MACRO("Vec", "\\vec{#1}"),
    MACRO("Dot", "\\dot{#1}"),
    MACRO("Ddot", "\\ddot{#1}"),
    MACRO("Check", "\\check{#1}"),
    MACRO("Breve", "\\breve{#1}"),

    // What a formula on its own cannot follow
    MACRO("ref", "\\text{#1}"),
    MACRO("eqref", "\\text{(#1)}"),
    MACRO("cite", "\\text{[#1]}"),
    MACRO("href", "#2"),
    MACRO("url", "\\texttt{#1}"),

    // Logos
    MACRO("TeX", "\\textrm{T\\kern-.1667em\\lower.5ex\\text{E}\\kern-.125emX}"),
    MACRO("LaTeX", "\\textrm{L\\kern-.36em\\raise.2em\\text{\\scriptsize A}\\kern-.15em}\\TeX"),
    {0},
};
// clang-format on
