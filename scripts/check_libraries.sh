#!/usr/bin/env bash
# Takes a built command once through each library that it links. Usage: scripts/check_libraries.sh PROGRAM
set -euo pipefail
program=$(realpath "$1")
photo=$(realpath "$(dirname "$0")/../data/coffee.png")
cd "$(mktemp -d)"
trap 'rm -r "$PWD"' EXIT
trap 'echo "failed: $BASH_COMMAND" >&2' ERR

# refuses WORDS ARGUMENT...
refuses() {
  local said
  said=$("$program" "${@:2}" 2>&1) && return 1
  [[ $said == *"$1"* && $said != *$'\n'* ]] || { echo "expected one line with '$1', not: $said" >&2; return 1; }
}

printf 'preset = "fine"\nants = 64\nsteps = 16\nscale = 4\n' >quick.toml
"$program" "$photo" --config quick.toml -o map.png --timelapse ants.gif
for format in tif bmp pgm ppm webp jpg; do
  "$program" "$photo" --config quick.toml -o "map.$format"
  "$program" compare "map.$format" map.png --tolerance 0px --json | grep -F '"f":1.0,' >/dev/null
done
"$program" ants.gif --page 2 --config quick.toml -o frame.svg

printf 'ants = 64\nsteps = = 3\n' >bad.toml
refuses "line 2: steps = = 3" "$photo" --config bad.toml
refuses "--ants" "$photo" --ants=
printf '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 30000 +X 30000\n' >vast.hdr
refuses "--max-pixels" vast.hdr
printf '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 30 +X 30\n' >cut.hdr
refuses "cut off" cut.hdr
echo "The libraries work."
