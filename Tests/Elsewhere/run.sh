#!/usr/bin/env bash
# Tries the debug build with other machines' readline and ffmpeg, and compiles the C for other systems.
# What it fetches stays in .build/elsewhere.
set -euo pipefail
cd "$(dirname "$0")/../.."
store=$PWD/.build/elsewhere
tests=.build/debug/contagionPackageTests.xctest

fail() {
  echo "$1" >&2
  exit 1
}

# Usage: run_tests FILTER. A filter that matches nothing fails.
run_tests() {
  local log
  log=$("$tests" --testing-library swift-testing --filter "$1" 2>&1) || fail "$log"
  grep -E 'Test run with [1-9].* passed' <<<"$log" || fail "$log"
}

# Usage: try_readline VERSION
try_readline() (
  echo "== readline $1"
  folder=$store/readline-$1
  modules=(-I .build/debug/Modules -I Sources/System/CReadline -I Sources/System/CZlib)
  for target in CTerminal CPlatform; do
    modules+=(-Xcc "-fmodule-map-file=.build/debug/$target.build/module.modulemap")
  done
  find Sources/System/Terminal -name '*.swift' -print0 |
    xargs -0 swiftc -typecheck -wmo -swift-version 6 -warnings-as-errors -package-name "$package" \
      -module-name Terminal -module-cache-path "$folder/modules" "${modules[@]}" \
      -Xcc "-I$folder/include"
  grep -rqF --include 'CReadline*.pcm' "$folder/include/readline" "$folder/modules" ||
    fail "The compiler read another readline's headers."

  export LD_LIBRARY_PATH=$folder/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
  [[ $(ldd "$tests" 2>&1) == *"$folder/lib/libreadline"* ]] || fail "The tests load another readline."
  run_tests 'LineEditorTests|ReadlineCommandTests|PromptTests|tabCompletesSuchAName'
)

# Usage: try_ffmpeg NAME
try_ffmpeg() (
  export PATH=$store/ffmpeg-$1/programs:$PATH
  # Only these two, since the folder also holds other builds of common tools.
  mkdir -p "${PATH%%:*}"
  ln -sf ../bin/ffmpeg ../bin/ffprobe "${PATH%%:*}"
  echo "== $(ffmpeg -version | awk 'NR == 1 { print $1, $3 }'), $1"
  [[ $1 != without-libx264 || $(ffmpeg -hide_banner -encoders) != *libx264* ]] || fail "It has libx264."
  run_tests '\.ImageTests|FilmCodecTests'
)

# Usage: compile_c TARGET
compile_c() {
  echo "== C for $1"
  for source in Sources/System/*/*.c; do
    ZIG_GLOBAL_CACHE_DIR=$store/zig/cache ZIG_LOCAL_CACHE_DIR=$store/zig/cache \
      "$store/zig/bin/python" -m ziglang cc -target "$1" -Wall -Werror -I "${source%/*}/include" \
      -c "$source" -o "$store/zig/object.o"
  done
}

[[ $(uname -sm) == "Linux x86_64" ]] || fail "This runs only on Linux, x86-64."
# The package manager names a package after its folder.
package=$(basename "$PWD" | tr '[:upper:]' '[:lower:]' | tr -c '[:alnum:]\n' _)
Tests/Elsewhere/fetch.sh "$store"

for version in 8.1 8.3; do try_readline "$version"; done
for build in old without-libx264; do try_ffmpeg "$build"; done
for target in aarch64-macos x86_64-macos aarch64-linux-gnu; do compile_c "$target"; done
echo "All passed elsewhere."
