"""A user's script for the second release 1.0, with the names and arguments that it added."""

import warnings
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import aco_edges
from aco_edges import BlankWarning, Contour, Curve, Detection, SetScores

FILES = Path(__file__).parent / "files"
SCENE = np.asarray(Image.open(FILES / "scene.png"))
BOX = np.pad(np.full((40, 56), 200, np.uint8), 20, constant_values=50)


def old_map(name):
    return np.asarray(Image.open(FILES / "second" / name).convert("L"))


def test_contours():
    layout = {"heuristic_map": None, "channel_axis": -1, "channel_order": "rgb"}
    (box,) = aco_edges.contours(
        image=BOX, preset="fine", simplify=0.5, device="cpu", threads=1, advise=False, **layout
    )
    assert (box.closed, box.points.dtype, box.points.shape[1]) == (True, np.float32, 2)
    assert (box.area, box.length) == pytest.approx((56 * 40, 192), rel=0.04)
    assert box.strength.min() > 0 and box.width.max() == 0
    (again,) = aco_edges.Detector("fine").contours(image=BOX, simplify=0.5, **layout)
    np.testing.assert_array_equal(again.points, box.points)
    assert Contour(box.points, box.strength, box.width, True, 1, 2).area == 2


def test_several_outputs():
    names = ["edges", "strength", "pheromone", "heuristic", "contours"]
    found = aco_edges.Detector("deep").detect_all(
        image=SCENE, outputs=names, simplify=0.1, heuristic_map=None
    )
    assert aco_edges.compare(found.edges, old_map("deep.png"), tolerance=2, unit="pixels").f > 0.8
    assert found.strength.shape == found.pheromone.shape == found.heuristic.shape == SCENE.shape[:2]
    assert Detection(*(getattr(found, name) for name in names)).contours is found.contours


def test_a_weights_file_gives_the_same_network():
    eta = aco_edges.detect(SCENE, "deep", weights=str(FILES / "second/small.weights"), map="heuristic")
    np.testing.assert_allclose(255 * eta / eta.max(), old_map("small-eta.png"), atol=0.51)


def test_the_parameters_of_a_swapped_heuristic():
    assert aco_edges.detect(SCENE, "lines", heuristic="photo", ink="dark").any()


def test_advice():
    line = np.pad(np.full((2, 200), 200, np.uint8), ((99, 99), (0, 0)), constant_values=40)
    with pytest.warns(BlankWarning, match="bright"):
        aco_edges.detect(line, "lines")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        aco_edges.detect(line, "lines", advise=False)
    assert aco_edges.detect(line, "lines", ink="bright").any()


def test_evaluate():
    edges = old_map("deep.png")
    protocol = {"thresholds": 3, "tolerance": 2, "unit": "pixels", "thin": True, "nms": False}
    scores = aco_edges.evaluate(maps=[edges], references=[[edges]], truth_as="lines", threads=1, **protocol)
    assert isinstance(scores, SetScores) and isinstance(scores.images, Curve)
    # That release's figures. Thinning takes a few pixels from the map, and none from its reference.
    figures = (scores.ods, scores.ois, scores.ods_recall, scores.ods_precision)
    assert figures == pytest.approx((0.999181, 0.999181, 0.998363, 1))
    assert 0 < scores.ods_threshold < 1 and 0 <= scores.ap <= 1 and 0 <= scores.r50 <= 1
    curve = scores.curve
    assert len(curve.threshold) == len(curve.recall) == len(curve.precision) == len(curve.f) == 3
