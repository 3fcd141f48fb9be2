"""What the page saves, against what its command line gives when it is pasted into a shell."""

import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageCms

DATA = Path(__file__).parents[2] / "data"


@pytest.fixture
def paste(page, command, tmp_path):
    def run(more=""):
        """Runs the page's command in tmp_path, and returns what it printed and the files that it wrote."""
        line = page["command"].get_attribute("textContent")
        before = set(tmp_path.iterdir())
        path = f"{Path(command).parent}:{os.environ['PATH']}"
        settings = {"cwd": tmp_path, "env": os.environ | {"PATH": path, "LC_ALL": "C.UTF-8"}, "text": True}
        printed = subprocess.check_output(["bash", "-c", f"{line} {more}"], **settings)
        return printed, sorted(set(tmp_path.iterdir()) - before - {tmp_path / "saved"})

    return run


def saved(page, tmp_path, kind):
    shutil.rmtree(tmp_path / "saved", ignore_errors=True)
    page.click(f"save-{kind}")
    for _ in range(600):
        if files := list(tmp_path.glob(f"saved/*.{kind}")):
            return files[0]
        time.sleep(0.05)
    pytest.fail(f"no {kind} was saved: {page['error'].text}")


def rgb(file):
    return np.asarray(Image.open(file).convert("RGB"))


def assert_same_picture(page, paste, tmp_path):
    (written,) = paste()[1]
    assert np.array_equal(rgb(saved(page, tmp_path, "png")), rgb(written)), page["command"].text
    written.unlink()


@pytest.fixture
def photo(page, tmp_path):
    image = Image.open(DATA / "coffee.png").reduce(3)
    image.save(tmp_path / "photo.png")
    page.give("image", tmp_path / "photo.png")
    return image


def test_every_preset(page, paste, photo, tmp_path):
    page.click("overlay")
    for preset in page["preset"].text.split():
        page.choose("preset", preset)
        page.enter("ants", "333")
        assert_same_picture(page, paste, tmp_path)


def test_every_view(page, paste, photo, tmp_path):
    page.enter("threshold", "0.1")
    for control in ("view-heuristic", "view-pheromone", "view-edges", "view-regions", "overlay"):
        page.click(control)
        assert_same_picture(page, paste, tmp_path)


@pytest.mark.parametrize(
    ("preset", "view"), [("lines", "edges"), ("photo", "regions"), ("objects", "regions")]
)
def test_vectors_and_tables(page, paste, tmp_path, preset, view):
    Image.open(DATA / "beads.png").crop((0, 0, 200, 160)).save(tmp_path / "beads.png")
    page.give("image", tmp_path / "beads.png")
    page.choose("preset", preset)
    page.click("overlay")
    page.click(f"view-{view}")
    for kind in ("svg", "csv"):
        (written,) = paste(f"-o out.{kind}")[1]
        assert written.read_text().count("\n") > 3
        assert saved(page, tmp_path, kind).read_text() == written.read_text()


def test_the_parameter_file_and_the_clipboard(page, paste, command, photo, tmp_path):
    page.choose("preset", "classic")
    page.click("overlay")
    page.enter("beta", "1.5")
    options = ["--config", saved(page, tmp_path, "toml"), "-o", tmp_path / "again.png"]
    subprocess.run([command, tmp_path / "photo.png", *options], check=True)
    assert np.array_equal(rgb(tmp_path / "again.png"), rgb(saved(page, tmp_path, "png")))
    page.driver.set_permissions("clipboard-read", "granted")
    page.click("copy")
    page.wait_for("copied", "Copied")
    copied = page.driver.execute_async_script("navigator.clipboard.readText().then(arguments[0])")
    assert copied == "aco-edges photo.png --preset classic --beta 1.5 -o photo-edges.png"


def test_scores_and_errors(page, paste, tmp_path):
    shutil.copytree(DATA, tmp_path / "data")
    page.choose("sample", "data/scene.png")
    page.wait_for("scores", "Precision")
    page.choose("truth-as", "centres")
    page.click("view-errors")
    printed, (_, errors) = paste("--json")
    scores = [
        f"{float(re.search(rf'.{key}.:([0-9.]+)', printed)[1]):.3f}" for key in ("precision", "recall", "f")
    ]
    assert re.findall(r"[0-9.]+", page["scores"].text) == scores
    assert np.array_equal(rgb(saved(page, tmp_path, "png")), rgb(errors))


def test_files_as_people_save_and_name_them(page, paste, photo, tmp_path):
    turned = Image.Exif()
    turned[274] = 6
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    # Red and green change places, for whoever heeds the profile.
    profile = profile.replace(b"rXYZ", b"tXYZ").replace(b"gXYZ", b"rXYZ").replace(b"tXYZ", b"gXYZ")
    cut_out = photo.convert("RGBA")
    cut_out.paste((200, 30, 30, 0), (0, 0, 60, 60))
    labels = Image.fromarray(np.asarray(photo.convert("L").resize((8, 6)).resize(photo.size, 0)) // 40)
    page.click("view-heuristic")
    for name, image, options in [
        ("it's $(a) photo.jpg", photo, {"exif": turned, "icc_profile": profile}),
        ("-grey\x1b.jpg", photo.convert("L"), {"progressive": True}),
        ("eval", photo, {"format": "png", "icc_profile": profile}),
        ("palette é.png", photo.quantize(16), {}),
        ("cut-out.png", cut_out, {}),
        ("labels.png", labels, {}),
    ]:
        image.save(tmp_path / name, **options)
        page["image-file"].send_keys(str(tmp_path / name))
        page.wait_for("image-name", name[:4])
        assert page["caveat"].text == ""
        assert_same_picture(page, paste, tmp_path)


def test_the_page_says_where_the_command_may_differ(page, photo, tmp_path):
    veiled = photo.convert("RGBA")
    veiled.putalpha(100)
    for name, image, cause in [
        ("deep.png", Image.fromarray(np.asarray(photo.convert("L"), np.uint16) * 200), "has 16 bits"),
        ("veiled.png", veiled, "has translucent pixels"),
        ("print.jpg", photo.convert("CMYK"), "is in CMYK"),
        ("web.webp", photo, "is no PNG or JPEG"),
    ]:
        image.save(tmp_path / name)
        page.give("image", tmp_path / name)
        assert f"{name} {cause}" in page["caveat"].text
