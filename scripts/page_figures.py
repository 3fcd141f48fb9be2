#!/usr/bin/env python3
"""Renew the figures of docs/page.md and the README's screenshot, after scripts/page.sh --build-only."""

import argparse
import json
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

from browser import BUILD, Page, page_in_chromium
from PIL import Image
from selenium.webdriver import Keys
from tables import DOCS, publish, table

TURNS, RUNS, WARM_UP = 5, 12, 4

# Through the page's own worker. Giving the image again makes it forget the result.
TIME_IN_PAGE = """
const [preset, address, runs, done] = arguments;
(async () => {
  const [{ Engine }, { readPicture }] = await Promise.all([import("./engine.js"), import("./images.js")]);
  const engine = (window.timedEngine = window.timedEngine || new Engine(() => {}));
  const picture = await readPicture(await (await fetch(address)).blob(), address);
  const times = [];
  for (let run = 0; run < runs; ++run) {
    await engine.give("image", { ...picture });
    const request = { preset, changes: {}, view: "edges", overlay: false, scored: false };
    times.push((await engine.ask("picture", request)).milliseconds);
  }
  return times;
})().then(done);
"""


def native_times(program: Path, image: Path, preset: str) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        copies = [shutil.copy(image, f"{folder}/{run}.png") for run in range(RUNS)]
        options = ["--preset", preset, "--device", "cpu", "--threads", "1", "--json", "-o", f"{folder}/maps"]
        lines = subprocess.run([str(program), *copies, *options], check=True, capture_output=True).stdout
    return [json.loads(line)["detect_ms"] for line in lines.splitlines()]


def speed_table(page: Page, program: Path) -> str:
    image = BUILD / "timed.png"
    Image.open(DOCS.parent / "data/coffee.png").resize((481, 321), Image.Resampling.LANCZOS).save(image)
    rows = []
    for preset in ("photo", "deep"):
        native, in_page = [], []
        for _ in range(TURNS):
            native += native_times(program, image, preset)[WARM_UP:]
            in_page += page.driver.execute_async_script(TIME_IN_PAGE, preset, "../timed.png", RUNS)[WARM_UP:]
        ours, theirs = statistics.median(native), statistics.median(in_page)
        rows.append([f"`{preset}`", f"{ours:.1f}", f"{theirs:.1f}", f"{theirs / ours:.1f}"])
    return table(["481x321, one thread", "Native, ms", "In the page, ms", "Ratio"], rows)


def take_screenshot(page: Page) -> None:
    page.enter("ants", "2048")
    page.click("view-colony")
    page["frame"].send_keys(Keys.END, *[Keys.ARROW_LEFT] * 3)
    page.click("readings")
    page.driver.save_screenshot(BUILD / "page.png")
    Image.open(BUILD / "page.png").convert("RGB").save(DOCS / "images/page.jpg", quality=88, subsampling=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", type=Path, help="an optimised aco-edges program")
    program = parser.parse_args().command
    with page_in_chromium() as page:
        page.open()
        size = sum((BUILD / path.lstrip("/")).stat().st_size for path in page.fetched)
        download = f"The first visit downloads {size / 1e6:.2f} MB, its sample included."
        publish("page.md", "figures", f"{download}\n\n{speed_table(page, program)}")
        take_screenshot(page)


if __name__ == "__main__":
    main()
