#!/usr/bin/env bash
# On a GPU host: the command must write the same bytes on the GPU and the CPU, and compute-sanitizer
# must find nothing.
#
#   scripts/check_gpu.sh PATH/TO/aco-edges [IMAGE...]      default: the photos in data/
set -euo pipefail
(($# >= 1)) || { echo "usage: check_gpu.sh PATH/TO/aco-edges [IMAGE...]" >&2; exit 2; }
program=$1
shift
data=$(dirname "$0")/../data
(($# > 0)) || set -- "$data"/{camera.png,chelsea.png,coffee.png,retina.jpg}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"$program" devices

# same_bytes CASE OPTION...: the images go in together, so that batches are covered too.
same_bytes() {
  local out=$scratch/$1
  shift
  mkdir -p "$out"/{cpu,cuda}
  for device in cpu cuda; do
    "$program" "${images[@]}" -o "$out/$device/" --device "$device" "$@" >/dev/null || return
  done
  [[ -n $(ls "$out/cuda") ]] && diff -r "$out/cpu" "$out/cuda"
}

# sanitize TOOL EXTENSION OPTION...
sanitize() {
  local tool=$1 extension=$2
  shift 2
  compute-sanitizer --tool "$tool" --error-exitcode 1 \
    "$program" "${images[0]}" -o "$(mktemp -p "$scratch" --suffix ".$extension")" --device cuda "$@"
}

names=()
jobs=()
start() {
  "${@:2}" >"$scratch/${#jobs[@]}.log" 2>&1 &
  jobs+=($!)
  names+=("$1")
  # Each check holds a CUDA context, so only a few run at once.
  while (($(jobs -rp | wc -l) >= 12)); do sleep 0.1; done
}

images=("$@")
for preset in photo fine lines deep objects classic; do
  for options in "" "--map strength --format tif --ants 1001 --steps 333 --seed 7" \
    "--map pheromone --ants 1 --steps 1" "--format csv"; do
    # shellcheck disable=SC2086  # The options are meant to split.
    start "same bytes: $preset $options" same_bytes "case${#jobs[@]}" --preset "$preset" $options
  done
done
for options in photo "fine --scale 1.5" lines deep objects "objects --no-ants"; do
  # shellcheck disable=SC2086
  start "same bytes: regions of $options" same_bytes "case${#jobs[@]}" --map regions --format geojson --preset $options
done
start "same bytes: svg" same_bytes "case${#jobs[@]}" --format svg --scale 2.5 --simplify 0.2
start "same bytes: geojson" same_bytes "case${#jobs[@]}" --format geojson --preset lines --ink both --strokes
for options in "deep --detail 3" "lines --scale 0.5 --format csv" "photo --tile 256" "objects --tile 256 --format csv" \
  "photo --carry 0.8"; do
  # shellcheck disable=SC2086
  start "same bytes: $options" same_bytes "case${#jobs[@]}" --preset $options
done
# A camera's frames, for the sanitizers.
for _ in 1 2 3; do cat "${images[0]}"; done >"$scratch/frames"
for preset in tian tian-demo nezamabadi baterina liu-fang; do
  start "same bytes: $preset" same_bytes "case${#jobs[@]}" --preset "$preset" --steps 201
done
for tool in memcheck racecheck initcheck; do
  for options in "png --preset photo" "png --preset fine --scale 1.5 --map strength" "csv --preset lines" \
    "svg --preset deep --scale 2" "png --preset classic" "png --preset photo --map regions" \
    "png --preset objects --map pheromone" "csv --preset objects --map regions --no-ants" \
    "svg --preset deep --detail 2 --scale 2" "tif --preset lines --tile 256 --window 0,0,300,300"; do
    # shellcheck disable=SC2086
    start "$tool: $options" sanitize "$tool" $options --ants 1001 --steps 77
  done
  start "$tool: --carry" compute-sanitizer --tool "$tool" --error-exitcode 1 \
    "$program" "$scratch/frames" --stack -o "$scratch/$tool.tif" --device cuda --carry 0.8 --steps 77
done

failed=0
for index in "${!jobs[@]}"; do
  if wait "${jobs[index]}"; then
    echo "ok      ${names[index]}"
  else
    echo "FAILED  ${names[index]}"
    head -n 20 "$scratch/$index.log"
    failed=$((failed + 1))
  fi
done
echo "$((${#jobs[@]} - failed)) passed, $failed failed"
((failed == 0))
