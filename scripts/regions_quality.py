#!/usr/bin/env python3
"""Score regions and the preset objects beside their baselines; write the tables of their pages in docs/.

OBJECTS holds the folders glowing, stained, particles and membranes, each with images and truth.
"""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from quality import DataSet, Row
from tables import publish, table

SEEDS = (1, 2, 3)
ABLATIONS = (
    "--alpha 0",
    "--ants 256",
    "--ants 64",
    "--ants 64 --alpha 0",
    "--ants 16",
    "--ants 16 --alpha 0",
)


def region_rows(label: str, data: DataSet, options: str) -> Iterator[Row]:
    scores = data.score(f"--map regions --baselines {options}")
    names = (f"{label}, `{options.removeprefix('--preset ')}`", "… `--no-ants`", "… threshold and watershed")
    for name, one in zip(names, (scores, *scores["baselines"]), strict=True):
        yield [name, *(f"{one[key]:.3f}" for key in ("f1", "covering", "pri", "vi"))]


def object_rows(sets: list[DataSet], network: str, ablations: tuple[str, ...]) -> Iterator[Row]:
    def row(label: str, runs: list[list[dict[str, float]]]) -> Row:
        means = [[mean(run[key] for run in seeds) for seeds in runs] for key in ("f1", "f1_70")]
        return [label, *(f"{value:.3f}" for value in (*means[0], *map(mean, means)))]

    flags = f"--preset objects --map regions --weights {network}"
    baselines = [data.score(f"{flags} --baselines")["baselines"] for data in sets]
    for options in ("", *ablations):
        runs = [[data.score(f"{flags} {options} --seed {seed}") for seed in SEEDS] for data in sets]
        yield row(f"`{options or 'objects'}`", runs)
        if not options:
            print(
                "objects found with each seed:", [[run["found_regions"] for run in seeds] for seeds in runs]
            )
            yield row("`--no-ants`", [[both[0]] for both in baselines])
    yield row("Threshold and watershed", [[both[1]] for both in baselines])


def every_fourth(data: DataSet, folder: Path) -> DataSet:
    for part in (data.images, data.truth):
        (folder / part.name).mkdir(parents=True)
        for path in sorted(part.iterdir())[3::4]:
            (folder / part.name / path.name).symlink_to(path.resolve())
    return DataSet(data.program, folder / data.images.name, folder / data.truth.name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", type=Path, help="the aco-edges program")
    parser.add_argument("objects", type=Path)
    parser.add_argument("--photos", nargs=2, type=Path, metavar=("IMAGES", "TRUTH"), help="BSDS500's val")
    parser.add_argument("--trial", type=Path, help="weights that were fitted without every fourth image")
    options = parser.parse_args()
    *sets, membranes = (
        DataSet(options.command, options.objects / name / "images", options.objects / name / "truth")
        for name in ("glowing", "stained", "particles", "membranes")
    )
    if options.photos:
        photos = DataSet(options.command, *options.photos)
        rows = [
            row for preset in ("deep", "photo") for row in region_rows("`val`", photos, f"--preset {preset}")
        ]
        rows += region_rows("Membranes", membranes, "--preset lines --scale 2")
        publish("regions.md", "scores", table(["", "F1", "Covering", "PRI", "VI"], rows))
    headings = ["F1", "Glowing", "Stained", "Particles", "Mean", "Mean at an IoU of 0.7"]
    publish("objects.md", "built-in", table(headings, object_rows(sets, "built-in", ())))
    if options.trial:
        with tempfile.TemporaryDirectory() as scratch:
            unseen = [every_fourth(data, Path(scratch, str(index))) for index, data in enumerate(sets[:2])]
            publish(
                "objects.md",
                "unseen",
                table(headings, object_rows([*unseen, sets[2]], options.trial, ABLATIONS)),
            )


if __name__ == "__main__":
    main()
