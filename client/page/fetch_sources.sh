#!/usr/bin/env bash
# usage: fetch_sources.sh FOLDER PACKAGE...
# Unpacks each of the distribution's source packages as FOLDER/PACKAGE. apt is given lists of its
# own, so this needs no root and changes nothing on the machine.
set -euo pipefail

folder=$1
shift
# shellcheck source=/dev/null
source /etc/os-release
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$folder" "$work"/{sources,lists/partial,cache}

# The distribution's own repositories are in one of these files. mmdebstrap puts a number first.
shopt -s nullglob
for file in /etc/apt/sources.lis[t] /etc/apt/sources.list.d/*"$ID".sources; do
    sed -E 's/^(Types: *)?deb( |$)/\1deb-src\2/; /^deb-src +cdrom/d' "$file" \
        >"$work/sources/${file##*/}"
done
apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$work/sources"
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")

cd "$work"
"${apt[@]}" update
for package; do
    "${apt[@]}" source --download-only --only-source "$package/$VERSION_CODENAME"
    dpkg-source -q --no-check --extract "$package"_*.dsc "$package"
    rm -rf "${folder:?}/$package"
    mv "$package" "$folder/"
done
