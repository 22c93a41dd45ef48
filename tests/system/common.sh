# What the checks of whole builds and installations share. They are run by `./run verify`.
# shellcheck shell=bash
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
chmod 755 "$scratch"

# A script may define `clean_up` too.
finish() {
    local job
    ! declare -F clean_up >/dev/null || clean_up || true
    for job in $(jobs -p); do
        ! kill "$job" 2>/dev/null || wait "$job" || true
    done
    rm -rf --one-file-system "$scratch"
}
trap finish EXIT

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# quietly COMMAND... shows the command's output only if it fails.
quietly() {
    "$@" >"$scratch/output" 2>&1 || { tail -n 40 "$scratch/output" >&2 && fail "$*"; }
}

# logged_port LOG WORDS waits for "WORDS ADDR:PORT" in a server's log, and prints the port.
logged_port() {
    local port
    for _ in {1..600}; do
        port=$(sed -n "s/.*$2 [0-9.]*:\([0-9]*\).*/\1/p" "$1" 2>/dev/null) || true
        [[ -z $port ]] || { echo "$port" && return; }
        sleep 0.1
    done
    cat "$1" >&2
    fail "the server never logged \"$2\""
}

# bootstrap TARGET MMDEBSTRAP_FLAG... makes a fresh Debian of $suite, from this machine's mirror if
# it is a Debian.
suite=bookworm
bootstrap() {
    local target=$1 file sources=()
    for file in /etc/apt/sources.list /etc/apt/sources.list.d/debian.sources; do
        grep -Eqs '^[^#]*(bookworm|trixie)' "$file" || continue
        sed -E "s/bookworm|trixie/$suite/g" "$file" >"$scratch/${file##*/}"
        sources+=("$scratch/${file##*/}")
    done
    quietly mmdebstrap "${@:2}" "$suite" "$target" "${sources[@]}"
}

# borrow PROGRAM PACKAGE puts a program on PATH without installing its package, which would start a
# service.
borrow() {
    ! command -v "$1" >/dev/null || return 0
    (cd "$scratch" && quietly apt-get download "$2")
    dpkg -x "$scratch/$2"_*.deb "$scratch/$2"
    PATH+=:$scratch/$2/usr/bin
}

# check_page PORT: the server on loopback serves the built page, compressed.
check_page() {
    local headers
    headers=$(curl -fsS --noproxy '*' --compressed -D - -o "$scratch/page.wasm" \
        "http://127.0.0.1:$1/window.wasm") || fail "the server has no page"
    [[ $headers == *gzip* ]] || fail "the page is not compressed"
    cmp -n 4 "$scratch/page.wasm" <(printf '\0asm') || fail "the page is not WebAssembly"
}

# check_heights COMMAND...: the server that the command reaches lays a line on a plateau of 123 m.
# The heights are in UTM, which takes PROJ's database: the one thing needed that no linker asks for.
check_heights() {
    local folder=$scratch/heights reply
    mkdir -p "$folder"
    echo '{"type": "Feature", "properties": {"railway": "rail"}, "geometry":
           {"type": "LineString", "coordinates": [[8.99, 50], [9.01, 50]]}}' >"$folder/line.geojson"
    quietly gdal_create -outsize 100 100 -burn 123 -a_srs EPSG:32632 \
        -a_ullr 495000 5544000 505000 5534000 "$folder/plateau.tif"
    # shellcheck disable=SC2016 # it is the inner shell that expands it
    reply=$(tar -C "$folder" -c line.geojson plateau.tif | "$@" sh -c 'cd "$(mktemp -d)" && tar -x &&
        echo "ground 0 200" |
        railhead-server simulate line.geojson --elevation plateau.tif --traffic 0 --script -') ||
        fail "projected heights are not read"
    jq -es '.[0].ground.z - 123 | fabs < 0.5' <<<"$reply" >/dev/null || fail "the ground is: $reply"
}

# copy_project FOLDER copies what git knows of, as it is now.
copy_project() {
    mkdir -p "$1"
    git -C "$root" ls-files -z --cached --others --exclude-standard |
        tar -C "$root" --null --ignore-failed-read -T - -cf - | tar -C "$1" -xf -
}
