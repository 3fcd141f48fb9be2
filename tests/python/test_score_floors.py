"""Each of our presets on real images, so that a renewed known answer cannot hide a worse result."""

import json
import subprocess

import pytest

# About 0.002 below the scores of release 1.1; another seed moves them by less. Raise a floor with its score.
FLOORS = [
    # Preset and options, the images and their truth, ODS, F of the binary map.
    ("photo --first 25", "bsds500/{}/val", 0.682, 0.677),
    ("photo --first 25", "bsds500/{}/train", 0.716, 0.716),
    ("deep --first 25", "bsds500/{}/val", 0.800, 0.795),
    ("fine", "fine/{}", 0.835, 0.836),
    ("lines --first 20 --tolerance 3px", "lines/cracks/{}", 0.853, 0.849),
    ("lines --tolerance 3px", "lines/vessels/{}", 0.813, 0.801),
]


def scores_of(command, root, options, folders):
    images, truth = (root.parent / "shared/data" / folders.format(part) for part in ("images", "truth"))
    if not images.is_dir():
        pytest.skip(f"needs {images}")
    arguments = f"eval --json --device cpu {options}".split()
    return json.loads(subprocess.check_output([command, *arguments, "--images", images, "--truth", truth]))


@pytest.mark.parametrize(("options", "folders", "ods", "binary_f"), FLOORS)
def test_a_preset_keeps_its_scores(command, root, options, folders, ods, binary_f):
    scores = scores_of(command, root, f"--thresholds 33 --preset {options}", folders)
    assert scores["ods"] >= ods
    assert scores["binary_f"] >= binary_f


REGION_FLOORS = [
    ("deep --first 25", "bsds500/{}/val", "covering", 0.665),
    ("photo --first 25", "bsds500/{}/val", "covering", 0.528),
    ("lines --scale 2", "objects/membranes/{}", "f1", 0.768),
    ("objects --first 40", "objects/glowing/{}", "f1", 0.931),
    ("objects", "objects/stained/{}", "f1", 0.860),
    ("objects", "objects/particles/{}", "f1", 0.833),
    ("objects --no-ants", "objects/particles/{}", "f1", 0.837),
]


@pytest.mark.parametrize(("options", "folders", "key", "floor"), REGION_FLOORS)
def test_regions_keep_their_scores(command, root, options, folders, key, floor):
    assert scores_of(command, root, f"--map regions --preset {options}", folders)[key] >= floor
