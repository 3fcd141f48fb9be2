# shellcheck shell=bash
# Sourced by demo.sh, test.sh and .ci/run. Moves to the root of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
export CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$(nproc)}
# The Python package and the consumer test compile the library again. pip would call the compiler by another
# name, and miss the cache.
export CXX=${CXX:-c++} CMAKE_CXX_COMPILER_LAUNCHER=ccache CMAKE_CUDA_COMPILER_LAUNCHER=ccache

# install_packages [NAME...]: whichever of these and of scripts/packages.txt are missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu: going on as if the packages of scripts/packages.txt were there." >&2
    return
  fi
  local package missing=() as_root=()
  for package in $(<scripts/packages.txt) "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  # One unreachable third-party source fails the update, though the packages may all be found.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# only_present_gpus FALLBACK: builds get code for this machine's GPUs alone, or without one for FALLBACK.
only_present_gpus() {
  local present
  present=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null) || present=
  export ACO_EDGES_GPUS=${ACO_EDGES_GPUS:-${present:-$1}}
}

# build PRESET [CMAKE_OPTION...]
build() {
  cmake --preset "$@"
  cmake --build --preset "$1"
}

# conda_environment FOLDER PACKAGE...
conda_environment() {
  micromamba create --quiet --yes --override-channels --channel conda-forge --prefix "$@"
}

# Makes and enters a virtual environment with what the Python package and its tests need.
enter_venv() {
  [[ -x build/venv/bin/pip ]] || python3 -m venv build/venv
  PATH=$PWD/build/venv/bin:$PATH
  pip install --quiet --requirement scripts/requirements.txt
}
