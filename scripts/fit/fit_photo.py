#!/usr/bin/env python3
"""Fit the photo heuristic's network and write its weights as C++.

Usage: fit_photo.py SAMPLE_CUES IMAGES_DIR TRUTH_DIR UNLABELLED_DIR ACO_EDGES src/heuristic/photo_weights.hpp

The colony judges a contour by a whole tour, so the network is fitted the same way: each
pixel's log-odds are blended with the mean over a tour through it before they meet the truth.
"""

import argparse
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import scipy.io
from perceptron import Adam, Array, as_header

Example = tuple[Array, Array, int]  # RGB bytes, each pixel's target in 0..1, tours to sample

INPUTS = 4 * 9 + 3
RECTIFIED_UNITS = 11
POINTS_IN_TOUR = 8
TOUR_SHARE = 0.7
NEAR_PIXELS = 2.5
DRAWN_SCENES = 80
# How often the examples with true references count, against once for the model-labelled ones.
TRUE_WEIGHT = 3
# Odds that are too even would saturate the heuristic on all clear edges.
LOG_ODDS_SHIFT = -0.85


def is_near(edges: Array) -> Array:
    distance: Array = cv2.distanceTransform((edges == 0).astype(np.uint8), cv2.DIST_L2, 3)
    return distance <= NEAR_PIXELS


def to_bytes(pixels: Array) -> Array:
    return np.asarray(np.clip(np.rint(pixels), 0, 255), np.uint8)


def altered(rgb: Array, rng: np.random.Generator) -> Array:
    """The same scene as another camera might have taken it."""
    pixels = 255 * (rgb / 255) ** rng.uniform(0.7, 1.4)
    grey = (pixels @ (0.299, 0.587, 0.114))[..., None]
    colourful = rng.random() < 0.7
    pixels = grey + (pixels - grey) * (rng.uniform(0.6, 1.4) if colourful else 0)
    pixels = pixels.mean() + (pixels - pixels.mean()) * rng.uniform(0.6, 1.1)
    if rng.random() < 0.3:
        pixels = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.4, 0.9))
    if rng.random() < 0.3:
        pixels += rng.normal(0, rng.uniform(1, 8), pixels.shape if colourful else grey.shape)
    return to_bytes(pixels)


def photos(images: Path, truth: Path, rng: np.random.Generator) -> Iterator[Example]:
    for path in sorted(images.glob("*.jpg")):
        rgb = cv2.imread(str(path))[..., ::-1]
        annotators = scipy.io.loadmat(truth / f"{path.stem}.mat")["groundTruth"][0]
        share = np.mean([is_near(one["Boundaries"][0, 0]) for one in annotators], axis=0)
        # Recall counts every annotator, but precision is content with one.
        target = (share + np.minimum(1, 2.5 * share)) / 2
        yield rgb, target, 700
        yield altered(rgb, rng), target, 250
        yield altered(rgb, rng), target, 250


def model_labelled(images: Path, command: Path) -> Iterator[Example]:
    """Photos with the outlines of the preset deep. The references alone are too few even for this network."""
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))
    paths = sorted(images.iterdir())[::2]
    with tempfile.TemporaryDirectory() as maps:
        flags = "--preset deep --scale 1 --no-ants --map heuristic --format tif"
        subprocess.run([command, *paths, "-o", f"{maps}/", *flags.split()], check=True)
        for path in paths:
            eta = cv2.imread(f"{maps}/{path.stem}.tif", cv2.IMREAD_UNCHANGED)
            yield cv2.imread(str(path))[..., ::-1], np.minimum(1, 1.15 * cv2.dilate(eta, disc)), 250


def drawn_scenes(rng: np.random.Generator) -> Iterator[Example]:
    """Flat shapes and bare noise, which no photo shows the network."""
    for _ in range(DRAWN_SCENES):
        labels = np.zeros((320, 400), np.uint8)
        for label in range(1, int(rng.integers(1, 9))):
            centre = rng.uniform((40, 40), (360, 280))
            if rng.random() < 0.5:
                axes = rng.integers(8, 90, 2).tolist()
                outline = cv2.ellipse2Poly(
                    centre.astype(int).tolist(), axes, int(rng.integers(180)), 0, 360, 3
                )
            else:
                outline = cv2.convexHull((centre + rng.uniform(-80, 80, (4, 2))).astype(np.int32))
            cv2.fillPoly(labels, [np.asarray(outline, np.int32)], (label,))
        channels = int(rng.choice((1, 3)))
        noise = float(rng.choice((0, 0, 2, 5, 10, 20, 40)))
        steps = rng.choice((-1, 1), (9, channels)) * rng.uniform(15 + 1.5 * noise, 120, (9, channels))
        steps[0] = 0
        pixels = (rng.uniform(90, 165) + steps)[labels] + rng.normal(0, noise, (*labels.shape, channels))
        edges = cv2.morphologyEx(labels, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
        yield to_bytes(np.broadcast_to(pixels, (*labels.shape, 3))), is_near(edges), 120


def sample(program: Path, example: Example) -> tuple[Array, Array]:
    rgb, target, tours = example
    command = [str(program), str(rgb.shape[1]), str(rgb.shape[0]), str(tours)]
    output = subprocess.run(command, input=rgb.tobytes(), stdout=subprocess.PIPE, check=True).stdout
    rows = np.frombuffer(output, np.float32).reshape(-1, POINTS_IN_TOUR, 2 + INPUTS)
    return rows[..., 2:], target[rows[..., 1].astype(int), rows[..., 0].astype(int)].astype(np.float32)


def fit(cues: Array, targets: Array, rng: np.random.Generator) -> Array:
    """Adam on the cross-entropy. Rows: a weight for each input, the biases, the output weights."""
    batch, epochs = 256, 16
    mean, spread = cues.mean((0, 1), np.float64), cues.std((0, 1), np.float64)
    ones = np.ones((*targets.shape, 1), np.float32)
    inputs = np.concatenate([((cues - mean) / spread).astype(np.float32), ones], axis=2)
    weights = (rng.normal(size=(INPUTS + 2, RECTIFIED_UNITS + 1)) * 0.15).astype(np.float32)
    weights[:-1, -1], weights[-1, -1] = 0, 1
    adam = Adam(weights, epochs * len(inputs) // batch)

    def blend(values: Array) -> Array:
        return np.asarray((1 - TOUR_SHARE) * values + TOUR_SHARE * values.mean(1, keepdims=True))

    for _ in range(adam.steps):
        chosen = rng.integers(len(inputs), size=batch)
        rows = inputs[chosen].reshape(-1, INPUTS + 1)
        sums = rows @ weights[:-1]
        active = sums > 0
        active[:, -1] = True
        units = sums * active
        log_odds = blend((units @ weights[-1]).reshape(batch, -1))
        error = blend(1 / (1 + np.exp(-log_odds)) - targets[chosen]).ravel() / len(rows)
        slope = np.vstack([rows.T @ (error[:, None] * weights[-1] * active), error @ units])
        slope += Adam.DECAY * weights
        slope[-1, -1] = 0
        adam.descend(slope)

    raw = weights.astype(np.float64)
    raw[:INPUTS] /= spread[:, None]
    raw[INPUTS] -= mean @ raw[:INPUTS]
    raw[INPUTS, -1] += LOG_ODDS_SHIFT
    raw[:-1] /= np.log(2)
    return raw


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for name in ("sample_cues", "images", "truth", "unlabelled", "command", "header"):
        parser.add_argument(name, type=Path)
    options = parser.parse_args()
    if not any(options.images.glob("*.jpg")):
        parser.error(f"{options.images}: no JPEG files")
    rng = np.random.default_rng(1)
    sources = (photos(options.images, options.truth, rng), drawn_scenes(rng))
    samples = TRUE_WEIGHT * [sample(options.sample_cues, example) for source in sources for example in source]
    samples += [
        sample(options.sample_cues, example)
        for example in model_labelled(options.unlabelled, options.command)
    ]
    cues, targets = (np.concatenate(part) for part in zip(*samples, strict=True))
    origin = "scripts/fit/fit_photo.py, from BSDS500's train split, drawn scenes and model-labelled photos"
    legend = "the cues of each level, the image's means, the biases, the output weights"
    options.header.write_text(as_header(fit(cues, targets, rng), origin, "aco_edges", legend, "photo_weight"))


if __name__ == "__main__":
    main()
