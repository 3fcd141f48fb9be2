import multiprocessing
import pickle
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from maps import assert_same_map
from PIL import Image

import aco_edges


def test_threads_share_a_detector(small):
    detector = aco_edges.Detector(device="cpu", threads=2, steps=64)
    images = [small[shift:, 2 * shift :] for shift in range(24)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(detector.detect, images))
    for found, image in zip(together, images, strict=True):
        assert_same_map(found, detector.detect(image))


@pytest.mark.parametrize("call", ["detect", "detect_batch", "compare"])
def test_python_runs_during_a_call(small, call):
    detector = aco_edges.Detector(device="cpu", threads=1, steps=32768)
    noise = np.random.default_rng(1).random((2, 1000, 1000)) < 0.02
    work = {
        "detect": lambda: detector.detect(small),
        "detect_batch": lambda: detector.detect_batch([small]),
        "compare": lambda: aco_edges.compare(*noise),
    }[call]
    turns = 0
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(work)
        while not future.done():
            time.sleep(0.0001)
            turns += 1
    future.result()
    # A call that kept the GIL would allow a turn or two, however long it took.
    assert turns > 20


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_uses_and_drops_its_parents_detector(small):
    held = [aco_edges.Detector(device="cpu", threads=3)]
    expected = held[0].detect(small)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: assert_same_map(held.pop().detect(small), expected), daemon=True
    )
    child.start()
    child.join(60)
    assert child.exitcode == 0


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_fork_and_a_pickle_keep_the_weights_that_were_read(root, small, tmp_path):
    path = tmp_path / "12:30.weights"
    path.write_bytes((root / "src/network/deep.weights").read_bytes())
    detector = aco_edges.Detector("deep", device="cpu", steps=16, weights=str(path))
    path.write_text("replaced")
    expected = detector.detect(small)
    assert detector.parameters["weights"] == str(path)
    assert_same_map(pickle.loads(pickle.dumps(detector)).detect(small), expected)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: assert_same_map(detector.detect(small), expected), daemon=True
    )
    child.start()
    child.join(60)
    assert child.exitcode == 0


@pytest.mark.parametrize(
    ("preset", "threads", "images"), [("photo", 1, 1), ("photo", 3, 4), ("classic", 3, 1)]
)
def test_ctrl_c_ends_a_call_of_hours(preset, threads, images, small):
    detector = aco_edges.Detector(preset, device="cpu", threads=threads, ants=1 << 14, steps=1 << 22)
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        for _ in range(2):
            signal.setitimer(signal.ITIMER_REAL, 0.2)
            with pytest.raises(KeyboardInterrupt):
                detector.detect_batch([small] * images)
    finally:
        signal.signal(signal.SIGALRM, previous)


def test_the_dask_example(root, small, tmp_path):
    pytest.importorskip("distributed")
    images = {"a.png": small, "a.tif": small[::-1], "b.png": small[30:, :, 1]}
    for name, image in images.items():
        Image.fromarray(image).save(tmp_path / name)
    (tmp_path / "broken.png").write_text("no picture")
    (tmp_path / "oversized.pgm").write_text("P5 50000 50000 255\n")
    (tmp_path / "notes.txt").write_text("skipped")

    example = [sys.executable, root / "docs/examples/dask_folder.py", tmp_path, tmp_path / "edges"]
    run = subprocess.run([*example, "--preset", "fine"], capture_output=True, text=True, timeout=300)
    assert (run.returncode, run.stdout) == (1, "3 of 5 images done\n"), run.stderr
    assert "broken.png: " in run.stderr
    assert "oversized.pgm: " in run.stderr
    for name, image in images.items():
        written = np.asarray(Image.open(tmp_path / "edges" / f"{name}.png"))
        assert_same_map(written, aco_edges.detect(image, "fine"))
