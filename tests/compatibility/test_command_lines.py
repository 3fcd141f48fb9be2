"""The flags, JSON keys, parameter files and PNGs of release 1.0."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

FILES = Path(__file__).parent / "files"
INTERFACES = [json.loads(path.read_text()) for path in sorted(FILES.rglob("interface.json"))]
SAME_BITS = ["classic", "tian", "tian-demo", "nezamabadi", "baterina", "liu-fang", "parts"]


@pytest.fixture
def run(command, tmp_path, monkeypatch):
    """Runs a command line beside a copy of the files, and a set of three images with their references."""
    shutil.copytree(FILES, tmp_path, dirs_exist_ok=True)
    program = Path(command).resolve()
    monkeypatch.chdir(tmp_path)
    for folder, source in (("images", "scene.png"), ("truth", "fine.png")):
        Path(folder).mkdir()
        for stem in "abc":
            shutil.copy(source, f"{folder}/{stem}.png")
    return lambda line: subprocess.check_output([program, *line.split()], text=True)


def key_paths(value, above=""):
    if isinstance(value, list):
        return {path for item in value for path in key_paths(item, above)}
    if isinstance(value, dict):
        return {path for key in value for path in (above + key, *key_paths(value[key], f"{above}{key}."))}
    return set()


def stored_parameters(png):
    return Image.open(png).text["Description"]


def assignments(text):
    return {
        line for line in text.splitlines() if " = " in line and not line.startswith(("#", "format-version"))
    }


@pytest.mark.parametrize(("name", "flags"), [item for old in INTERFACES for item in old["flags"].items()])
def test_flags(run, name, flags):
    assert set(flags.split()) <= set(re.findall(r"(?<![\w-])--?[\w-]+", run(f"{name} --help")))


@pytest.mark.parametrize(("line", "keys"), [item for old in INTERFACES for item in old["keys"].items()])
def test_json_keys(run, line, keys):
    printed = [json.loads(text) for text in run(f"{line} --json").splitlines()]
    assert set(keys.split()) <= key_paths(printed)


def test_a_parameter_file_may_name_the_ink_beside_another_heuristic(run):
    assert json.loads(run("scene.png --config second/swapped.toml -o new.png --json"))["edge_pixels"] > 0


@pytest.mark.parametrize("name", ["tracing.toml", "parts.toml", "second/lines.toml"])
def test_a_parameter_file_is_read_whole(run, name):
    run(f"scene.png --config {name} -o new.png")
    assert assignments(Path(name).read_text()) <= assignments(stored_parameters("new.png"))


@pytest.mark.parametrize("name", ["photo", "fine", "second/lines", "second/deep", *SAME_BITS])
def test_a_map_is_made_again_from_the_parameters_inside_it(run, name):
    Path("used.toml").write_text(stored_parameters(f"{name}.png"))
    run("scene.png --config used.toml -o new.png")
    assert assignments(stored_parameters(f"{name}.png")) <= assignments(stored_parameters("new.png"))
    assert json.loads(run(f"compare new.png {name}.png --tolerance 2px --json"))["f"] > 0.8
    if name in SAME_BITS:
        np.testing.assert_array_equal(Image.open("new.png"), Image.open(f"{name}.png"))
