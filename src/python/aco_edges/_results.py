from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

MapKind: TypeAlias = Literal["edges", "strength", "pheromone", "heuristic"]
Output: TypeAlias = Literal[MapKind, "contours"]


@dataclass(frozen=True, eq=False)
class Contour:
    """A curve from end to end, or from junction to junction. Lengths are in pixels."""

    points: NDArray[np.float32]
    """Rows of x and y; (0, 0) is the top left pixel's centre. A closed contour does not repeat its first."""
    strength: NDArray[np.float32]
    """At each point, from 0 to 1."""
    width: NDArray[np.float32]
    """Of the line at each point, for the preset "lines"; otherwise 0."""
    closed: bool
    length: float
    area: float
    """0 unless it is closed."""


@dataclass(frozen=True, eq=False)
class Detection:
    """The results of one detection; None for what was not asked for."""

    edges: NDArray[np.uint8] | None = None
    strength: NDArray[np.float32] | None = None
    pheromone: NDArray[np.float32] | None = None
    heuristic: NDArray[np.float32] | None = None
    contours: list[Contour] | None = None


def contours_from(
    rows: NDArray[np.float32], facts: Sequence[tuple[int, bool, float, float]]
) -> list[Contour]:
    """From rows of x, y, strength and width, and each contour's count of rows, closed, length and area."""
    points, strength, width = (np.ascontiguousarray(part) for part in (rows[:, :2], rows[:, 2], rows[:, 3]))
    contours = []
    start = 0
    for count, closed, length, area in facts:
        own = slice(start, start + count)
        contours.append(Contour(points[own], strength[own], width[own], closed, length, area))
        start += count
    return contours
