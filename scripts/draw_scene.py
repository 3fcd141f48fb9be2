#!/usr/bin/env python3
"""Draw data/scene.png and its exact reference edges, data/scene-truth.png; and data/beads.png.

Usage: draw_scene.py FOLDER
"""

import argparse
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

WIDTH, HEIGHT = 480, 320
# Blue, green, red; the first is the background.
COLOURS = [(200, 190, 175), (60, 70, 190), (70, 150, 60), (150, 90, 40), (60, 200, 235), (95, 60, 100)]


def draw_regions() -> Array:
    regions = np.zeros((HEIGHT, WIDTH), np.uint8)
    cv2.rectangle(regions, (35, 35), (175, 135), (1,), cv2.FILLED)
    cv2.circle(regions, (180, 135), 52, (2,), cv2.FILLED)
    cv2.ellipse(regions, (365, 85), (80, 42), -20, 0, 360, (3,), cv2.FILLED)
    cv2.fillPoly(regions, [np.array([(40, 285), (95, 195), (205, 275)], np.int32)], (4,))
    angles = np.arange(10) * np.pi / 5
    radii = np.where(np.arange(10) % 2, 36, 76)
    star = np.stack([350 + radii * np.sin(angles), 230 - radii * np.cos(angles)], axis=1)
    cv2.fillPoly(regions, [np.rint(star).astype(np.int32)], (5,))
    return regions


def boundaries(regions: Array) -> Array:
    """A pixel is an edge where the one to its right or below it lies in another region."""
    edges = np.zeros(regions.shape, bool)
    edges[:, :-1] |= regions[:, :-1] != regions[:, 1:]
    edges[:-1] |= regions[:-1] != regions[1:]
    # The corner pixel of a staircase adds nothing to a line that is one pixel wide.
    for y, x in np.argwhere(edges):
        around = edges[y - 1 : y + 2, x - 1 : x + 2].astype(np.uint8)
        around[1, 1] = 0
        if around.sum() > 1 and cv2.connectedComponents(around)[0] == 2:
            edges[y, x] = False
    return edges


def draw_beads(count: int = 60, side: int = 400) -> Array:
    """Shaded balls under uneven light. Later ones may hide the rim of earlier ones."""
    rng = np.random.default_rng(1)
    y, x = np.indices((side, side))
    grey = np.full((side, side), 40.0)
    placed: list[tuple[complex, float]] = []
    while len(placed) < count:
        centre, radius = complex(*rng.uniform(20, side - 20, 2)), rng.uniform(8, 30)
        if any(abs(centre - other) < 0.85 * (radius + size) for other, size in placed):
            continue
        placed.append((centre, radius))
        distance = abs(x + 1j * y - centre)
        shade = rng.uniform(110, 210) * (0.6 + 0.4 * np.sqrt(np.clip(1 - (distance / radius) ** 2, 0, 1)))
        grey += (shade - grey) * np.clip(radius + 0.5 - distance, 0, 1)
    lit = cv2.GaussianBlur(grey, (0, 0), 0.8) * (0.6 + 0.5 * x / side)
    return np.asarray(np.clip(np.rint(lit + rng.normal(0, 3, lit.shape)), 0, 255))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    folder: Path = parser.parse_args().folder
    regions = draw_regions()
    noise = np.random.default_rng(1).normal(0, 4, (HEIGHT, WIDTH, 1))
    scene = np.clip(np.rint(np.array(COLOURS)[regions] + noise), 0, 255)
    for name, pixels in {
        "scene.png": scene,
        "scene-truth.png": 255 * boundaries(regions),
        "beads.png": draw_beads(),
    }.items():
        if not cv2.imwrite(str(folder / name), pixels.astype(np.uint8), [cv2.IMWRITE_PNG_COMPRESSION, 9]):
            parser.error(f"{folder / name}: cannot be written")


if __name__ == "__main__":
    main()
