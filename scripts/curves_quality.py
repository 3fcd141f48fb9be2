#!/usr/bin/env python3
"""Measure corners, curves and strokes on drawings, and write the tables of docs/curves.md.

Needs potrace, Pillow, SciPy and the font DejaVu Sans.
"""

import argparse
import csv
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont
from scipy.spatial import KDTree
from tables import DOCS, publish, table

Array = NDArray[Any]
FINER = 8  # Drawings are made so much larger, and reduced.


def save(canvas: Image.Image, path: Path, rng: Generator) -> Path:
    grey = 225 - 0.7 * np.asarray(canvas.reduce(FINER), float)
    Image.fromarray(np.rint(grey + rng.normal(0, 2, grey.shape)).astype(np.uint8)).save(path)
    return path


def on_canvas(points: Array) -> list[tuple[int, int]]:
    return [(x, y) for x, y in np.floor((points + 0.5) * FINER).astype(int).tolist()]


def round_about(centre: tuple[int, int], radii: Array, turns: Array) -> Array:
    return np.asarray(centre + radii[:, None] * np.c_[np.cos(2 * np.pi * turns), np.sin(2 * np.pi * turns)])


def logo(path: Path, rng: Generator) -> Array:
    """Returns the corners of its star and its cog."""
    canvas = Image.new("L", (900 * FINER, 620 * FINER))
    draw = ImageDraw.Draw(canvas)
    star = round_about((230, 190), np.tile([165, 63], 5), np.arange(10) / 10 + rng.random())
    teeth = (np.arange(12)[:, None] + [0, 0.15, 0.45, 0.6]).ravel() / 12
    cog = round_about((650, 190), np.tile([125, 160, 160, 125], 12), teeth + rng.random())
    for shape in (star, cog):
        draw.polygon(on_canvas(shape), 255)
    draw.ellipse([FINER * value for value in (595, 135, 705, 245)], 0)
    place = (30 + rng.random()) * FINER, (390 + rng.random()) * FINER
    draw.text(place, "ACO Rk&g", 255, ImageFont.truetype("DejaVuSans-Bold.ttf", 150 * FINER))
    save(canvas, path, rng)
    return np.concatenate([star, cog])


def fibres(path: Path, width: float, rng: Generator) -> list[Array]:
    """30 fibres of 150 to 300 pixels on 600x600, which bend with radii from about 100 pixels up."""
    canvas = Image.new("L", (600 * FINER, 600 * FINER))
    drawn: list[Array] = []
    while len(drawn) < 30:
        way = np.arange(rng.uniform(150, 300))
        angles = rng.uniform(0, 7) + rng.normal(0, 0.003) * way + 0.3 * np.sin(way / 60 + rng.uniform(0, 7))
        points = rng.uniform(0, 600, 2) + np.cumsum(np.c_[np.cos(angles), np.sin(angles)], axis=0)
        if points.min() > 10 and points.max() < 590:
            aside = width / 2 * np.c_[-np.sin(angles), np.cos(angles)]
            ImageDraw.Draw(canvas).polygon(on_canvas(np.r_[points + aside, (points - aside)[::-1]]), 255)
            drawn.append(points)
    save(canvas, path, rng)
    return drawn


def output_of(*command: object) -> str:
    return subprocess.check_output([str(word) for word in command], text=True)


def contours(program: Path, image: Path, options: str) -> list[Array]:
    rows: dict[str, list[tuple[float, float]]] = {}
    text = output_of(program, image, "--format", "csv", "-o", "-", *options.split())
    for row in csv.DictReader(text.splitlines()):
        rows.setdefault(row["contour"], []).append((float(row["x"]), float(row["y"])))
    return [np.array(points) for points in rows.values()]


def count_nodes(svg: str) -> int:
    """Pieces, and for a straight last one its Z; a start is counted only as the last piece's end."""
    nodes = 0
    for data in re.findall(r' d="([^"]*)"', svg):
        for letter, numbers in re.findall(r"([LlCc])([^A-Za-z]*)", data):
            nodes += len(re.findall(r"-?[\d.]+", numbers)) // (2 if letter in "Ll" else 6)
        ends = re.fullmatch(r"M(\S+) .*[ L](\S+) Z", data)
        nodes += bool(ends and ends[1] != ends[2])
    return nodes


def logo_row(program: Path, image: Path, seed: int) -> list[str]:
    corners = logo(image, np.random.default_rng(seed))
    ours = output_of(
        program, image, *("--preset", "fine", "--curves", 0.2, "--invert", "--format", "svg", "-o", "-")
    )
    (DOCS / "images/logo.svg").write_text(ours)
    theirs = output_of("potrace", "--svg", "--output", "-", image)
    misses = KDTree(np.concatenate(contours(program, image, "--preset fine"))).query(corners)[0]
    closed = f"{ours.count(' Z')} of {ours.count('<path')}"
    return [str(seed), str(count_nodes(ours)), str(count_nodes(theirs)), closed, f"{misses.max():.2f}"]


def is_whole(fibre: Array, strokes: list[Array], reach: float) -> bool:
    """Whether a stroke covers 90% of it, and lies on it with 90% of its own points."""
    tree = KDTree(fibre)
    return any(
        np.mean(tree.query(stroke)[0] < reach) >= 0.9
        and np.mean(KDTree(stroke).query(fibre)[0] < reach) >= 0.9
        for stroke in strokes
    )


def fibre_row(program: Path, image: Path, width: float, seeds: range) -> list[str]:
    whole = paths = branches = 0
    for seed in seeds:
        drawn = fibres(image, width, np.random.default_rng(seed))
        strokes = contours(program, image, "--preset lines --strokes")
        whole += sum(is_whole(fibre, strokes, width / 2 + 1.5) for fibre in drawn)
        paths += len(strokes)
        branches += len(contours(program, image, "--preset lines"))
    return [
        str(width),
        f"{whole / (30 * len(seeds)):.0%}",
        *(f"{n / len(seeds):.0f}" for n in (paths, branches)),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", type=Path, help="the aco-edges program")
    program = parser.parse_args().command
    with tempfile.TemporaryDirectory() as folder:
        image = Path(folder, "drawing.pgm")
        headings = ["Seed", "Nodes", "potrace's", "Closed outlines", "Worst corner, px"]
        publish(
            "curves.md", "logo", table(headings, [logo_row(program, image, seed) for seed in (101, 102, 103)])
        )
        rows = [fibre_row(program, image, width, range(101, 121)) for width in (2, 3, 5)]
        publish("curves.md", "fibres", table(["Width, px", "Whole fibres", "Strokes", "Contours"], rows))


if __name__ == "__main__":
    main()
