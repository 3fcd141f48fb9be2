"""Pillow's images and masked arrays are read as the pictures that they show."""

import numpy as np
import pytest
from maps import assert_same_map
from PIL import Image

import aco_edges


@pytest.mark.parametrize("mode", ["P", "CMYK", "YCbCr", "HSV", "LAB", "RGBX"])
def test_a_mode_of_colour(cpu, small, mode):
    image = Image.fromarray(small).convert(mode)
    assert_same_map(cpu.detect(image), cpu.detect(np.asarray(image.convert("RGB"))))


@pytest.mark.parametrize(("mode", "plain"), [("RGBa", "RGBA"), ("La", "LA"), ("PA", "RGBA")])
def test_a_mode_with_alpha(cpu, small, mode, plain):
    image = Image.fromarray(small).convert({"La": "L", "PA": "P"}.get(mode, "RGB"))
    image.putalpha(Image.linear_gradient("L").resize(image.size))
    image = image.convert(mode)
    assert_same_map(cpu.detect(image), cpu.detect(np.asarray(image.convert(plain))))


@pytest.mark.parametrize("mode", ["P", "L", "RGB"])
def test_a_clear_colour(cpu, small, mode):
    image = Image.fromarray(small).convert(mode)
    image.paste(0, (20, 20, 90, 90))
    opaque = cpu.detect(image)
    image.info["transparency"] = (0, 0, 0) if mode == "RGB" else 0
    assert_same_map(cpu.detect(image), cpu.detect(np.asarray(image.convert("RGBA"))))
    assert not np.array_equal(cpu.detect(image), opaque)


def test_a_clear_colour_of_16_bits(cpu, small, tmp_path):
    grey = small[..., 1].astype(np.uint16) * 257
    grey[20:90, 20:90] = 65000
    Image.fromarray(grey).save(tmp_path / "a.png", transparency=65000)
    expected = cpu.detect(np.dstack([grey, (grey != 65000) * np.uint16(65535)]))
    assert_same_map(cpu.detect(Image.open(tmp_path / "a.png")), expected)
    assert not np.array_equal(cpu.detect(grey), expected)


def test_a_map_with_a_palette_of_greys(cpu, small):
    edges = cpu.detect(small)
    image = Image.fromarray((edges == 0).astype(np.uint8)).convert("P")
    image.putpalette([255] * 3 + [0] * 3)
    assert aco_edges.compare(image, edges, tolerance=0).f == 1


@pytest.mark.parametrize(
    ("dtype", "gain", "value_range"),
    [
        ("u1", 1, "auto"),
        ("u1", 1, "full"),
        ("u1", 1, (20, 200)),
        ("u2", 257, "auto"),
        ("f4", 1 / 255, "auto"),
    ],
)
@pytest.mark.parametrize("channels", [3, 4])
def test_masked_pixels_have_no_value(small, dtype, gain, value_range, channels):
    picture = np.dstack([small, np.full(small.shape[:2], 255)])[..., :channels].astype(float)
    hole = np.zeros(picture.shape, bool)
    hole[30:70, 60:120] = True
    masked = np.ma.array(np.where(hole, 0, picture * gain).astype(dtype), mask=hole)
    found = aco_edges.detect(masked, range=value_range)
    assert not found[30:70, 60:120].any()
    as_floats = (20 / 255, 200 / 255) if isinstance(value_range, tuple) else value_range
    assert_same_map(found, aco_edges.detect(np.where(hole, np.nan, picture / 255), range=as_floats))


def test_masked_heights_keep_their_own_range(cpu, small):
    heights = small.sum(axis=2).astype(np.int16)
    heights[:20] = -9999
    expected = cpu.detect(np.where(heights == -9999, np.nan, heights))
    assert_same_map(cpu.detect(np.ma.masked_equal(heights, -9999)), expected)


def test_masked_labels_and_dark_bytes_are_read_as_without_a_mask(small):
    labels = np.tile(np.repeat(np.uint16([1, 2, 3, 300, 4, 5]), 20), (80, 1))
    detector = aco_edges.Detector("fine", no_ants=True)
    for image in (labels, small[..., 1] // 5):
        masked = np.ma.array(image)
        masked[0, 0] = np.ma.masked
        found, expected = detector.detect_batch([masked, image])
        assert expected.any()
        assert np.count_nonzero(found[10:] != expected[10:]) <= 0.01 * np.count_nonzero(expected)


def test_a_mask_that_hides_nothing(cpu, small):
    assert_same_map(cpu.detect(np.ma.array(small, mask=False)), cpu.detect(small))
