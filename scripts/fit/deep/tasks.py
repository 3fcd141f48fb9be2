"""What differs between the network of `deep` and that of `objects`."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from torch import Tensor

from . import files, network, object_crops, object_files, object_scenes, scenes
from .crops import Camera, Examples
from .files import Array

# The file has one plane of log odds of a contour: this share of the worth's, and the rest of the ridge's.
WORTH_SHARE = 0.3


@dataclass(frozen=True)
class Task:
    preset: str
    purpose: int  # Its number in a weights file.
    shape: dict[str, list[int]]  # Of the built-in network.
    crop: int
    batch: int
    read_examples: Callable[[Path, Path], list[Array]]
    write_scenes: Callable[[Path, Path, int, int], None]
    examples: type[Examples]
    camera: type[Camera]
    loss: Callable[[Tensor, Tensor], Tensor]
    to_file: Array  # The file's four planes from the fitted ones.
    from_file: tuple[int, ...]  # The file's plane that each fitted one starts as.


CONTOURS = Task(
    preset="deep",
    purpose=0,
    shape={"widths": [32, 64, 96, 160, 192], "down": [0, 2, 4, 4, 2], "up": [1, 1, 2, 1]},
    crop=288,
    batch=24,
    read_examples=files.read_examples,
    write_scenes=scenes.write_scenes,
    examples=Examples,
    camera=Camera,
    loss=network.loss,
    to_file=np.array([[1 - WORTH_SHARE, 0, 0, WORTH_SHARE], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 0]]),
    from_file=(0, 1, 2, 0),
)

OBJECTS = Task(
    preset="objects",
    purpose=1,
    shape={"widths": [32, 64, 96, 128, 128], "down": [0, 1, 1, 2, 3], "up": [1, 1, 1, 1]},
    crop=320,
    batch=20,
    read_examples=object_files.read_examples,
    write_scenes=object_scenes.write_scenes,
    examples=object_crops.ObjectExamples,
    camera=object_crops.Microscope,
    loss=object_crops.loss,
    to_file=np.eye(4),
    from_file=(0, 1, 2, 3),
)

TASKS = {task.preset: task for task in (CONTOURS, OBJECTS)}
