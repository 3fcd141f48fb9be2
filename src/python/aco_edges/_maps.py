"""What is drawn in a map or a reference, by the command's rules."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._core import ImageError
from ._images import as_samples, is_pillow

FULL_STRENGTH = 65535
# A poor detector may well mark half of the image, and must not be turned into a good one.
LEAST_BACKGROUND = 0.75


def as_plane(array: Any) -> NDArray[Any]:
    """A NumPy array with two axes, of a network's output too: (1, H, W), on a GPU, or with gradients."""
    if hasattr(array, "detach"):
        array = array.detach().cpu()
        array = array.float() if array.is_floating_point() else array
    elif hasattr(array, "__cuda_array_interface__") and hasattr(array, "get"):
        array = array.get()
    plane = np.ma.filled(array, 0) if np.ma.isMaskedArray(array) else np.asarray(array)
    if plane.ndim > 2:
        plane = plane.squeeze()
    if plane.ndim != 2 or plane.size == 0 or plane.dtype.kind not in "buif":
        raise ImageError(f"a map needs real numbers on two axes, not {plane.dtype} of shape {plane.shape}")
    finite: NDArray[Any] = np.nan_to_num(plane, posinf=0, neginf=0)
    return finite


def as_labels(image: Any) -> NDArray[Any]:
    """A number for each colour. A palette's indices will do."""
    if is_pillow(image) and len(image.getbands()) > 1:
        return as_plane(np.asarray(image.convert("RGB")) @ [65536, 256, 1])
    return as_plane(image)


def _full_ink(samples: NDArray[Any]) -> int:
    high = samples.max()
    return 1 if samples.dtype.kind == "f" or high <= 1 else 255 if high <= 255 else FULL_STRENGTH


def _share_above_middle(values: NDArray[Any], full: int) -> float:
    low, high = float(values.min()), float(values.max())
    return float(np.mean(values > ((low + high) / 2 if low < high else full / 2)))


def find_ink(image: Any, background_share: float) -> tuple[NDArray[np.float32], int]:
    """How strongly each pixel is marked, and the value of full ink.

    The ink is dark where more than that share is bright, and opaque where more than that share is clear.
    """
    samples = np.atleast_3d(as_samples(image) if is_pillow(image) else as_plane(image))
    colours, visible = samples[..., : 1 if samples.shape[2] < 3 else 3], np.ones(samples.shape[:2], bool)
    alpha = samples[..., -1]
    if samples.shape[2] % 2 == 0 and alpha.min() < alpha.max():
        if 1 - _share_above_middle(alpha, 1) > background_share:
            return alpha.astype(np.float32), _full_ink(alpha)
        visible = alpha > 0
    shown = colours if visible.all() else colours[visible]
    full = _full_ink(shown)
    is_dark = _share_above_middle(shown.mean(axis=-1, dtype=np.float32), full) > background_share
    ink = full - colours.min(axis=2).astype(np.float32) if is_dark else colours.max(axis=2)
    return np.where(visible, ink, 0).astype(np.float32), full


def as_strengths(image: Any) -> NDArray[np.uint16]:
    ink, full = find_ink(image, LEAST_BACKGROUND)
    low, high = float(ink.min()), float(ink.max())
    if low < -1e-3 * full or high > 1.001 * full:
        raise ImageError(
            f"a map needs floats from 0 to 1 or integers from 0 to {FULL_STRENGTH}, "
            f"not {low:g} to {high:g}; logits need a sigmoid first"
        )
    shares = np.clip(ink / np.float32(full), 0, 1)
    return np.ascontiguousarray(np.rint(shares * np.float32(FULL_STRENGTH)), np.uint16)
