#!/usr/bin/env bash
# Shows that the same world and commands give the same hash with gcc and clang, at -O0 and -O3, with
# and without AVX2 and threads, and on aarch64 under qemu-user. Each build must also verify a save
# that another wrote. The builds stay in build/hashes, so a second run is quick.
# shellcheck source=tests/system/common.sh
source "$(dirname "$0")/common.sh"

builds=$root/build/hashes
sysroot=$builds/arm64-libraries
names=(gcc-O3 gcc-O0 clang-O0 clang-O3 aarch64-O3)
cases=$root/tests/system/hash_cases

# Debian's arm64 packages are only unpacked, so nothing on this machine changes.
fetch_arm_libraries() {
    local packages
    packages=$(sed -n '/AS build/,/WORKDIR/p' "$root/docker/Dockerfile" | grep -oE '[a-z0-9-]+-dev\b')
    [[ $(cat "$sysroot/packages" 2>/dev/null) != "$packages" ]] || return 0
    rm -rf "$sysroot"
    bootstrap "$sysroot" --variant=extract --arch=arm64 --include="${packages//$'\n'/,}"
    find "$sysroot" -lname '/*' -printf '%l\0%p\0' | while read -rd '' target && read -rd '' link; do
        ln -sfn "$sysroot$target" "$link"
    done
    echo "$packages" >"$sysroot/packages"
}

build() (
    local compiler=${1%-*} flags=()
    if [[ $compiler == aarch64 ]]; then
        compiler=aarch64-linux-gnu-gcc
        flags=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 "-DCMAKE_SYSROOT=$sysroot")
        export PKG_CONFIG_SYSROOT_DIR=$sysroot
        export PKG_CONFIG_LIBDIR=$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig:$sysroot/usr/share/pkgconfig
    fi
    quietly cmake -S "$root" --preset headless -B "$builds/$1" -DCMAKE_C_COMPILER="$compiler" \
        -DCMAKE_C_FLAGS_RELWITHDEBINFO="-${1#*-}" "${flags[@]}"
    quietly cmake --build "$builds/$1" --target railhead-server "${@:2}"
)

# server BUILD ARGUMENT...
server() {
    local emulator=()
    [[ $1 != aarch64* ]] || emulator=(qemu-aarch64 -L "$sysroot")
    "${emulator[@]}" "$builds/$1/bin/railhead-server" "${@:2}"
}

hash_of() {
    server "$1" simulate "${@:2}" >"$scratch/replies" 2>"$scratch/log" ||
        fail "$*: $(grep -h '"ok":false' "$scratch/replies"; cat "$scratch/log")"
    tail -n 1 "$scratch/replies" | jq -r .hash
}

# compare LABEL SIMULATE_FLAG...
compare() {
    local expected name
    expected=$(hash_of "${names[0]}" "${@:2}" --threads 1 --portable)
    for name in "${names[@]}"; do
        [[ $(hash_of "$name" "${@:2}" --threads 2) == "$expected" ]] || fail "$1 differs with $name"
    done
    printf '%-16s %s  %s\n' "$1" "$expected" \
        "$(tail -n 1 "$scratch/replies" | jq -c '{sim_s, vehicles, arrivals, collisions}')"
}

compare_save() {
    local name port bin=$builds/${names[0]}/bin data=$scratch/data
    "$bin/railhead-server" --bind 127.0.0.1 --port 0 --data "$data" </dev/null 2>"$scratch/log" &
    port=$(logged_port "$scratch/log" 'listening on')
    printf '%s\n' 'take spare' 'speed 40' 'wait 3' save 'brake 0.5' 'wait 2' |
        HOME=$scratch XDG_CONFIG_HOME='' XDG_CACHE_HOME='' quietly "$bin/railhead-cli" \
            --server "127.0.0.1:$port" --identity "$data/admin.key" run -
    kill $!
    wait $!
    for name in "${names[@]}"; do
        quietly server "$name" replay --verify --data "$data"
    done
    echo "Each verifies the save that ${names[0]} wrote."
}

mkdir -p "$builds"
fetch_arm_libraries
build "${names[0]}" railhead-cli
for name in "${names[@]:1}"; do
    build "$name"
done

echo "Alike with ${names[*]}:"
compare default --script "$cases/default.txt" --seconds 600
compare victorian victorian --seconds 600
compare far-trains --far-trains simplified --script "$cases/default.txt" --seconds 600
compare crash "$cases/crash.yaml" --script "$cases/crash.txt"
sed 's/^physics: .*/physics: arcade/' "$cases/crash.yaml" >"$scratch/arcade.yaml"
compare arcade-crash "$scratch/arcade.yaml" --script "$cases/crash.txt"
# Large enough to be shared among threads.
jq -n '[range(400)] | {railhead: 1, signals: [],
    tracks: map({id: "L\(.)", points: [[0, . * 5, 0], [3000, . * 5, . / 10]]}),
    trains: map({id: "T\(.)", track: "L\(.)", at_m: 2000, speed_kmh: 50,
                 consist: ["diesel", {stock: "hopper", count: 60}]})}' >"$scratch/yard.json"
compare yard "$scratch/yard.json" --seconds 3
for map in helsinki traisen_single_track; do
    file=${RAILHEAD_TEST_DATA:-$root/../shared/data}/osm/$map.osm.pbf
    [[ ! -f $file ]] || compare "${map%%_*}" "$file" --seconds 600
done
compare_save
