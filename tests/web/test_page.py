"""The page as a user meets it."""

import base64
import io
import re
import struct
import time
import zlib
from pathlib import Path

import numpy as np
import pytest
from browser import BUILD
from PIL import Image
from selenium.webdriver import ActionChains, Keys

DATA = Path(__file__).parents[2] / "data"


def on_stage(page):
    address = page.driver.execute_script("return arguments[0].toDataURL()", page["picture"])
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(address.split(",")[1]))).convert("RGB"))


def press(page, *keys):
    ActionChains(page.driver).send_keys(*keys).perform()
    page.settle()


def drop(page, file, target):
    page.driver.execute_script(
        """const [target, name, content] = arguments, dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(content)], name));
        target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));""",
        page[target],
        file.name,
        list(file.read_bytes()),
    )


def test_the_known_answers_of_every_preset(browser):
    if not (BUILD / "tests/ports/known_answers.js").exists():
        pytest.skip("needs a build with -DACO_EDGES_TESTS=ON")
    browser.driver.get(f"{browser.address}/tests/ports/")
    browser.driver.set_script_timeout(300)
    lines = browser.driver.execute_async_script(
        """const done = arguments[0], lines = [];
        window.Module = { print: (line) => lines.push(line), postRun: () => done(lines) };
        document.head.append(Object.assign(document.createElement("script"), { src: "known_answers.js" }));"""
    )
    assert lines[0] == "WebAssembly SIMD"
    assert re.fullmatch(r"[1-9]\d* passed, 0 failed", lines[-1]), lines


def test_a_visit_is_small_and_a_network_comes_only_when_needed(page):
    assert "edge pixels" in page["figures"].text
    assert sum((BUILD / path.lstrip("/")).stat().st_size for path in page.fetched) <= 2_000_000
    page.fetched.clear()
    page.give("image", DATA / "chelsea.png")
    page.choose("preset", "deep")
    page.enter("ants", "300")
    assert page.fetched == ["/site/deep.weights"]


def test_a_network_that_does_not_come_is_named_and_tried_again(page):
    weights = BUILD / "site/objects.weights"
    aside = weights.rename(BUILD / "objects.weights")
    try:
        page.choose("preset", "objects")
        assert page["error"].text == "objects.weights: could not be downloaded."
        assert not page["save-png"].is_enabled()
    finally:
        aside.rename(weights)
    page.click("reset")
    assert page["error"].text == ""
    assert "edge pixel" in page["figures"].text


def test_each_view_differs(page):
    seen = set()
    for view in ("image", "heuristic", "pheromone", "edges", "regions"):
        page.click(f"view-{view}")
        seen.add(on_stage(page).tobytes())
    assert len(seen) == 5
    page.choose("preset", "classic")
    assert page["view-edges"].is_selected() and not page["view-regions"].is_enabled()


def test_the_keyboard_reaches_a_slider_the_views_and_the_zoom(page):
    def tab_to(name):
        for _ in range(40):
            press(page, Keys.TAB)
            if page.driver.switch_to.active_element == page[name]:
                return
        pytest.fail(f"Tab never reaches {name}")

    tab_to("view-edges")
    press(page, Keys.ARROW_LEFT)
    assert "--map pheromone" in page["command"].get_attribute("textContent")
    tab_to("port")
    fitted = page["picture"].size["width"]
    press(page, "++")
    assert page["picture"].size["width"] == pytest.approx(2 * fitted, abs=2)
    press(page, "0")
    assert page["picture"].size["width"] == fitted
    before = on_stage(page)
    tab_to("slider-ants")
    press(page, Keys.HOME, Keys.ARROW_RIGHT)
    assert "2 ants" in page["figures"].text
    assert (on_stage(page) != before).any()


def test_the_controls_follow_the_method(page):
    assert not page.driver.find_elements("id", "value-memory")
    page.choose("preset", "classic")
    page.driver.find_element("tag name", "summary").click()
    page.choose("value-transition", "acs")
    page.enter("q0", "0,9")
    assert "--q0 0.9" in page["command"].get_attribute("textContent")
    page.choose("value-transition", "roulette")
    assert "--q0" not in page["command"].get_attribute("textContent")
    page.enter("ants", "<b>many")
    assert re.fullmatch("ants: must be a whole number .* not '<b>many'", page["error"].text)
    assert page["value-ants"].get_attribute("value") == "auto"


def test_a_run_of_hours_gives_way_to_the_next_change(page):
    page["value-steps"].send_keys(Keys.CONTROL, "a", Keys.NULL, "16000000", Keys.ENTER)
    time.sleep(0.5)
    assert page["stage"].get_attribute("aria-busy") == "true"
    page.enter("steps", "32")
    assert "32 steps" in page["figures"].text


def test_too_little_memory_is_said_and_survived(page):
    page.choose("preset", "objects")
    page.enter("ants", "2000000")
    assert "memory" in page["error"].text
    page.enter("ants", "100")
    assert "100 ants" in page["figures"].text


def test_the_colony_plays(page):
    page.click("view-colony")
    page.wait_for("step", "step 512 of 512")
    page["frame"].send_keys(Keys.HOME)
    assert page["play"].text == "Play"
    assert int(page["frame"].get_attribute("max")) >= 40
    first = on_stage(page)
    page["frame"].send_keys(Keys.ARROW_RIGHT)
    assert (on_stage(page) != first).any()
    page["frame"].send_keys(Keys.END)
    trails = [(frame[..., 0] > 170).sum() for frame in (first, on_stage(page))]
    assert trails[0] == 0 and trails[1] > 1000


def test_a_dropped_reference_gives_scores_and_errors(page):
    drop(page, DATA / "scene-truth.png", "open-reference")
    page.wait_for("error", "but the image is 600×400")
    drop(page, DATA / "scene.png", "port")
    page.wait_for("image-name", "scene.png")
    drop(page, DATA / "scene-truth.png", "open-reference")
    page.wait_for("scores", "Precision")
    page.choose("preset", "classic")
    page.enter("ants", "8")
    page.click("view-errors")
    assert (on_stage(page) == (0, 114, 178)).all(axis=2).sum() > 100
    page.click("remove-reference")
    assert page["scores"].text == "" and page["view-edges"].is_selected()


def png_of_size(width, height):
    def chunk(kind, content):
        return (
            struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(b"\0" * 99)) + chunk(b"IEND", b"")


def test_a_bad_file_is_named_with_its_cause_and_the_image_stays(page, tmp_path):
    before = on_stage(page)
    for name, content, cause in [
        ("<img src=x>.png", b"notes", "is not an image"),
        ("empty.png", b"", "is empty"),
        ("cut.png", (DATA / "camera.png").read_bytes()[:50000], "is damaged or cut off"),
        ("cut.jpg", (DATA / "retina.jpg").read_bytes()[:50000], "is damaged or cut off"),
        ("stack.tif", b"II*\0" + bytes(99), "is a TIFF"),
        ("vast.png", png_of_size(40000, 30000), "40000×30000 pixels is too large"),
    ]:
        (tmp_path / name).write_bytes(content)
        page["image-file"].send_keys(str(tmp_path / name))
        page.wait_for("error", f"{name}: {cause}")
    assert (on_stage(page) == before).all()


def test_a_blank_result_comes_with_a_remedy_that_works(page, tmp_path):
    y, x = np.indices((900, 900)) % 20 - 10
    Image.fromarray(np.where(np.hypot(x, y) < 4, 140, 20).astype(np.uint8)).save(tmp_path / "dots.png")
    page.give("image", tmp_path / "dots.png")
    assert "Nearly blank" in page["notices"].text
    page["notices"].find_element("tag name", "button").click()
    page.settle()
    assert page["notices"].text == ""
    assert int(re.search(r"([\d,]+) edge pixels", page["figures"].text)[1].replace(",", "")) > 20000


def test_a_narrow_screen_keeps_the_picture_above_the_sliders(page):
    page.open(360, 740)
    assert page.driver.execute_script("return document.documentElement.scrollWidth") == 360
    page.enter("scale", "2")
    picture, field = (
        page.driver.execute_script("return arguments[0].getBoundingClientRect()", page[name])
        for name in ("picture", "value-scale")
    )
    assert 0 <= picture["top"] < picture["bottom"] <= field["top"] < field["bottom"] <= 740
