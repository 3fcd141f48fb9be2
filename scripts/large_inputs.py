#!/usr/bin/env python3
"""Measure tiles, piped frames and --carry; write the tables of docs/large-inputs.md.

Needs OpenCV's and tifffile's Python packages, GNU time, and 7 GB in the temporary folder.
"""

import argparse
import itertools
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import tifffile
from numpy.typing import NDArray
from tables import publish, table

Array = NDArray[Any]
Row = list[str]

PAGE = "large-inputs.md"
LARGE, USUAL, BLOCK = 32768, (4743, 6325), 256
FRAMES, SETTLING = 40, 10


def measured(command: list[Any], frames: Iterator[bytes] | None = None) -> tuple[float, float]:
    """Seconds, and the peak of memory in MB. A child's own count would begin at this process's peak."""
    with tempfile.NamedTemporaryFile("r") as report:
        started = time.monotonic()
        timed = ["time", "-f", "%M", "-o", report.name, *map(str, command)]
        with subprocess.Popen(timed, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as run:
            assert run.stdin
            run.stdin.writelines(frames or [])
        if run.returncode:
            raise subprocess.CalledProcessError(run.returncode, command)
        return time.monotonic() - started, int(report.read()) * 1024 / 1e6


def write_mosaic(path: Path, patches: list[Array], shape: tuple[int, int]) -> None:
    count = -(-shape[0] // BLOCK) * -(-shape[1] // BLOCK)
    tiles = itertools.islice(itertools.cycle(patches), count)
    tifffile.imwrite(path, tiles, shape=shape, dtype="u1", tile=(BLOCK, BLOCK), bigtiff=True)


def tile_rows(command: list[Any], photos: list[Path], folder: Path, forms: list[str]) -> Iterator[Row]:
    patches = [np.array(cv2.imread(str(path), cv2.IMREAD_GRAYSCALE))[:BLOCK, :BLOCK] for path in photos]
    for shape, flags in ((USUAL, []), ((LARGE, LARGE), ["--tile", "2048"])):
        write_mosaic(folder / "in.tif", patches, shape)
        for form in forms:
            output = folder / f"out.{form}"
            seconds, memory = measured(
                [*command, folder / "in.tif", "--preset", "fine", *flags, "-o", output]
            )
            name = f"{shape[1]}x{shape[0]}{' in tiles' if flags else ', whole'}, to {form.upper()}"
            each = seconds * 1e9 / (shape[0] * shape[1])
            yield [
                name,
                f"{seconds:.1f}",
                f"{each:.1f}",
                f"{memory:.0f}",
                f"{output.stat().st_size / 1e6:.0f}",
            ]
            output.unlink()


def frame_rows(command: list[Any], photo: Path) -> Iterator[Row]:
    piped = [*command, "-", "--page", "all", "--format", "pgm", "-o", "-", "--carry", "0.8"]
    cases = [((160, 120), 100, "photo"), ((160, 120), 10_000, "photo"), ((1920, 1080), 1500, "deep")]
    for size, count, preset in cases:
        frame = cv2.imencode(".ppm", cv2.resize(np.asarray(cv2.imread(str(photo))), size))[1].tobytes()
        seconds, memory = measured([*piped, "--preset", preset], itertools.repeat(frame, count))
        yield [f"{count:,} of {size[0]}x{size[1]}, `{preset}`", f"{count / seconds:.0f}", f"{memory:.0f}"]


def share_near(these: Array, those: Array) -> float:
    return float(
        np.mean(
            [cv2.dilate(b.astype("u1"), np.ones((5, 5)))[a].mean() for a, b in zip(these, those, strict=True)]
        )
    )


def carry_rows(command: list[Any], clip: Path, folder: Path) -> Iterator[Row]:
    video = cv2.VideoCapture(str(clip))
    clean = np.array([video.read()[1] for _ in range(60 + FRAMES)][60:])
    noisy = np.clip(np.rint(clean + np.random.default_rng(1).normal(0, 2, clean.shape)), 0, 255).astype("u1")
    greys = [cv2.GaussianBlur(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), (0, 0), 1.5) for frame in noisy]
    moved = [(cv2.absdiff(a, b) > 10).astype("u1") for a, b in itertools.pairwise(greys)]
    still = np.array([cv2.dilate(mask, np.ones((31, 31))) == 0 for mask in moved])[SETTLING:]

    def edges(frames: Array, flags: str) -> Array:
        tifffile.imwrite(folder / "frames.tif", frames[..., ::-1], photometric="rgb")
        files: list[Any] = [folder / "frames.tif", "--stack", "-o", folder / "maps.tif"]
        subprocess.run([*command, *files, *flags.split()], check=True, capture_output=True)
        return np.asarray(tifffile.imread(folder / "maps.tif"))[SETTLING:] > 0

    ways = ("", "--carry 0.8 --carry-pheromone 0", "--carry 0.8", "--carry 0.8 --alpha 0")
    for preset in ("photo", "deep"):
        ideal = edges(clean, f"--preset {preset} --ants 8192")
        for steps in (512, 64):
            row = [f"`{preset}`, {steps} steps"]
            for way in ways:
                maps = edges(noisy, f"--preset {preset} --steps {steps} {way}")
                before, after = maps[:-1] & still, maps[1:] & still
                precision, recall = share_near(maps, ideal), share_near(ideal, maps)
                flicker = (before ^ after).sum() / (before.sum() + after.sum())
                row.append(f"{flicker:.1%}, {2 * precision * recall / (precision + recall):.3f}")
            yield row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", type=Path)
    parser.add_argument("photos", type=Path, help="a folder of JPEGs")
    parser.add_argument("--clip", type=Path, help="a video from a fixed camera, for the table of --carry")
    parser.add_argument(
        "--gpu", action="store_true", help="measure a GPU with all threads, not two CPU threads"
    )
    options = parser.parse_args()
    place = "gpu" if options.gpu else "cpu"
    command = [options.command, *("--device cuda" if options.gpu else "--device cpu --threads 2").split()]
    photos = sorted(options.photos.glob("*.jpg"))
    with tempfile.TemporaryDirectory() as name:
        rows = tile_rows(command, photos, Path(name), ["tif"] if options.gpu else ["tif", "csv"])
        publish(
            PAGE, f"tiles-{place}", table(["", "Seconds", "ns a pixel", "Memory, MB", "Output, MB"], rows)
        )
        if options.gpu:
            rows = frame_rows(command, photos[0])
            publish(PAGE, "frames-gpu", table(["Frames", "A second", "Memory, MB"], rows))
        if options.clip:
            headings = [
                "Flicker, F",
                "Nothing carried",
                "The heuristic",
                "And the pheromone",
                "The same, `--alpha 0`",
            ]
            publish(PAGE, "carry", table(headings, carry_rows(command, options.clip, Path(name))))


if __name__ == "__main__":
    main()
