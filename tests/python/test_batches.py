import numpy as np
import pytest
from maps import assert_same_map
from PIL import Image

import aco_edges


@pytest.mark.parametrize(
    ("form", "axis"),
    [(np.asarray, -1), (lambda image: image[..., 0], -1), (np.transpose, 0), (Image.fromarray, -1)],
)
def test_one_image_is_no_batch(cpu, small, form, axis):
    with pytest.raises(aco_edges.ImageError, match=r"detect\(image\)"):
        cpu.detect_batch(form(small), channel_axis=axis)


def test_a_stack_of_grey_images_is_a_batch(cpu, small):
    stack = np.moveaxis(small, 2, 0)
    for found, image in zip(cpu.detect_batch(stack), stack, strict=True):
        assert_same_map(found, cpu.detect(image))
