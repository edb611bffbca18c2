#!/usr/bin/env bash
# Usage: packages.sh STAGE
# Packs the stage with GNU tar and with the bsdtar that macOS has, and has lintian read the .deb.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

.scripts/package "$1" "$work/gnu" >/dev/null
lintian --allow-root --fail-on error "$work"/gnu/*.deb
dpkg-deb --extract "$work"/gnu/*.deb "$work/root"
grep -q GeoNames "$work/root/usr/share/doc/contagion/copyright"
[[ $(dpkg-deb --field "$work"/gnu/*.deb Depends) == *zlib1g* ]]

# dpkg-deb runs tar too, and needs GNU's.
mkdir "$work/bin"
ln -s "$(command -v bsdtar)" "$work/bin/tar"
printf '#!/bin/sh\nPATH="%s" exec dpkg-deb "$@"\n' "$PATH" >"$work/bin/dpkg-deb"
chmod +x "$work/bin/dpkg-deb"
PATH=$work/bin:$PATH .scripts/package "$1" "$work/bsd" >/dev/null

list() { tar --list --verbose --numeric-owner --file "$1" | awk '{ print $1, $2, $3, $6 }' | sort; }
diff <(list "$work"/gnu/*.tar.gz) <(list "$work"/bsd/*.tar.gz)
echo "lintian finds no errors, and both kinds of tar pack the same files."
