#!/usr/bin/env python3
"""Make docs/images and the table of docs/parameters.md. Needs Pillow, OpenCV and scikit-image."""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from accuracy import canny_edges
from PIL import Image, ImageDraw, ImageFont
from published_methods import PRESETS
from tables import DOCS, publish, table

DATA = DOCS.parent / "data"
IMAGES = DOCS / "images"
CAPTION_HEIGHT, GAP = 26, 6

EDGE_SWEEPS = ("threshold=0.1,auto,0.4", "scale=1,2,4", "min-length=1,30,80", "preset=photo,deep,fine")
COLONY_SWEEPS = (
    "ants=16,64,256,1024",
    "steps=8,32,128,512",
    "alpha=0,0.25,2,8",
    "beta=0,1,3,12",
    "rho=0,0.002,0.02,0.2",
)
CHANGES = ("seed=2", "ants=64", "steps=16", "alpha=0", "alpha=8", "beta=0.5", "beta=8", "rho=0.9")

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


def draw_sweeps(program: Path, photo: Path, options: str, sweeps: Sequence[str], name: str) -> None:
    """The command's own sheets, one below the other under the first one's title."""
    title_height = 36
    sheets = [np.asarray(detect(program, photo, f"{options} --invert --sweep {sweep}")) for sweep in sweeps]
    rows = np.vstack([sheets[0], *(later[title_height:] for later in sheets[1:])])
    Image.fromarray(rows).quantize(8).save(IMAGES / name, optimize=True)


def effects(program: Path, photos: Sequence[Path]) -> str:
    def agreement(photo: Path, preset: str, change: str) -> float:
        with tempfile.TemporaryDirectory() as folder:
            run = [str(program), str(photo), "--preset", preset, "--json", "-o"]
            subprocess.run([*run, f"{folder}/usual.png"], check=True, capture_output=True)
            scoring = ["--reference", f"{folder}/usual.png", "--tolerance", "2px"]
            line = subprocess.check_output([*run, f"{folder}/changed.png", f"--{change}", *scoring])
            return float(json.loads(line)["f"])

    rows = [
        [
            f"`{preset}`",
            *(f"{np.mean([agreement(photo, preset, change) for photo in photos]):.2f}" for change in CHANGES),
        ]
        for preset in ("photo", "deep", "fine", "lines", "classic")
    ]
    return table(["Preset", *(f"`{change}`" for change in CHANGES)], rows)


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

    draw_sweeps(program, cat, "", EDGE_SWEEPS, "parameters.png")
    with tempfile.NamedTemporaryFile(suffix=".png") as file:
        Image.open(coffee).reduce(2).save(file.name)
        draw_sweeps(program, Path(file.name), "--preset classic", COLONY_SWEEPS, "colony-parameters.png")
    publish("parameters.md", "effects", effects(program, (coffee, camera, cat)))

    with tempfile.NamedTemporaryFile(suffix=".png") as file:
        small = Image.open(camera).reduce(2)
        small.save(file.name)
        maps = [(name, detect(program, Path(file.name), f"--preset {name}")) for name in (*PRESETS, "photo")]
    sheet([("input", small), *maps], 4).convert("L").save(IMAGES / "published-methods.png", optimize=True)


if __name__ == "__main__":
    main()
