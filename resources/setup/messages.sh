# shellcheck shell=bash
# Both write to standard error.

say() {
    printf '==> %s\n' "$*" >&2
}

die() {
    printf '%s: %s\n' "${program:-${0##*/}}" "$*" >&2
    exit 2
}
