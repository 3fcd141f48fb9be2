#!/usr/bin/env python3
"""Score the photo and fine presets, their ablations and the baselines; write docs/quality.md's table.

Takes a few minutes on two cores. Needs Pillow.
"""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image
from tables import publish, table

Scores = dict[str, Any]
Row = list[str]

ENLARGEMENT = 4
SEEDS = 3


class DataSet(NamedTuple):
    program: Path
    images: Path
    truth: Path

    def run(self, *arguments: str | Path) -> str:
        return subprocess.run(
            [self.program, *arguments], stdout=subprocess.PIPE, text=True, check=True
        ).stdout

    def score(self, options: str) -> Scores:
        output = self.run("eval", "--json", "--truth", self.truth, "--images", self.images, *options.split())
        return dict(json.loads(output))

    def score_enlarged(self) -> Scores:
        """A reduced pixel is an edge if any of its sixteen is."""
        with tempfile.TemporaryDirectory() as large, tempfile.TemporaryDirectory() as maps:
            for path in self.images.glob("*.jpg"):
                photo = Image.open(path)
                size = (photo.width * ENLARGEMENT, photo.height * ENLARGEMENT)
                photo.resize(size, Image.Resampling.BICUBIC).save(Path(large, f"{path.stem}.ppm"))
            self.run(large, "-o", maps)
            for path in Path(maps).iterdir():
                reduced = np.asarray(Image.open(path).convert("L").reduce(ENLARGEMENT))
                Image.fromarray(reduced > 0).save(path)
            scores = json.loads(self.run("eval", "--json", "--truth", self.truth, "--maps", maps))
        return {"binary_f": scores["ods"]}


def row(label: str, scores: Scores) -> Row:
    means = scores["seeds"]["mean"] if "seeds" in scores else scores
    cells = [f"{means[key]:.4f}" if key in means else "" for key in ("ods", "ois", "ap", "binary_f")]
    if "seeds" in scores:
        cells[0] += f" ± {scores['seeds']['deviation']['ods']:.4f}"
    return [label, *cells]


def with_baselines(data: DataSet, preset: str, canny_blur: float) -> Iterator[Row]:
    scores = data.score(f"--preset {preset} --seeds {SEEDS} --baselines --canny-blur {canny_blur}")
    yield row(f"`{preset}`", scores)
    for baseline in scores["baselines"]:
        yield row(baseline["method"].replace("no ants", f"`{preset} --no-ants`"), baseline)
    yield row(f"`{preset} --alpha 0`", data.score(f"--preset {preset} --seeds {SEEDS} --alpha 0"))


def given_back(data: DataSet) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as maps:
        data.run(data.images, "-o", maps, "--map", "heuristic")
        given = f"--heuristic-map {maps}"
        yield row("Its heuristic as `--heuristic-map`", data.score(given))
        yield row("The same with `--no-ants`", data.score(f"{given} --no-ants"))
        plain = data.run("eval", "--json", "--truth", data.truth, "--maps", maps, "--nms")
        yield row("The same by `eval --nms`", json.loads(plain))


def rows(photos: DataSet, details: DataSet) -> Iterator[Row]:
    yield row("**BSDS500 `val`**", {})
    yield from with_baselines(photos, "photo", canny_blur=2)
    for options in (
        "--inertia 0",
        "--tour 4",
        "--ants 1",
        "--ants 16",
        "--ants 64",
        "--ants 256",
        "--ants 4096",
        "--heuristic fine",
    ):
        yield row(f"`photo {options}`", photos.score(options))
    yield row(f"`photo`, photos enlarged {ENLARGEMENT} times", photos.score_enlarged())
    yield from given_back(photos)
    yield row("**UDED**", {})
    yield from with_baselines(details, "fine", canny_blur=1.5)
    yield row("`photo`", details.score("--preset photo"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("command", "bsds_images", "bsds_truth", "uded_images", "uded_truth"):
        parser.add_argument(name, type=Path)
    options = parser.parse_args()
    photos = DataSet(options.command, options.bsds_images, options.bsds_truth)
    details = DataSet(options.command, options.uded_images, options.uded_truth)
    publish(
        "quality.md", "scores", table(["", "ODS", "OIS", "AP", "F of the binary map"], rows(photos, details))
    )


if __name__ == "__main__":
    main()
