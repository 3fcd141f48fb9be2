#!/usr/bin/env python3
"""Measure how exact and how steady the contours are; write those two tables of docs/quality.md.

Needs OpenCV's and scikit-image's Python packages.
"""

import argparse
import io
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from skimage.measure import find_contours
from tables import publish, table

Array = NDArray[Any]
Detect = Callable[[Array], Array]

SIDE, GROUND, CONTRAST, NOISE = 128, 70, 100, 2
SUBPIXELS = 16
PRESETS = ("photo", "fine", "deep")
CANNY_BLUR, CANNY_THRESHOLDS = 2, (34, 85)


def run(program: Path, image: Array, preset: str, suffix: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "in.png"), Path(folder, f"out{suffix}")
        cv2.imwrite(str(source), image)
        subprocess.run([program, source, "--preset", preset, "-o", target], check=True, capture_output=True)
        return target.read_bytes()


def our_points(program: Path, preset: str, image: Array) -> Array:
    rows = np.genfromtxt(io.BytesIO(run(program, image, preset, ".csv")), delimiter=",", names=True)
    return np.column_stack([rows["x"], rows["y"]])


def level_points(blur: float, image: Array) -> Array:
    """find_contours is told the true half level, which our detectors have to do without."""
    smooth = cv2.GaussianBlur(image.astype(float), (0, 0), blur) if blur else image
    return np.asarray(max(find_contours(smooth, GROUND + CONTRAST / 2), key=len))[:, ::-1]


def noisy(image: Array, deviation: float, seed: int) -> Array:
    grain = np.random.default_rng(seed).normal(0, deviation, image.shape)
    return np.asarray(np.clip(np.rint(image + grain), 0, 255), np.uint8)


def drawn(distance: Callable[[Array, Array], Array]) -> Array:
    """Each pixel shows the share of its area in which the distance is negative."""
    y, x = (np.indices((SIDE * SUBPIXELS,) * 2) + 0.5) / SUBPIXELS - 0.5
    inside = np.clip(0.5 - distance(x, y) * SUBPIXELS, 0, 1)
    return np.asarray(GROUND + CONTRAST * inside.reshape(SIDE, SUBPIXELS, SIDE, SUBPIXELS).mean((1, 3)))


def from_line(angle: float, offset: float, x: Array, y: Array) -> Array:
    return np.asarray((x - SIDE / 2) * np.cos(angle) + (y - SIDE / 2) * np.sin(angle) - offset)


def from_circle(diameter: float, x: Array, y: Array) -> Array:
    return np.asarray(np.hypot(x - 63.3, y - 64.8) - diameter / 2)


def accuracy(finders: dict[str, Detect]) -> Iterator[list[str]]:
    lines = [partial(from_line, step * np.pi / 23, step * 0.37 % 1) for step in range(23)]
    circles = [partial(from_circle, diameter) for diameter in (12.3, 20.4, 41.0, 80.7)]
    edges = [(line, noisy(drawn(line), 0, 0)) for line in lines]
    discs = [(circle, noisy(drawn(circle), NOISE, 1)) for circle in circles]
    for name, find in finders.items():
        worst = 0.0
        for line, image in edges:
            points = find(image)
            inner = points[(np.abs(points - SIDE / 2) < SIDE / 2 - 6).all(1)]
            worst = max(worst, np.abs(line(*inner.T)).max())
        misses = [circle(*find(image).T) for circle, image in discs]
        diameter = max(abs(2 * miss.mean()) for miss in misses)
        yield [name, *(f"{value:.3f}" for value in (worst, diameter, max(miss.std() for miss in misses)))]


def our_edges(program: Path, preset: str, photo: Array) -> Array:
    encoded = np.frombuffer(run(program, photo, preset, ".png"), np.uint8)
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_GRAYSCALE)) > 0


def canny_edges(photo: Array) -> Array:
    grey = cv2.GaussianBlur(cv2.cvtColor(photo, cv2.COLOR_BGR2GRAY), (0, 0), CANNY_BLUR)
    return np.asarray(cv2.Canny(grey, *CANNY_THRESHOLDS, L2gradient=True)) > 0


def changed(pairs: list[tuple[Array, Array]]) -> str:
    return f"{sum((a ^ b).sum() for a, b in pairs) / sum(a.sum() + b.sum() for a, b in pairs):.1%}"


def steadiness(name: str, detect: Detect, photos: list[Array]) -> list[str]:
    noise, patch, mirror, dark = [], [], [], []
    for photo in photos:
        usual, patched = detect(photo), photo.copy()
        patched[20:40, 20:40] = 255 - patched[20:40, 20:40]
        noise.append((detect(noisy(photo, 1, 1)), detect(noisy(photo, 1, 2))))
        patch.append((usual[150:], detect(patched)[150:]))
        mirror.append((usual, detect(photo[:, ::-1])[:, ::-1]))
        dark.append((usual, detect(photo // 2)))
    kept = sum(half.sum() for _, half in dark) / sum(full.sum() for full, _ in dark)
    return [name, changed(noise), changed(patch), changed(mirror), changed(dark), f"{kept:.1%}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", type=Path)
    parser.add_argument("photos", type=Path, help="a folder of JPEGs, of which every other one is used")
    options = parser.parse_args()

    finders: dict[str, Detect] = {f"`{name}`": partial(our_points, options.command, name) for name in PRESETS}
    finders["`find_contours`"] = partial(level_points, 0)
    finders["`find_contours` after a blur of 1"] = partial(level_points, 1)
    headings = ["Pixels", "Straight edge, worst point", "Disc, worst diameter", "Disc, scatter"]
    publish("quality.md", "accuracy", table(headings, accuracy(finders)))

    photos = [np.asarray(cv2.imread(str(path))) for path in sorted(options.photos.glob("*.jpg"))[::2]]
    rows = [steadiness(f"`{name}`", partial(our_edges, options.command, name), photos) for name in PRESETS]
    headings = [
        "Edge pixels changed by",
        "Noise",
        "A far patch",
        "A mirror",
        "Half the exposure",
        "Their number then",
    ]
    publish("quality.md", "steadiness", table(headings, [*rows, steadiness("Canny", canny_edges, photos)]))


if __name__ == "__main__":
    main()
