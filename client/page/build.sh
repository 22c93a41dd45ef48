#!/usr/bin/env bash
# usage: build.sh PREFIX [CMAKE FLAG...]
# Builds the page in build/web and installs it as PREFIX/share/railhead/web. It needs the Debian
# packages that packages.txt lists, and the first time the distribution's source packages.
set -euo pipefail

prefix=$(realpath -m "$1")
cd "$(dirname "$0")/../.."
# Debian's Emscripten has its modules here, where only Debian's own Node.js would look.
export NODE_PATH=/usr/share/nodejs
cmake --preset web --log-level=WARNING "${@:2}" >/dev/null
cmake --build build/web
rm -rf "$prefix/share/railhead/web"
cmake --install build/web --prefix "$prefix" >/dev/null
