import numpy as np
import pytest

import aco_edges

AREA = np.pi * 20**2


@pytest.fixture(scope="module")
def disc():
    y, x = np.indices((64, 80))
    return np.rint(40 + 160 * np.clip(20.5 - np.hypot(x - 40.3, y - 30.6), 0, 1)).astype(np.uint8)


def enclosed(ring):
    x, y = (ring - ring[0]).T
    return abs(x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2


def test_labels_polygons_and_table_agree(disc):
    labels, polygons, table = aco_edges.regions(disc, "fine")
    assert (labels.dtype, labels[0, 0], labels[30, 40]) == (np.uint32, 1, 2)
    np.testing.assert_array_equal(labels, aco_edges.detect(disc, "fine", map="regions"))
    assert ",".join(table) == "region,x,y,area,perimeter,diameter,feret_max,feret_min,mean,holes,border,unit"
    assert {column.shape for column in table.values()} == {(2,)}
    assert [table[name].tolist() for name in ("region", "holes", "border")] == [[1, 2], [1, 0], [1, 0]]
    assert table["area"] == pytest.approx([64 * 80 - AREA, AREA], abs=5)
    assert enclosed(polygons[1].outline) == pytest.approx(table["area"][1])
    assert {*map(tuple, polygons[0].holes[0])} == {*map(tuple, polygons[1].outline)}


def test_measures_are_in_the_unit_and_from_before_simplifying(disc):
    whole, simple = (aco_edges.regions(disc, "fine", pixel_size="0.5 x 2 µm", simplify=px) for px in (0, 2))
    assert whole.table["unit"].tolist() == ["um", "um"]
    assert whole.table["feret_max"][1] == pytest.approx(80, abs=0.5)
    np.testing.assert_array_equal(simple.table["area"], whole.table["area"])
    assert len(simple.polygons[1].outline) < len(whole.polygons[1].outline) / 4


def test_a_transform_puts_shapes_on_the_map(disc):
    units = aco_edges.Units.from_transform((0.1, 0, 5e5, 0, -0.1, 4e6, 0, 0, 1))
    found = aco_edges.Detector("fine").detect_all(disc, ["regions", "contours"], units=units)
    centre = (5e5 + 4.08, 4e6 - 3.11)
    assert (found.regions.table["x"][1], found.regions.table["y"][1]) == pytest.approx(centre, abs=0.005)
    for points in (found.contours[0].points, found.regions.polygons[1].outline):
        assert np.hypot(*(points - centre).T) == pytest.approx(2, abs=0.02)
    assert found.contours[0].area == pytest.approx(AREA / 100, rel=0.005)


def test_degrees_give_metres(disc):
    units = aco_edges.Units.from_transform((1e-5, 0, 10, 0, -1e-5, 60), "degree")
    table = aco_edges.regions(disc, "fine", units=units).table
    assert (table["unit"][1], table["area"][1]) == ("m", pytest.approx(AREA * 0.558 * 1.114, rel=0.005))


@pytest.mark.parametrize(
    "arguments", [{"pixel_size": 0.25}, {"units": "world"}, {"pixel_size": "1um", "units": aco_edges.Units()}]
)
def test_unclear_units_are_refused(disc, arguments):
    with pytest.raises(aco_edges.ParameterError, match=r"^(pixel-size|units): "):
        aco_edges.regions(disc, "fine", **arguments)


def test_regions_are_scored():
    found, truth = np.array([[0, 1, 1, 2, 2, 2]]), np.array([[0, 5, 5, 7, 7, 0]])
    scores = aco_edges.compare_regions(found, truth)
    assert (scores.f1, scores.f1_70) == (1, 0.5)
    assert aco_edges.compare_regions(found, [found, truth]).vi == pytest.approx(scores.vi / 2)
