import itertools
import os
import warnings
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import exported
from ._core import ImageError, ParameterError
from ._images import as_samples, is_pillow
from ._maps import LEAST_BACKGROUND, as_labels, as_strengths, find_ink
from ._values import choose

_MOST_THRESHOLDS = 9999
_MOST_NMS_RADIUS = 100


@dataclass(frozen=True)
class Scores:
    """Precision, recall and F of the pairing; Pratt's figure of merit; Hausdorff distance in pixels."""

    precision: float
    recall: float
    f: float
    pratt: float
    hausdorff: float


@dataclass(frozen=True)
class RegionScores:
    """F1 of the regions that pair at an IoU over 0.5 and 0.7; covering; PRI; VI in bits."""

    f1: float
    f1_70: float
    covering: float
    pri: float
    vi: float


@dataclass(frozen=True, eq=False)
class Curve:
    """Four arrays of one length."""

    threshold: NDArray[np.float64]
    recall: NDArray[np.float64]
    precision: NDArray[np.float64]
    f: NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class SetScores:
    """The Berkeley benchmark's scores. `curve` has a point for each threshold, `images` each image's best."""

    ods: float
    ois: float
    ap: float
    r50: float
    ods_threshold: float
    ods_recall: float
    ods_precision: float
    curve: Curve
    images: Curve


def _checked_unit(tolerance: float, unit: str) -> _core.Unit:
    if unit == "diagonal" and tolerance >= 1:
        warnings.warn(
            f"tolerance={tolerance} is a share of the diagonal, so any two pixels may be paired; "
            'for pixels, add unit="pixels"',
            stacklevel=3,
        )
    return choose(_core.Unit, "unit", unit)


def _annotators(reference: Any) -> list[Any]:
    several = isinstance(reference, list | tuple) and all(np.ndim(item) > 1 for item in reference)
    return list(reference) if several else [reference]


def _doubt_marks(image: Any) -> None:
    if getattr(image, "format", None) == "JPEG":
        warnings.warn("any value above zero is an edge, a JPEG's noise too; threshold it", stacklevel=3)
    elif is_pillow(image) or isinstance(image, np.ndarray):
        samples = np.asarray(as_samples(image))
        if samples.dtype.kind in "buif" and np.count_nonzero(samples > 0) > LEAST_BACKGROUND * samples.size:
            warnings.warn(
                "most of a map is above zero, and counts as edges; invert or threshold it", stacklevel=3
            )


def compare(
    found: Any,
    reference: Any,
    *,
    tolerance: float = _core.DEFAULT_TOLERANCE,
    unit: Literal["diagonal", "pixels"] = "diagonal",
    thin: bool = True,
) -> Scores:
    """Pairs the found pixels one to one with the reference's, as the Berkeley benchmark does.

    Maps have two axes and lie in host memory; a value above zero is an edge. `reference` is one
    map, or a list with one for each annotator. `tolerance` is a share of the image's diagonal, or
    pixels. `thin` first thins all maps to one pixel.
    """
    for item in (found, *_annotators(reference)):
        _doubt_marks(item)
    references = [exported(item) for item in _annotators(reference)]
    return Scores(
        *_core.compare(exported(found), references, tolerance, _checked_unit(tolerance, unit), thin)
    )


def compare_regions(found: Any, reference: Any) -> RegionScores:
    """Scores a label image against another, or against a list with one for each annotator.

    Each value is one region, and 0 is the ground.
    """
    references = [exported(as_labels(item)) for item in _annotators(reference)]
    return RegionScores(*_core.compare_regions(exported(as_labels(found)), references))


def _pairs(maps: Iterable[Any], references: Iterable[Any]) -> Iterator[tuple[Any, list[Any]]]:
    for found, reference in itertools.zip_longest(maps, references):
        if found is None or reference is None:
            raise ImageError("there must be as many references as maps")
        # A stack of annotators, unless its other axes leave one map.
        is_stack = hasattr(reference, "shape") and sum(length > 1 for length in reference.shape) > 2
        annotators = list(reference) if is_stack else _annotators(reference)
        if not annotators:
            raise ImageError("there is no reference to compare with")
        yield found, annotators


def evaluate(
    maps: Iterable[Any],
    references: Iterable[Any],
    *,
    thresholds: int = _core.DEFAULT_THRESHOLDS,
    tolerance: float = _core.DEFAULT_TOLERANCE,
    unit: Literal["diagonal", "pixels"] = "diagonal",
    thin: bool = True,
    nms: bool | int = False,
    truth_as: Literal["lines", "outlines", "centres"] | None = None,
    threads: int = 0,
    truth_level: float | None = None,
) -> SetScores:
    """ODS, OIS, AP and the curve of a set of soft maps, as `aco-edges eval --maps` gives them.

    A map has floats from 0 to 1, or integers up to 1, 255 or 65535. Its reference is one map, or one
    for each annotator; with `truth_as="outlines"` each value is a label. Both may be dark on white.
    A reference marks an edge from `truth_level` of its full ink on: by default half, but any ink if it
    has faint lines of their own. `nms` first suppresses non-maxima; a number is its radius. The two
    iterables are read as the work goes on, so a generator need not hold the set.
    """
    for name, value, low, high in (
        ("thresholds", thresholds, 1, _MOST_THRESHOLDS),
        ("nms", nms, 0, _MOST_NMS_RADIUS),
        ("threads", threads, 0, 1024),
    ):
        if not (low <= value <= high and value == int(value)):
            raise ParameterError(f"{name}: must be a whole number from {low} to {high}, not {value}")
    if truth_level is not None and not 0 <= truth_level <= 1:
        raise ParameterError(f"truth_level: must be from 0 to 1, not {truth_level}")
    protocol = _core.Protocol(int(thresholds), tolerance, _checked_unit(tolerance, unit), thin)
    kind = None if truth_as is None else choose(_core.TruthAs, "truth_as", truth_as)

    def score(
        index: int, found: NDArray[np.uint16], annotators: list[NDArray[np.float64]]
    ) -> tuple[list[_core.Counts], _core.TruthAs, bool]:
        try:
            return _core.score_image(found, annotators, protocol, kind, int(nms), truth_level)
        except ImageError as error:
            raise ImageError(f"image {index}: {error}") from None

    workers = int(threads) or len(os.sched_getaffinity(0))
    results = []
    pending: deque[Future[tuple[list[_core.Counts], _core.TruthAs, bool]]] = deque()
    with ThreadPoolExecutor(workers) as pool:
        for index, (found, annotators) in enumerate(_pairs(maps, references)):
            planes = [
                np.ascontiguousarray(
                    as_labels(item) if truth_as == "outlines" else find_ink(item, 0.5)[0], np.float64
                )
                for item in annotators
            ]
            pending.append(pool.submit(score, index, as_strengths(found), planes))
            if len(pending) > workers:
                results.append(pending.popleft().result())
        results += [future.result() for future in pending]
    if not results:
        raise ImageError("there is no map to score")

    for index, (_, likely, is_graded) in enumerate(results):
        if likely != _core.TruthAs.lines:
            advice = f'does not look like thin lines; try truth_as="{likely.name}"'
        elif is_graded:
            advice = "is graded, and any ink counts; the command takes truth_level=0.5"
        else:
            continue
        warnings.warn(f"reference {index} {advice}", stacklevel=2)
        break
    (threshold, recall, precision, ods), ois, ap, r50, curve, images = _core.summarise(
        [c for c, *_ in results]
    )
    return SetScores(
        ods, ois, ap, r50, threshold, recall, precision, Curve(*np.array(curve).T), Curve(*np.array(images).T)
    )
