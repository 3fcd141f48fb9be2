"""Label images and targets for the preset `objects`.

A target is a PNG file of its photo's size and stem. Red is a pixel's depth in its own object, below 0 on the
ground. Green and blue are x and y of the nearest outline's inward normal.
"""

from pathlib import Path

import cv2
import numpy as np
from scipy import ndimage

from .files import LONGEST_SIDE, Array, InputError, in_parallel, paired, read_image, read_rgb, write_rgb

ZERO = 128  # The byte that stands for 0 in all three planes.
DEPTH_STEPS, NORMAL_STEPS = 16, 127
REACH = ZERO // DEPTH_STEPS
# Crops are hardly enlarged, as that would blur a shared outline. Examples are enlarged beforehand instead.
ENLARGEMENT = 2.5


def read_labels(path: Path) -> Array:
    """Objects counted from 1. They may be stored as numbers or as colours, and 0 or black is the ground."""
    stored = read_image(path, cv2.IMREAD_UNCHANGED)
    if stored.ndim == 3:
        stored = stored[..., :3].astype(np.int64) @ [1, 1 << 16, 1 << 32]
    values, labels = np.unique(np.r_[0, stored.ravel()], return_inverse=True)
    if values[0] < 0:
        raise InputError(f"{path}: has labels below 0")
    labels = labels[1:].reshape(stored.shape)
    # A mask says only what is ground.
    return np.asarray(ndimage.label(labels)[0] if len(values) == 2 else labels)


def windows(labels: Array, margin: int) -> list[tuple[int, tuple[slice, ...]]]:
    """Each label, and its surroundings."""
    return [
        (label, tuple(slice(max(side.start - margin, 0), side.stop + margin) for side in box))
        for label, box in enumerate(ndimage.find_objects(labels), 1)
        if box
    ]


def target_from(labels: Array) -> Array:
    """The image's border is no outline."""
    depths = np.full(labels.shape, -REACH, np.float32)
    normals = np.zeros((*labels.shape, 2), np.float32)
    for label, window in windows(labels, REACH):
        own = (labels[window] == label).astype(np.uint8)
        within, beyond = (
            cv2.distanceTransform(m, cv2.DIST_L2, cv2.DIST_MASK_PRECISE) for m in (own, 1 - own)
        )
        depth = np.clip(np.where(own, within - 0.5, 0.5 - beyond), -2 * REACH, 2 * REACH).astype(np.float32)
        smooth = cv2.GaussianBlur(depth, (0, 0), 0.8, borderType=cv2.BORDER_REPLICATE)
        slope = np.dstack(
            [cv2.Sobel(smooth, -1, *d, borderType=cv2.BORDER_REPLICATE) for d in ((1, 0), (0, 1))]
        )
        # In the middle of a thin object the slopes cancel, and so shall the normal.
        slope /= np.maximum(np.linalg.norm(slope, axis=2, keepdims=True), 4)
        nearest = depth > depths[window]
        depths[window][nearest], normals[window][nearest] = depth[nearest], slope[nearest]
    planes = np.dstack([DEPTH_STEPS * depths, NORMAL_STEPS * normals])
    return np.asarray(np.clip(np.rint(planes + ZERO), 0, 255).astype(np.uint8))


def enlarged_labels(labels: Array, factor: float) -> Array:
    """Each object is enlarged as a smooth shape, where the nearest pixel would give it stairs."""
    shape = np.rint(np.multiply(labels.shape, factor)).astype(int)
    nearest = cv2.resize(labels.astype(np.float32), shape[::-1], interpolation=cv2.INTER_NEAREST_EXACT)
    blocky, large = nearest.astype(int), np.zeros(shape, int)
    best = cv2.GaussianBlur((blocky == 0).astype(np.float32), (0, 0), factor / 2)
    for label, window in windows(blocky, REACH):
        cover = cv2.GaussianBlur((blocky[window] == label).astype(np.float32), (0, 0), factor / 2)
        large[window][cover > best[window]] = label
        np.maximum(best[window], cover, out=best[window])
    return large


def write_targets(photos: Path, references: Path, targets: Path) -> None:
    def convert(pair: tuple[Path, Path]) -> None:
        photo, reference = pair
        labels = read_labels(reference)
        if labels.shape != read_rgb(photo).shape[:2]:
            raise InputError(f"{reference}: has another size than {photo}")
        write_rgb(targets / f"{photo.stem}.png", target_from(labels))

    in_parallel(convert, paired(photos, references))


def write_enlarged(photos: Path, references: Path, new_photos: Path, new_targets: Path) -> None:
    """The middle of each example, with larger objects."""

    def convert(pair: tuple[Path, Path]) -> None:
        rgb, labels = read_rgb(pair[0]), read_labels(pair[1])
        side = round(LONGEST_SIDE / ENLARGEMENT)
        middle = tuple(slice(max(size - side, 0) // 2, (size + side) // 2) for size in labels.shape)
        labels = enlarged_labels(labels[middle], ENLARGEMENT)
        name = f"{pair[0].stem}.png"
        write_rgb(
            new_photos / name, cv2.resize(rgb[middle], labels.shape[::-1], interpolation=cv2.INTER_CUBIC)
        )
        write_rgb(new_targets / name, target_from(labels))

    in_parallel(convert, paired(photos, references))


def read_examples(photos: Path, targets: Path) -> list[Array]:
    """Each photo with its target, six bytes a pixel. A large one is cut up, so objects keep their size."""

    def read(pair: tuple[Path, Path]) -> list[Array]:
        photo, target = map(read_rgb, pair)
        if photo.shape != target.shape:
            raise InputError(f"{pair[1]}: is no target for {pair[0]}, whose size differs")
        down, across = -(-np.array(photo.shape[:2]) // LONGEST_SIDE)
        strips = np.array_split(np.dstack([photo, target]), down)
        return [tile.copy() for strip in strips for tile in np.array_split(strip, across, axis=1)]

    return [tile for tiles in in_parallel(read, paired(photos, targets)) for tile in tiles]
