"""What counts as a batch."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ._core import ImageError
from ._images import is_pillow


def as_batch(images: Iterable[Any], channel_axis: int | None) -> list[Any]:
    """Refuses one image, whose rows or channels would pass for images."""
    shape = tuple(getattr(images, "shape", ()))
    holds_numbers = getattr(images, "dtype", None) != np.dtype(object)
    has_channels = len(shape) == 3 and channel_axis is not None and shape[channel_axis % 3] <= 4
    if is_pillow(images) or (holds_numbers and (len(shape) == 2 or has_channels)):
        raise ImageError("this is one image, not a batch: call detect(image), or detect_batch([image])")
    return list(images)
