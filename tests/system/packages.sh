#!/usr/bin/env bash
# Installs Railhead away from the checkout, from a clone by git URL and from the Debian packages in
# a fresh Debian. Each time the server hosts the built-in world, where Chromium and then the example
# bot drive a train.
# It needs root, for chroot.
# shellcheck source=tests/system/common.sh
source "$(dirname "$0")/common.sh"

# play BOT runs the bot and the server that PATH finds, through the command in $within.
play() {
    "${within[@]}" railhead-server --bind 127.0.0.1 --port 0 </dev/null 2>"$scratch/log" &
    local server=$! port web_port ran
    port=$(logged_port "$scratch/log" 'listening on')
    web_port=$(logged_port "$scratch/log" 'web on')
    check_page "$web_port"
    quietly /usr/bin/python3 -B "$root/tests/system/by_link.py" "$web_port" "$port"
    ran=$(timeout 120 "${within[@]}" "$1" "127.0.0.1:$port" spare 20) || fail "the bot"
    [[ $ran =~ ran\ ([0-9]+) && ${BASH_REMATCH[1]} -ge 20 ]] || fail "the bot said: $ran"
    "${within[@]}" railhead-cli --server "127.0.0.1:$port" status >/dev/null
    kill $server
    wait $server || fail "the server did not exit with 0: $(cat "$scratch/log")"
    rm "$scratch/log"
    echo "  Chromium drove and stopped a train. The bot says: $ran"
}

echo "From a clone of the last commit, with cmake --install and the CMake package:"
prefix=$scratch/prefix
quietly git clone "file://$root" "$scratch/clone"
quietly cmake -S "$scratch/clone" --preset release -DRAILHEAD_TESTS=OFF
quietly cmake --build "$scratch/clone/build/release"
quietly "$scratch/clone/client/page/build.sh" "$scratch/clone/build/release"
quietly cmake --install "$scratch/clone/build/release" --prefix "$prefix"
quietly cpack --config "$scratch/clone/build/release/CPackConfig.cmake" -B "$scratch/packages"
rm -rf "$scratch/clone"
quietly cmake -S "$prefix/share/doc/railhead/examples" -B "$scratch/bot" -DCMAKE_PREFIX_PATH="$prefix"
quietly cmake --build "$scratch/bot"
within=(env -i "HOME=$scratch" "PATH=$prefix/bin")
play "$scratch/bot/bot"

echo "From the packages, in a fresh Debian, as the service's user, with pkg-config:"
debian=$scratch/debian
bootstrap "$debian" --variant=minbase --include=gcc,libc6-dev,pkg-config
cp "$scratch"/packages/*.deb "$debian/tmp"
install_packages() {
    quietly chroot "$debian" sh -c "cd /tmp && apt-get update &&
        DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $*"
}
install_packages './railhead-server_*' './railhead-cli_*' './librailhead*'
! chroot "$debian" dpkg-query -W | grep -Ei 'sdl|libgl[1x-]|libx11|mesa' ||
    fail "the server brought graphics packages with it"
# shellcheck disable=SC2016 # it is the inner shell that expands it
quietly chroot "$debian" sh -c \
    'cc /usr/share/doc/railhead/examples/bot.c $(pkg-config --cflags --libs railhead) -o /tmp/bot'
within=(chroot --userspec=railhead:railhead "$debian" env -i HOME=/var/lib/railhead PATH=/usr/bin)
play /tmp/bot
check_heights "${within[@]}"
echo "  It reads projected heights."

install_packages './railhead_*'
quietly "${within[@]}" railhead --version
desktop-file-validate "$debian/usr/share/applications/railhead.desktop"
unit=$debian/usr/lib/systemd/system/railhead-server.service
sed "s|^ExecStart=|&$prefix/bin/|" "$unit" >"$scratch/railhead-server.service"
complaints=$(systemd-analyze verify --man=no "$scratch/railhead-server.service" 2>&1)
[[ $complaints != *railhead-server* ]] || fail "$complaints"
quietly chroot "$debian" apt-get purge -y 'railhead*' 'librailhead*'
[[ -n $(find "$debian/var/lib/railhead" -name server.key) ]] || fail "a purge removed the worlds"
echo "  The window installs, the desktop entry and the unit are sound, and a purge keeps the worlds."
