#!/usr/bin/env bash
# What the configure step makes of a CUDA toolkit. Usage: toolkit_test.sh SOURCE_DIR NVCC
set -euo pipefail
source=$1 nvcc=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset ACO_EDGES_GPUS CUDAARCHS CUDACXX

# expect FOLDER TEXT: configuring succeeds, and says this.
expect() {
  cmake -S "$source" -B "$scratch/$1" -DACO_EDGES_CLI=OFF -DCUDAToolkit_ROOT="${nvcc%/bin/*}" >"$scratch/log" 2>&1 &&
    tr -s ' \n' ' ' <"$scratch/log" | grep -F -- "$2" >/dev/null && return
  cat "$scratch/log"
  echo "expected success and: $2" >&2
  exit 1
}

printf '#!/bin/sh\nexec g++ -U__GNUC__ -D__GNUC__=99 "$@"\n' >"$scratch/g++"
chmod +x "$scratch/g++"
CUDAHOSTCXX=$scratch/g++ expect rejected "for the CPU only, since CUDA"

ACO_EDGES_GPUS=none expect build "for the CPU only"
ACO_EDGES_GPUS=$'6.1\n8.9\n8.9\n99.0' expect build "architectures 89-real;90-virtual "
if "$nvcc" --list-gpu-code | grep sm_120 >/dev/null; then
  expect build "architectures 75-real;80-real;86-real;87-real;90;100-real;120-real "
else
  expect build "architectures 75-real;80-real;86-real;87-real;90 "
fi
