#!/usr/bin/env python3
"""Make the pictures in docs/images from the sample photos. Needs Pillow, OpenCV and scikit-image."""

import argparse
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from accuracy import canny_edges
from PIL import Image, ImageDraw, ImageFont, ImageOps
from published_methods import PRESETS
from tables import DOCS

DATA = DOCS.parent / "data"
IMAGES = DOCS / "images"
CAPTION_HEIGHT, GAP = 26, 6

Panel = tuple[str, Image.Image]


def detect(program: Path, photo: Path, options: str, mode: str = "L") -> Image.Image:
    with tempfile.NamedTemporaryFile(suffix=".png") as output:
        subprocess.run([program, photo, "-o", output.name, *options.split()], check=True)
        return Image.open(output.name).convert(mode)


def canny(photo: Path) -> Image.Image:
    return Image.fromarray(~canny_edges(np.asarray(Image.open(photo).convert("RGB"))[..., ::-1]))


def sheet(panels: Sequence[Panel], columns: int) -> Image.Image:
    """Panels of one size, each under its caption."""
    width, height = panels[0][1].width + GAP, panels[0][1].height + CAPTION_HEIGHT
    page = Image.new("RGB", (columns * width - GAP, -(-len(panels) // columns) * height), "white")
    for index, (caption, panel) in enumerate(panels):
        x, y = index % columns * width, index // columns * height
        ImageDraw.Draw(page).text((x + 2, y + 3), caption, "black", ImageFont.load_default(17))
        page.paste(panel, (x, y + CAPTION_HEIGHT))
    return page


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", type=Path, help="the aco-edges program")
    program = parser.parse_args().command
    coffee, camera, cat = DATA / "coffee.png", DATA / "camera.png", DATA / "chelsea.png"
    IMAGES.mkdir(exist_ok=True)

    detectors: list[Panel] = [("data/coffee.png", Image.open(coffee)), ("Canny", canny(coffee))]
    detectors += [(name, detect(program, coffee, f"--preset {name} --invert")) for name in ("photo", "deep")]
    sheet(detectors, 2).save(IMAGES / "coffee.jpg", quality=88)
    detect(program, coffee, f"--timelapse {IMAGES / 'timelapse.gif'}")
    vectors = ("--preset", "deep", "--curves", "0.5")
    subprocess.run([program, coffee, *vectors, "-o", IMAGES / "coffee.svg"], check=True)

    outlines = "--preset objects --map regions --overlay"
    beads, cell = (detect(program, DATA / name, outlines, "RGB") for name in ("beads.png", "cell.png"))
    objects: list[Panel] = [
        ("data/beads.png", beads),
        ("data/cell.png, a part", cell.crop((150, 170, 550, 570))),
    ]
    sheet(objects, 2).save(IMAGES / "objects.jpg", quality=92, subsampling=0)

    heuristic, pheromone, edges = (
        detect(program, camera, f"--map {kind}") for kind in ("heuristic", "pheromone", "edges")
    )
    stages: list[Panel] = [("data/camera.png", Image.open(camera)), ("heuristic", heuristic)]
    stages += [("pheromone", pheromone), ("edges", edges)]
    sheet(stages, 2).save(IMAGES / "stages.jpg", quality=88)

    settings = ["", "--threshold 0.1", "--threshold 0.4", "--no-ants", "--scale 2", "--min-length 80"]
    settings += ["--preset fine", "--preset fine --scale 2", "--preset fine --threshold 0.4"]
    maps = [(options or "defaults", ImageOps.invert(detect(program, cat, options))) for options in settings]
    sheet(maps, 3).quantize(8).save(IMAGES / "parameters.png", optimize=True)

    with tempfile.NamedTemporaryFile(suffix=".png") as file:
        small = Image.open(camera).reduce(2)
        small.save(file.name)
        maps = [(name, detect(program, Path(file.name), f"--preset {name}")) for name in (*PRESETS, "photo")]
    sheet([("input", small), *maps], 4).convert("L").save(IMAGES / "published-methods.png", optimize=True)


if __name__ == "__main__":
    main()
