# One header as Markdown: its opening comment as prose, then its public declarations.

function occurrences(text, pattern) { return gsub(pattern, "", text) }

# Prints a declaration with the comment above it, unless it is plumbing.
function emit(text, name) {
    if (name !~ /^(tl__|TL__|TL_API$|TL_BEGIN_DECLS|TL_END_DECLS)/) {
        printf "%s%s%s\n", (printed && (gap || comment != "") ? "\n" : ""), comment, text
        printed = 1
        gap = 0
    }
    comment = ""
}

function first_name(text) { return match(text, /(tl|TL)_[A-Za-z0-9_]+/) ? substr(text, RSTART, RLENGTH) : "" }

!opened && /^\/\/\// { sub(/^\/\/\/ ?/, ""); print; next }
!opened { opened = 1; print "\n```h" }

/^#if defined\(__clang_analyzer__\)/, /^#endif/ { next }
continued { continued = /\\$/; next }
/^#define/ {
    continued = /\\$/
    is_constant = $2 !~ /\(/ && !continued
    if (!is_constant) { match($0, /^#define [A-Za-z0-9_]+(\([^)]*\))?/); $0 = substr($0, 1, RLENGTH) }
    emit($0, first_name($0))
    next
}
item == "" && /^\/\/\// { comment = comment $0 "\n"; next }
item == "" && /^$/ { if (comment != "") emit("", ""); gap = 1; next }
item == "" && /^(#|\/\/|TL_(BEGIN|END)_DECLS)/ { next }
{
    code = $0
    sub(/ *\/\/.*/, "", code)
    depth += occurrences(code, "[{]") - occurrences(code, "[}]")
    is_private_field = item != "" && depth > 0 && code ~ /tl__/
    if (is_private_field) sub(/(\n *\/\/\/[^\n]*)+$/, "", item)
    else item = item (item == "" ? "" : "\n") $0
    if (depth > 0 || code !~ /[;}]$/) next

    sub(/^TL_API /, "", item)
    gsub(/ TL__PRINTF\([^)]*\)/, "", item)
    if (sub(/^(TL__UNUSED )?static (inline|TL__INLINE) /, "", item)) item = substr(item, 1, index(item, "{") - 2) ";"
    is_plumbing = item ~ /^(TL__|TL_TYPE|TL_OPAQUE_TYPE)/ || item ~ /[ *]tl__[A-Za-z_0-9]+(\(|;$)/
    emit(item, is_plumbing ? "tl__" : "")
    item = ""
}
END { print "```" }
