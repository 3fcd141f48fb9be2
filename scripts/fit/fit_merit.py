#!/usr/bin/env python3
"""Fit the judge of the preset `objects` on label images and drawn scenes, and write its weights as C++.

It learns how well a tour matches an object, and which of an object's rival tours is the best.
"""

import argparse
import subprocess
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from deep.files import InputError, in_parallel, paired, read_rgb
from deep.object_files import read_labels
from deep.object_scenes import scene
from deep.scenes import log_uniform
from numpy.random import Generator
from perceptron import Adam, Array, as_header

Example = tuple[Array, Array]  # RGB and labels

TRAITS, UNITS = 33, 16  # As in src/objects/merit.hpp.
WRONG_IOU, RIGHT_IOU = 0.4, 0.8
RIVALS, RANKING_WEIGHT = 8, 2
# The best of an object's many parts would beat the whole by chance, so each doubling of a tour's length earns
# so many bits, counted from an ordinary length.
LENGTH_BONUS, ORDINARY_LENGTH = 0.5, 50


def to_bytes(pixels: Array, deviation: float, rng: Generator) -> Array:
    noisy = pixels + rng.normal(0, deviation, (*pixels.shape[:2], 1))
    return np.asarray(np.clip(np.rint(noisy), 0, 255), np.uint8)


def worn(example: Example, rng: Generator) -> Example:
    """The network knows its own examples too well. It is less sure of them turned, blurred and noisy."""
    rgb, labels = example
    zoom, size = log_uniform(rng, 0.55, 1.7), np.array(labels.shape[::-1])
    side = max(min(int(0.72 * zoom * size.min()), 360), 1)
    warp = cv2.getRotationMatrix2D((size / 2).tolist(), rng.uniform(0, 360), zoom)
    warp[:, 2] += (side - size) / 2
    pixels = cv2.GaussianBlur(rgb.astype(np.float32), (0, 0), rng.uniform(0.3, 1.3))
    pixels = 255 * (cv2.warpAffine(pixels, warp, (side, side)) / 255) ** log_uniform(rng, 0.6, 1.65)
    labels = cv2.warpAffine(labels.astype(np.float32), warp, (side, side), flags=cv2.INTER_NEAREST)
    return to_bytes(pixels, np.ptp(pixels) * rng.uniform(0, 0.05), rng), labels


def drawn_scenes(count: int, rng: Generator) -> Iterator[Example]:
    for _ in range(count):
        rgb, labels = scene(rng)
        deviation = log_uniform(rng, 3, 24) if rng.random() < 0.4 else rng.uniform(0, 3)
        yield to_bytes(255 - rgb if rng.random() < 0.3 else rgb, deviation, rng), labels


def rival_tours(program: Path, weights: str, example: Example) -> list[Array]:
    """For each object, and for each tour on the ground, rows of traits and the IoU."""
    rgb, labels = example
    command = [str(program), str(rgb.shape[1]), str(rgb.shape[0]), weights]
    given = rgb.tobytes() + labels.astype(np.uint32).tobytes()
    output = subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout
    rows = np.frombuffer(output, np.float32).reshape(-1, TRAITS + 2)
    owners, rows = rows[:, -1], rows[:, :-1]
    return [rows[owners == label] for label in np.unique(owners[owners > 0])] + list(rows[owners == 0, None])


def fit(groups: list[Array], chances: Array, steps: int, rng: Generator) -> Array:
    """Rows: a weight for each trait, the biases, the output weights, and the output's bias."""
    batch, sizes, rows = 128, np.array([len(group) for group in groups]), np.concatenate(groups)
    mean, spread = rows[:, :TRAITS].mean(0), rows[:, :TRAITS].std(0) + 1e-6
    inputs = np.c_[(rows[:, :TRAITS] - mean) / spread, np.ones(len(rows), np.float32)]
    targets = np.clip((rows[:, TRAITS] - WRONG_IOU) / (RIGHT_IOU - WRONG_IOU), 0, 1)
    weights = (rng.normal(size=(TRAITS + 3, UNITS - 1)) * 0.15).astype(np.float32)
    weights[-1] = 0
    adam, firsts = Adam(weights, steps), np.cumsum(sizes) - sizes
    for chosen in rng.choice(len(groups), (steps, batch, 1), p=chances / chances.sum()):
        rivals = firsts[chosen] + rng.integers(sizes[chosen], size=(batch, RIVALS))
        given, wanted = inputs[rivals.ravel()], targets[rivals]
        units = np.maximum(given @ weights[:-2], 0)
        log_odds = (units @ weights[-2] + weights[-1, 0]).reshape(batch, RIVALS)
        wins = np.exp(log_odds - log_odds.max(1, keepdims=True))
        wins /= wins.sum(1, keepdims=True)
        # The cross-entropy, half of it on the likely winner, less the winner's expected worth.
        error = (1 / (1 + np.exp(-log_odds)) - wanted) * (wins + 1 / RIVALS) / 2
        error -= RANKING_WEIGHT * wins * (wanted - (wins * wanted).sum(1, keepdims=True))
        error = error.ravel() / batch
        slope = Adam.DECAY * weights
        slope[:-2] += given.T @ (error[:, None] * weights[-2] * (units > 0))
        slope[-2] += error @ units
        slope[-1, 0] += error.sum()
        adam.descend(slope)

    raw = np.c_[weights, np.zeros(len(weights))]
    raw[:TRAITS] /= spread[:, None]
    raw[TRAITS] -= mean @ raw[:TRAITS]
    raw[-2:] /= np.log(2)
    # The first trait is a quarter of the length's log2, and the last unit passes it on.
    raw[0, -1], raw[-2, -1] = 4, LENGTH_BONUS
    raw[-1, 0] -= LENGTH_BONUS * np.log2(ORDINARY_LENGTH)
    return np.asarray(raw)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sample_tours", type=Path)
    parser.add_argument("header", type=Path)
    parser.add_argument(
        "--set", nargs=2, type=Path, action="append", default=[], metavar=("PHOTOS", "LABELS")
    )
    parser.add_argument("--weights", default="built-in", help="the network")
    parser.add_argument(
        "--examples", type=int, default=200, help="worn ones of each set; twice as many scenes"
    )
    parser.add_argument("--steps", type=int, default=16000)
    options = parser.parse_args()
    rng = np.random.default_rng(1)
    scenes = list(drawn_scenes(2 * options.examples, rng))
    sources = [(scenes, 0.6), ([worn(one, rng) for one in scenes], 0.6)]
    try:
        for folders in options.set:
            own = [(read_rgb(photo), read_labels(labels)) for photo, labels in paired(*folders)]
            others = [worn(own[index % len(own)], rng) for index in range(options.examples)]
            sources += [(own, 0.3 / len(options.set)), (others, 0.7 / len(options.set))]
    except (InputError, OSError) as error:
        parser.error(str(error))

    groups: list[Array] = []
    chances: list[float] = []
    for examples, share in sources:
        found = in_parallel(lambda one: rival_tours(options.sample_tours, options.weights, one), examples)
        count = sum(map(len, found))
        groups += [group for image in found for group in image]
        chances += [share / max(count, 1)] * count
    origin = "scripts/fit/fit_merit.py, from CC0 nuclei and drawn scenes"
    legend = "the traits, the biases, the output weights, the output's bias"
    weights = fit(groups, np.array(chances), options.steps, rng)
    options.header.write_text(as_header(weights, origin, "aco_edges::objects", legend, "merit_weight"))


if __name__ == "__main__":
    main()
