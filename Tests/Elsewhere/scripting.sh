#!/usr/bin/env bash
# Usage: scripting.sh PROGRAM
# Runs the examples of docs/scripting.md in order, for the sake of those in Python and R.
# A `text` block is what the one before it prints.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/bin" "$work/blocks" "$work/folder"
ln -s "$(realpath "$1")" "$work/bin/contagion"
export PATH=$work/bin:$PATH XDG_STATE_HOME=$work/state

awk -v folder="$work/blocks" '
  /^```/ { file = file ? "" : sprintf("%s/%03d.%s", folder, NR, substr($0, 4)); next }
  file { print > file }' "$(dirname "$0")/../../docs/scripting.md"

cd "$work/folder"
for block in "$work"/blocks/*; do
  echo "docs/scripting.md:$(basename "$block")"
  case $block in
    *.sh) bash -e "$block" >"$work/printed" ;;
    *.python) python3 "$block" >"$work/printed" ;;
    *.r) Rscript "$block" >"$work/printed" ;;
    *.text) diff -u "$block" "$work/printed" ;;
    *.) cp "$block" class.txt ;; # The page's scenario.
    *.swift) ;;                  # library.sh builds these.
    *) echo "Mark the block as sh, python, r, swift or text." >&2 && exit 1 ;;
  esac
done
echo "The examples for scripts ran."
