"""Maps of Dask arrays, with the bits of the command's `--tile`. No task keeps state, so any may run twice."""

import importlib
import sys
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import NumpyArrays
from ._images import as_samples
from ._values import choose

USUAL_TILE = 2048
MOST_SAMPLES_AT_ONCE = 4 << 30  # No larger array can be done whole, so it is not even read.

Box = list[int]  # Left, top, right and bottom.
Patches = dict[int, tuple[float, NDArray[Any]]]  # Each place's merit and pixels.


class _Detector(Protocol):
    _native: _core.Detector


def is_dask(image: Any) -> bool:
    module = sys.modules.get("dask.array")
    return module is not None and isinstance(image, module.Array)


def _part(pixels: Any, box: Box) -> Any:
    left, top, right, bottom = box
    return pixels[top:bottom, left:right]


def _best_of(*candidates: Patches) -> Patches:
    best: Patches = {}
    for patches in candidates:
        best |= {place: one for place, one in patches.items() if place not in best or one[0] > best[place][0]}
    return best


@dataclass(frozen=True)
class _Work:
    """What all tasks share. Their arrays have any channels last."""

    detector: _Detector
    width: int
    height: int
    order: str
    kind: str
    full_scale: int

    @property
    def layout(self) -> _core.Layout:
        return _core.Layout(-1, choose(_core.ChannelOrder, "channel_order", self.order), self.full_scale)

    def readable(self, pixels: Any) -> Any:
        if self.full_scale and not np.ma.is_masked(pixels):  # As the pieces that have gaps will be.
            pixels = np.asarray(pixels, np.float32 if pixels.itemsize <= 2 else np.float64)
            if pixels.ndim == 3 and pixels.shape[2] % 2 == 0:
                pixels[..., -1] /= self.full_scale
        pixels = as_samples(pixels, channel_axis=2, keeps_units=True)
        return NumpyArrays(np, pixels).readable(pixels)

    def survey(self, block: int, pixels: Any) -> Patches:
        pixels = self.readable(pixels)
        found = _core.patches_in(self.detector._native, self.width, self.height, block, pixels, self.layout)
        return {place: (merit, _part(pixels, box).copy()) for place, merit, box in found}

    def measure(self, patches: Patches) -> bytes:
        in_order = [patches[place][1] for place in sorted(patches)]
        return _core.measure_sample(self.detector._native, in_order, self.layout)

    def detect(self, measures: bytes, pixels: Any, core: Box) -> Any:
        kind, native = _core.MapKind[self.kind], self.detector._native
        whole = self.width, self.height, measures
        return _part(
            _core.map_of_window(native, *whole, self.readable(pixels), self.layout, kind), core
        ).copy()


def _call(step: str, work: _Work, *arguments: Any) -> Any:
    return getattr(work, step)(*arguments)


def lazy_map(detector: _Detector, image: Any, kind: _core.MapKind, tile: int, axis: int, order: str) -> Any:
    dask, array = importlib.import_module("dask"), sys.modules["dask.array"]
    if image.ndim not in (2, 3) or np.isnan(image.shape).any():
        raise _core.ImageError(f"a Dask array needs two or three axes of known length, not {image.shape}")
    image = array.moveaxis(image, axis, -1) if image.ndim == 3 else image
    if 0 in image.shape or (image.ndim == 3 and image.shape[2] > 4):
        raise _core.ImageError(
            f"an image has pixels, and 1 to 4 channels; this one has the shape {image.shape}"
        )
    height, width = image.shape[:2]
    tiles, needs_labels = _core.plan_tiles(detector._native, width, height, tile, kind)
    if needs_labels:
        raise _core.ParameterError(
            "map: labels and the preset objects need their tiles in order; use the command's --tile"
        )
    choose(_core.ChannelOrder, "channel_order", order)
    is_masked = (
        isinstance(image._meta, np.ma.MaskedArray) and image.dtype.kind in "iu" and image.itemsize <= 4
    )
    full_scale = int(np.iinfo(image.dtype).max) if is_masked else 0
    work = dask.delayed(_Work(detector, width, height, order, kind.name, full_scale), traverse=False)
    call = dask.delayed(_call)

    blocks = _core.sample_blocks(detector._native, width, height)
    found = [call("survey", work, block, _part(image, box)) for block, box in enumerate(blocks)]
    while len(found) > 1:
        found = [dask.delayed(_best_of)(*found[first : first + 16]) for first in range(0, len(found), 16)]
    measures = call("measure", work, found[0])

    rows: dict[int, list[Any]] = {}
    for (left, top, right, bottom), window in tiles:
        core = [left - window[0], top - window[1], right - window[0], bottom - window[1]]
        part = call("detect", work, measures, _part(image, window), core)
        shape = bottom - top, right - left
        rows.setdefault(top, []).append(array.from_delayed(part, shape, _core.sample_type(kind)))
    return array.block(list(rows.values()))
