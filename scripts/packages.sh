# shellcheck shell=bash
# How the set-up scripts install things. Sourced, not run.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
deps=${TALUS_DEPS:-$root/.deps}

say() { printf 'setup: %s\n' "$*" >&2; }
die() { say "$*"; exit 1; }

# apt_install PACKAGE... installs those that are missing.
apt_install() {
    if ! command -v apt-get >/dev/null; then
        say "this system has no apt; install its equivalents of: $*"
        return
    fi
    local package missing=() as_root=()
    for package; do
        dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "installing with apt: ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

# Prints the path of micromamba, mamba or conda, and fails if there is none.
conda_client() { command -v micromamba || command -v mamba || command -v conda; }

# conda_install NAME SPEC... makes $deps/NAME from conda-forge, unless it is there and whole.
conda_install() {
    local prefix=$deps/$1
    shift
    [[ -e $prefix/.complete ]] && return
    say "installing from conda-forge into $prefix: $*"
    rm -rf "$prefix"
    "$(conda_client)" create -q -y -p "$prefix" --override-channels -c conda-forge "$@" >/dev/null || return
    touch "$prefix/.complete"
}
