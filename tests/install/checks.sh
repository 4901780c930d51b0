# shellcheck shell=bash
# A scratch folder to work in, and the runner of this folder's scripts. Sourced, not run.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck disable=SC2034
wgpu=${TALUS_DEPS:-$root/.deps}/wgpu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset TALUS_DEPS LD_LIBRARY_PATH
cd "$scratch" || exit

passed=0
# check NAME runs the function NAME, and shows its output if it fails.
check() {
    set +e
    (set -ex && "$1") >"$scratch/log" 2>&1
    local status=$?
    set -e
    if ((status)); then
        cat "$scratch/log"
        printf 'FAILED: %s\n%d passed, 1 failed\n' "$1" "$passed"
        exit 1
    fi
    echo "ok: $1"
    passed=$((passed + 1))
}
