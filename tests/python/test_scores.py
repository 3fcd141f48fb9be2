import io
import math

import numpy as np
import pytest
from PIL import Image

import aco_edges


def line(row, length=20):
    edges = np.zeros((30, 40), bool)
    edges[row, 10 : 10 + length] = True
    return edges


def test_half_a_line_three_pixels_away():
    scores = aco_edges.compare(line(13, 10), line(10), tolerance=3, unit="pixels")
    assert (scores.precision, scores.recall) == (1, 0.5)
    assert scores.f == pytest.approx(2 / 3)
    assert scores.pratt == pytest.approx(10 / (1 + 9 / 9) / 20)
    assert scores.hausdorff == pytest.approx(math.hypot(3, 10))


def test_tolerance_is_a_share_of_the_diagonal():
    assert aco_edges.compare(line(13), line(10), tolerance=3.1 / 50).f == 1
    assert aco_edges.compare(line(13), line(10), tolerance=2.9 / 50).f == 0


def test_several_references():
    scores = aco_edges.compare(line(10), [line(10).astype(np.int64), line(20).astype(">f4")])
    assert (scores.precision, scores.recall) == (1, 0.5)


def test_thinning_can_be_turned_off():
    thick = line(9) | line(10) | line(11)
    assert aco_edges.compare(thick, line(10)).precision == 1
    assert aco_edges.compare(thick, line(10), thin=False).precision == pytest.approx(1 / 3)


@pytest.mark.parametrize("reference", [line(10)[1:], np.zeros((30, 40, 3)), []])
def test_bad_references(reference):
    with pytest.raises(aco_edges.ImageError):
        aco_edges.compare(line(10), reference)


def test_a_tolerance_of_diagonals_keeps_its_meaning_and_warns():
    with pytest.warns(UserWarning, match='unit="pixels"') as caught:
        assert aco_edges.compare(line(25), line(5), tolerance=2).f == 1
    assert caught[0].filename == __file__


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "form",
    [
        lambda edges: edges,
        lambda edges: np.rint(255 * edges).astype(np.uint8),
        lambda edges: np.rint(65535 * edges).astype(np.int64),
        lambda edges: np.asfortranarray(edges, np.float16)[None],
    ],
)
def test_a_set_worked_out_by_hand(form):
    maps = (form(edges) for edges in (0.4 * line(10), 0.8 * line(20, 10)))
    scores = aco_edges.evaluate(maps, [line(10), line(20)], thresholds=3)
    assert (scores.ods, scores.ois, scores.ap, scores.r50) == pytest.approx((6 / 7, 6 / 7, 0.51, 0.75))
    assert (scores.ods_threshold, scores.ods_recall, scores.ods_precision) == (0.25, 0.75, 1)
    assert scores.curve.threshold.tolist() == [0.25, 0.5, 0.75]
    assert scores.curve.recall.tolist() == [0.75, 0.25, 0.25]
    assert scores.images.f == pytest.approx([1, 2 / 3])


@pytest.mark.parametrize("gather", [list, np.stack])
def test_a_set_with_annotators(gather):
    assert aco_edges.evaluate([line(10)], [gather([line(10), line(20)])]).ods_recall == 0.5


def saved(edges, kind):
    file = io.BytesIO()
    image = Image.fromarray(np.rint(255 * edges).astype(np.uint8))
    if kind == "palette":
        image = Image.fromarray((edges == 0).astype(np.uint8)).convert("P")
        image.putpalette([255, 0, 0, 0, 0, 0])
    elif kind == "dark":
        image = image.point(lambda value: 255 - value)
    elif kind == "alpha":
        image = Image.merge("LA", (Image.new("L", image.size), image))
    image.save(file, "JPEG" if kind == "jpeg" else "PNG")
    return Image.open(file)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", ["palette", "dark", "alpha", "jpeg"])
def test_maps_and_references_as_people_save_them(kind):
    found, truth = line(10) | line(20, 10), line(10)
    for pair in (
        (saved(found, kind), truth),
        (found, saved(truth, kind)),
        (found, np.asarray(saved(truth, "dark"))),
    ):
        scores = aco_edges.evaluate(*zip(pair), thresholds=3)
        assert (scores.ods_precision, scores.ods_recall) == pytest.approx((2 / 3, 1))


def test_faint_lines_of_a_reference_count_with_a_warning():
    truth = line(10) + 0.3 * line(20)
    with pytest.warns(UserWarning, match="truth_level"):
        assert aco_edges.evaluate([line(10)], [truth]).ods_recall == 0.5
    assert aco_edges.evaluate([line(10)], [truth], truth_level=0.5).ods_recall == 1


@pytest.mark.parametrize(("kind", "cause"), [("jpeg", "JPEG"), ("dark", "invert")])
def test_compare_warns_where_above_zero_is_not_meant(kind, cause):
    with pytest.warns(UserWarning, match=cause):
        aco_edges.compare(line(10), saved(line(10), kind))


def test_suppression_finds_a_crest_off_the_middle():
    profile = np.interp(np.arange(40), [10, 12, 26], [0, 1, 0])
    soft, truth = np.tile(profile, (30, 1)) * np.linspace(0.1, 1, 30)[:, None], np.zeros((30, 40))
    truth[1:-1, 12] = 1
    options = {"tolerance": 1, "unit": "pixels"}
    assert aco_edges.evaluate([soft], [truth], **options).ods < 0.6
    assert aco_edges.evaluate([soft], [truth], nms=True, **options).ods > 0.9


def test_labels_are_doubted_and_can_be_outlined():
    labels = np.tile(np.repeat([0, 7, 3], 20), (30, 1))
    borders = np.diff(labels, append=labels[:, -1:]) != 0
    with pytest.warns(UserWarning, match='truth_as="outlines"'):
        assert aco_edges.evaluate([borders], [labels]).ods < 0.1
    assert aco_edges.evaluate([borders], [labels], truth_as="outlines").ods == 1


@pytest.mark.parametrize(
    ("maps", "references", "cause"),
    [
        ([], [], "no map"),
        ([line(1)], [], "as many"),
        ([line(1)], [[]], "no reference"),
        (line(1), line(1), "two axes"),
        ([4.0 * line(1) - 2], [line(1)], "sigmoid"),
        ([line(1), line(1)], [line(1), line(1).T], "image 1: the reference is 30x40"),
    ],
)
def test_bad_sets(maps, references, cause):
    with pytest.raises(aco_edges.ImageError, match=cause):
        aco_edges.evaluate(maps, references)


@pytest.mark.parametrize("option", [{"thresholds": 0}, {"nms": -1}, {"truth_as": "x"}, {"tolerance": -1}])
def test_bad_options(option):
    with pytest.raises(aco_edges.ParameterError, match=next(iter(option))):
        aco_edges.evaluate([line(1)], [line(1)], **option)
