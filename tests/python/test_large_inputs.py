"""Dask arrays and the frames of a video."""

import os
import pickle
import signal
import subprocess

import dask.array
import distributed
import numpy as np
import pytest
from maps import assert_same_map
from PIL import Image

import aco_edges


def by_command(command, folder, image, *flags):
    Image.fromarray(image).save(folder / "in.tif")
    subprocess.run(
        [command, folder / "in.tif", "-o", folder / "out.tif", *flags], check=True, capture_output=True
    )
    return np.asarray(Image.open(folder / "out.tif"))


@pytest.mark.parametrize(("preset", "kind"), [("photo", "edges"), ("lines", "strength")])
def test_a_dask_array_has_the_commands_bits(command, photo, tmp_path, preset, kind):
    planes = dask.array.from_array(np.moveaxis(photo, 2, 0), chunks=(1, 170, 90))
    found = aco_edges.detect(planes, preset, map=kind, tile=256, channel_axis=0)
    assert isinstance(found, dask.array.Array)
    expected = by_command(command, tmp_path, photo, "--preset", preset, "--map", kind, "--tile", "256")
    assert_same_map(found.compute(), expected)


def test_a_large_array_is_measured_as_the_command_does(command, photo, tmp_path):
    deep = np.tile(photo[..., 1].astype(np.uint16) * 3 + 900, (6, 4))
    deep[2200:2216, 30:46] = 4000
    found = aco_edges.detect(dask.array.from_array(deep, chunks=700), "fine", no_ants=True, tile=1024)
    assert_same_map(
        found.compute(),
        by_command(command, tmp_path, deep, "--preset", "fine", "--no-ants", "--tile", "1024"),
    )


def test_nothing_is_read_before_it_is_needed():
    def refuse(block):
        raise OSError("was read")

    image = dask.array.zeros((40960, 40960), dtype="u1", chunks=8192).map_blocks(
        refuse, meta=np.empty((0, 0), "u1")
    )
    found = aco_edges.detect(image, "fine", tile=8192)
    assert (found.shape, found.dtype) == (image.shape, np.uint8)


def test_what_tiles_cannot_do_is_done_whole_unless_they_are_asked_for(small):
    lazy = dask.array.from_array(small)
    assert_same_map(aco_edges.detect(lazy, map="regions"), aco_edges.detect(small, map="regions"))
    assert_same_map(aco_edges.detect(lazy, "classic"), aco_edges.detect(small, "classic"))
    with pytest.raises(aco_edges.ParameterError, match="in order"):
        aco_edges.detect(lazy, map="regions", tile=128)
    with pytest.raises(ValueError, match="Dask"):
        aco_edges.detect(small, tile=128)


def test_a_cluster_survives_a_killed_worker(photo, tmp_path):
    def die_once(block):
        try:
            (tmp_path / "killed").touch(exist_ok=False)
        except FileExistsError:
            return block
        os.kill(os.getpid(), signal.SIGKILL)

    found = aco_edges.detect(dask.array.from_array(photo, chunks=200), tile=128, threads=1)
    expected = found.compute(scheduler="synchronous")
    with distributed.Client(
        n_workers=2, threads_per_worker=1, dashboard_address=None, local_directory=tmp_path
    ):
        assert_same_map(found.map_blocks(die_once, meta=found._meta).compute(), expected)
    assert (tmp_path / "killed").exists()


def test_a_stream_holds_its_state(small):
    dimmer = (small * 0.98).astype(np.uint8)
    alone = aco_edges.detect(dimmer, map="strength")
    stream = aco_edges.Stream(carry=0.8)
    first, second = stream.detect_batch([small, dimmer], map="strength")
    assert_same_map(first, aco_edges.detect(small, map="strength"))
    assert (second != alone).any()
    copy = pickle.loads(pickle.dumps(stream))
    assert repr(copy) == repr(stream)
    assert_same_map(copy.detect(dimmer, map="strength"), alone)
    stream.restart()
    assert_same_map(stream.detect(dimmer, map="strength"), alone)
    with pytest.raises(aco_edges.ParameterError, match="carry"):
        aco_edges.Detector(carry=0.8)


def test_soft_edges_get_a_remedy():
    y, x = np.indices((220, 220))
    soft = (
        125
        + 95 * np.tanh((70 - np.hypot(x - 110, y - 110)) / 8)
        + np.random.default_rng(1).normal(0, 3, x.shape)
    )
    with pytest.warns(aco_edges.BlurWarning) as caught:
        assert len(aco_edges.contours(soft.astype(np.uint8), "fine")) > 1
    assert len(aco_edges.contours(soft.astype(np.uint8), "fine", **caught[0].message.remedy)) == 1
