# shellcheck shell=bash
# How the set-up scripts install things. Sourced, not run. They keep to bash 3.2, which is what macOS has.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
deps=${TALUS_DEPS:-$root/.deps}

say() { printf 'setup: %s\n' "$*" >&2; }
die() { say "$*"; exit 1; }
has() { command -v "$1" >/dev/null; }

case $(uname -s) in
Darwin) system=macos ;;
MINGW* | MSYS*) system=windows ;;
*) system=linux ;;
esac

# least NAME prints the oldest version of a dependency that will do.
least() { sed -n "s/^set(talus_least_$1 \(.*\))/\1/p" "$root/cmake/versions.cmake"; }

# is_recent NAME VERSION
is_recent() {
    local least
    least=$(least "$1")
    [[ $2 == [0-9]* && $(printf '%s\n' "$least" "$2" | sort -t. -k1,1n -k2,2n -k3,3n | sed -n 1p) == "$least" ]]
}

# Each of these three installs those of its arguments that are missing.
apt_install() {
    if ! has apt-get; then
        say "this system has no apt; install its equivalents of: $*"
        return
    fi
    local package missing=() as_root=(env)
    for package; do
        dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "installing with apt: ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo env)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

brew_install() {
    if ! has brew; then
        say "this Mac has no Homebrew; get it from https://brew.sh, or install by other means: $*"
        return
    fi
    local package installed missing=()
    installed=$(brew list --formula && brew list --cask)
    for package; do
        grep -qxF "$package" <<<"$installed" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "installing with Homebrew: ${missing[*]}"
    brew install "${missing[@]}"
}

pacman_install() {
    [[ -n ${MINGW_PACKAGE_PREFIX:-} ]] || die "on Windows, run this in MSYS2's UCRT64 shell"
    local package missing=()
    for package; do
        if [[ $package == msys/* ]]; then package=${package#msys/}; else package=$MINGW_PACKAGE_PREFIX-$package; fi
        pacman --deptest "$package" >/dev/null || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "installing with pacman: ${missing[*]}"
    pacman --sync --needed --noconfirm "${missing[@]}"
}

# install_packages JOB... installs what packages.txt lists for those jobs.
install_packages() {
    local column=2 install=apt_install package packages=()
    case $system in
    macos) column=3 install=brew_install ;;
    windows) column=4 install=pacman_install ;;
    esac
    while read -r package; do
        packages+=("$package")
    done < <(IFS='|' && awk -v jobs="(^|,)($*)(,|\$)" -v column=$column \
        '$1 ~ jobs && $column != "-" && !seen[$column]++ { print $column }' "$root/scripts/packages.txt")
    ((${#packages[@]})) || return 0
    "$install" "${packages[@]}"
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

# put_in_deps FOLDER NAME moves a finished folder to $deps/NAME, in place of what was there.
put_in_deps() {
    mkdir -p "$deps"
    rm -rf "${deps:?}/$2"
    mv "$1" "$deps/$2"
}

# apt_source PACKAGE NAME [SUITE] unpacks the upstream source of one of apt's packages as $deps/NAME, unless it is
# there. SUITE is another release of the system to take it from. Private lists need no root.
apt_source() (
    [[ -d $deps/$2 ]] && return
    say "unpacking the source of $1 from apt into $deps/$2"
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    mkdir -p "$work"/{parts,lists/partial,cache,source}
    apt-cache madison "$1" |
        awk -F' *[|] *' -v suite="${3:-}" '{ split($3, at, " "); sub("/", " ", at[2])
            if (suite && at[2] ~ /-security/) next # that archive names its suites in its own way
            if (suite) sub(/^[^ ]+/, suite, at[2])
            print "deb-src", at[1], at[2] }' |
        sort -u >"$work/sources.list"
    options=(-qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/parts"
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")
    for keyring in /usr/share/keyrings/{debian,ubuntu}-archive-keyring.gpg; do
        if [[ -e $keyring ]]; then options+=(-o "Dir::Etc::Trusted=$keyring"); fi
    done
    (cd "$work" && apt-get "${options[@]}" update && apt-get "${options[@]}" source --download-only "$1") >&2 ||
        die "apt has no source for $1; run apt-get update, or unpack it yourself as $deps/$2"
    tar -xf "$work"/*.orig.tar.?z -C "$work/source" --strip-components 1 || exit
    put_in_deps "$work/source" "$2"
)
