# shellcheck shell=bash
# What the build's scripts share.
set -euo pipefail
umask 022
export LC_ALL=C.UTF-8 PATH=$PATH:/usr/sbin:/sbin
# qemu-user's default CPU has pointer authentication, which is several times slower to emulate.
export QEMU_CPU=cortex-a53

image=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
cache=${CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/joinstick}

say() { echo "==> $*" >&2; }

fail() {
    echo "error: $*" >&2
    exit 1
}

# mirror Debian|Debian-Security: from $MIRROR, or else where this machine's apt finds that archive.
mirror() {
    local suffix=${1#Debian}
    if [ -n "${MIRROR:-}" ]; then
        echo "$MIRROR${suffix,,}"
    else
        # shellcheck disable=SC2016
        apt-get indextargets --format '$(REPO_URI)' "Label: $1" | sed -n 1p | grep . ||
            fail "apt knows no $1 archive: run apt-get update, or set MIRROR"
    fi
}

version() { sed -n 's/^VERSION = "\(.*\)"$/\1/p' "$image/../appliance/version.py"; }

# The lines of some files, without comments and blanks.
entries() { grep -hv -e '^\s*#' -e '^\s*$' "$@"; }

# cached NAME KEY COMMAND...: prints a folder of the cache. `COMMAND... FOLDER` makes it,
# unless that was last done for the same KEY. A folder gets its name only once it is whole.
cached() {
    local name=$1 folder
    folder=$cache/$name-$(sha256sum <<<"$2" | cut -c1-16)
    shift 2
    mkdir -p "$cache"
    (
        flock 9
        [ ! -d "$folder" ] || exit 0
        say "Making $folder"
        rm -rf --one-file-system "${cache:?}/$name"-*
        "$@" "$folder.partial" >&2 && mv "$folder.partial" "$folder"
    ) 9>"$cache/$name.lock" || return
    echo "$folder"
}

# inside ROOT COMMAND...: runs a command in an arm64 root, with nothing of this machine's environment.
inside() {
    # shellcheck disable=SC2016
    env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin LC_ALL=C.UTF-8 QEMU_CPU="$QEMU_CPU" \
        unshare --mount sh -ec 'mount -t proc proc "$1/proc"; exec chroot "$@"' - "$@"
}
