#!/usr/bin/env bash
# Builds and runs the example of docs/scripting.md, in a package beside a clone of this one that has no tags.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset ONLY TUNE_BUILD

# Usage: block N
block() { awk -v wanted="$1" '/^```/ { inside = /swift/ && ++seen == wanted; next } inside' docs/scripting.md; }

mkdir -p "$work/contagion" "$work/demo/Sources/Demo"
cp -R Package.swift Sources Coordinators Tests "$work/contagion"
# So the build fails if the library comes to need readline, even where that is installed.
echo '#error "ContagionKit must not need readline."' >"$work/contagion/Sources/System/CReadline/shim.h"
git=(git -C "$work/contagion" -c user.name=test -c user.email=test@example.com)
"${git[@]}" init --quiet --initial-branch main
"${git[@]}" add .
"${git[@]}" commit --quiet --no-gpg-sign --message "Test the library"

block 1 >"$work/demo/Package.swift"
block 2 >"$work/demo/Sources/Demo/main.swift"
places=(--package-path "$work/demo" --cache-path "$work/cache" --security-path "$work/security")
swift build "${places[@]}"
diff <(echo "100 true") <("$work/demo/.build/debug/Demo")

# The page's other line, which need only resolve and load.
by_address=$(grep -o '\.package(url: [^)]*)' docs/scripting.md | sed "s|https://[^\"]*|file://$work/contagion|")
block 1 | sed "s|\.package([^)]*)|$by_address|" >"$work/demo/Package.swift"
swift package "${places[@]}" show-dependencies >/dev/null
echo "The library's example printed: 100 true"
