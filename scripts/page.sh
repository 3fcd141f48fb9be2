#!/usr/bin/env bash
# Builds the page into build-web/site, and serves it to this machine. Needs micromamba.
# Usage: [PORT=8000] scripts/page.sh [--build-only] [CMAKE_OPTION...]
source "$(dirname "$0")/common.sh"

serves=true
[[ ${1:-} != --build-only ]] || { serves=false; shift; }

# Debian 12's Emscripten has no C++20 ranges.
tools=$PWD/build-web/env
[[ -d $tools ]] || conda_environment "$tools" cmake emscripten=4.0.9 fmt ninja nlohmann_json toml11
export PATH=$tools/bin:$PATH
emcmake cmake -S . -B build-web -DCMAKE_FIND_ROOT_PATH="$tools" \
  -DACO_EDGES_CLI=OFF -DACO_EDGES_CUDA=OFF -DACO_EDGES_INSTALL=OFF -DACO_EDGES_UNITY=ON "$@"
cmake --build build-web

if $serves; then python3 -u -m http.server --bind 127.0.0.1 --directory build-web/site "${PORT:-8000}"; fi
