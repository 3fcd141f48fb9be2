#!/usr/bin/env bash
# Installs a wheel in a new environment outside the checkout, and runs the README's example with it.
# Usage: scripts/check_wheel.sh WHEEL [PYTHON]. With a GPU, every preset must also give the CPU's bits there.
set -euo pipefail
wheel=$(realpath "$1")
example=$(sed -n '/^```python$/,/^```$/{/^```/!p}' "$(dirname "$0")/../README.md")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
"${2:-python3}" -m venv "$scratch"
cd "$scratch"
bin/pip install --quiet "$wheel"

printed=$(bin/python -c "$example")
echo "$(bin/python --version): $printed"
[[ $example == *"# $printed" ]] || { echo "That is not what the README says." >&2; exit 1; }

nvidia-smi >/dev/null 2>&1 || { echo "No GPU: skipped."; exit; }
bin/python - <<PYTHON
$example
for preset in aco_edges.preset_names():
    cpu, gpu = (aco_edges.detect(disc, preset=preset, map="strength", device=name) for name in ("cpu", "cuda"))
    assert numpy.array_equal(cpu, gpu), preset
print("The GPU gives the CPU's bits.")
PYTHON
