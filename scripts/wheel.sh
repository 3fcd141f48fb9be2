#!/usr/bin/env bash
# Builds a manylinux wheel with CUDA, for every Python from 3.12 on, into dist/. Needs micromamba and nvcc.
# Usage: [ACO_EDGES_GPUS="8.6 9.0"] scripts/wheel.sh; by default for every card that the toolkit knows.
source "$(dirname "$0")/common.sh"

# This compiler links against glibc 2.28, the oldest that CUDA 13 runs on. Its C++ runtime goes into the module.
tools=$PWD/build-wheel/env
[[ -d $tools ]] || conda_environment "$tools" cmake gxx_linux-64=13 ninja patchelf pip python=3.12 sysroot_linux-64=2.28
export PATH=$tools/bin:$PATH CXX=$tools/bin/x86_64-conda-linux-gnu-g++
export CUDAHOSTCXX=$CXX LDFLAGS="-static-libstdc++ -static-libgcc"
pip install --quiet auditwheel nanobind scikit-build-core wheel

rm -rf build-wheel/plain dist/aco_edges-*-abi3-manylinux*.whl
pip wheel --verbose --no-deps --no-build-isolation --wheel-dir build-wheel/plain . \
  -C build-dir=build-wheel/build -C wheel.py-api=cp312
wheel unpack --dest build-wheel/plain build-wheel/plain/*.whl
module=(build-wheel/plain/*/aco_edges/_core.abi3.so)
# Without a toolkit that works, CMake only warns.
grep -qaF cudaMalloc "${module[0]}" || { echo "The module has no CUDA; see above." >&2; exit 1; }
patchelf --remove-rpath "${module[0]}"  # The compiler adds its own folder.
wheel pack --dest-dir build-wheel/plain build-wheel/plain/*/
auditwheel repair --plat manylinux_2_28_x86_64 --only-plat --wheel-dir dist build-wheel/plain/*.whl
