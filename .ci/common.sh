# What the scripts in this folder share. They source it from the root of the repository.

built=$(realpath --canonicalize-missing "${CARGO_TARGET_DIR:-target}/debug")

step() { printf '\n== %s\n' "$*" >&2; "$@"; }

# Third-party code runs in a network namespace that has only loopback.
offline() { unshare --net --map-root-user sh -c 'ip link set lo up && exec "$@"' sh "$@"; }

has_node() { node -e 'process.exit(parseInt(process.versions.node) >= 22 ? 0 : 1)' 2>/dev/null; }

# Puts Node 22 or newer on PATH.
need_node() {
    has_node || PATH=$PWD/target/node/bin:$PATH
    has_node && return
    if ! command -v micromamba >/dev/null; then
        echo "$0: put Node 22 or newer on PATH, or micromamba, which can install it" >&2
        exit 2
    fi
    step micromamba create --yes --quiet --prefix "$PWD/target/node" --channel conda-forge nodejs=22
    hash -r
}
