#!/usr/bin/env bash
# usage: debian.sh [12|13 [CTEST FLAG...]]
# Runs ./run build and ./run test in a fresh Debian, where they must install all that they need.
# Warnings are errors. It needs root, for chroot.
# shellcheck source=tests/system/common.sh
source "$(dirname "$0")/common.sh"

case ${1:-13} in
12) suite=bookworm ;;
13) suite=trixie ;;
*) fail "the releases are 12 and 13" ;;
esac
debian=$scratch/debian
bootstrap "$debian" --variant=minbase
copy_project "$debian/railhead"
# An installer would write this. Selenium looks its driver up by that name.
echo '127.0.0.1 localhost' >>"$debian/etc/hosts"

# The mounts end with their namespace, so nothing of this machine's is in the folder when it goes.
# shellcheck disable=SC2016 # it is the inner shells that expand it
unshare --mount sh -ec 'mount -t proc proc "$0/proc"; mount --rbind /dev "$0/dev"; chroot "$0" "$@"' \
    "$debian" env -i HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin CI=true \
    sh -ec 'cd /railhead; ./run build; ./run test "$@"' sh "${@:2}"
echo "Debian $(cat "$debian/etc/debian_version") builds Railhead and passes its tests."
