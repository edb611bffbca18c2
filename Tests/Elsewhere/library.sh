#!/usr/bin/env bash
# Builds and runs the example of docs/library.md, in a package that depends on this one by a git URL.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset ONLY TUNE_BUILD

# Usage: block N
block() { awk -v wanted="$1" '/^```/ { inside = /swift/ && ++seen == wanted; next } inside' docs/library.md; }

mkdir -p "$work/contagion" "$work/demo/Sources/Demo"
cp -R Package.swift Sources Coordinators Tests "$work/contagion"
# So the build fails if the library comes to need readline, even where that is installed.
echo '#error "ContagionKit must not need readline."' >"$work/contagion/Sources/System/CReadline/shim.h"
git=(git -C "$work/contagion" -c user.name=test -c user.email=test@example.com)
"${git[@]}" init --quiet
"${git[@]}" add .
"${git[@]}" commit --quiet --no-gpg-sign --message "Test the library"
"${git[@]}" tag --no-sign 1.0.0

block 1 | sed "s|https://[^\"]*|file://$work/contagion|" >"$work/demo/Package.swift"
block 2 >"$work/demo/Sources/Demo/main.swift"
swift build --package-path "$work/demo" --cache-path "$work/cache" --security-path "$work/security"
diff <(echo "100 true") <("$work/demo/.build/debug/Demo")
echo "The library's example printed: 100 true"
