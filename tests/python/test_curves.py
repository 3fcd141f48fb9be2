import numpy as np
import pytest

import aco_edges


@pytest.fixture(scope="module")
def cross():
    image = np.full((90, 90), 220, np.uint8)
    image[44:47, 10:80] = image[10:80, 44:47] = 40
    return image


def test_branches_share_a_node_and_strokes_go_through_it(cross):
    found = aco_edges.Detector("lines").detect_all(cross, ["contours", "strokes"], pixel_size="0.5mm")
    nodes = [node for one in found.contours for node in (one.from_node, one.to_node)]
    assert sorted(map(nodes.count, set(nodes))) == [1, 1, 1, 1, 4]
    assert [one.length for one in found.strokes] == pytest.approx([35, 35], abs=0.3)
    assert found.strokes[0].curves is None


def test_curves_are_beziers_in_the_units_given(cross):
    strokes = aco_edges.contours(cross, "lines", strokes=True, curves=0.2, pixel_size="2um")
    for stroke in strokes:
        np.testing.assert_allclose(stroke.curves, stroke.points[[0, 0, -1, -1]][None])
    assert len(strokes) == 2
    found = aco_edges.Detector("fine").detect_all(cross, "regions", curves=0.5)
    assert [len(rings) for rings in found.region_curves] == (found.regions.table["holes"] + 1).tolist()
    assert found.region_curves[0][0].shape[1:] == (4, 2)
    with pytest.raises(ValueError, match="takes the place of simplify"):
        aco_edges.contours(cross, curves=0.2, simplify=1)
