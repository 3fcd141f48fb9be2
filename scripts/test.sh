#!/usr/bin/env bash
# Installs missing packages, builds everything and runs all tests.
# Usage: scripts/test.sh [CMAKE_OPTION...]
source "$(dirname "$0")/common.sh"

install_packages
only_present_gpus 9.0
build tests "$@"
ctest --preset tests

enter_venv
CMAKE_ARGS="$* -DACO_EDGES_BENCHMARKS=OFF -DACO_EDGES_LINKS='$PWD/build/reach'" \
  SKBUILD_BUILD_DIR=build/python pip install --quiet --no-build-isolation .
ACO_EDGES_COMMAND=$PWD/build/aco-edges pytest
