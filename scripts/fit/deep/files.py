"""Photos, references and targets in folders.

A target is a PNG file of its photo's size and stem. Red is the ridge, which peaks on a contour and places
it. Green is the worth of an edge pixel to a scorer that forgives a few pixels, and ranks the contours.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import cv2
import numpy as np
import scipy.io
from numpy.typing import NDArray

Array = NDArray[Any]
Item = TypeVar("Item")
Result = TypeVar("Result")

IMAGE_SUFFIXES = (".bmp", ".jpeg", ".jpg", ".pgm", ".png", ".ppm", ".tif", ".tiff", ".webp")
LONGEST_SIDE = 640
RIDGE_SIGMA = 1.0
FORGIVEN_PIXELS = 3.8


class InputError(Exception):
    """A fault in the user's files or flags, in one line."""


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    with ThreadPoolExecutor() as pool:
        return list(pool.map(work, items))


def by_stem(folder: Path, suffixes: tuple[str, ...] = IMAGE_SUFFIXES) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for path in sorted(folder.iterdir()):
        if path.suffix.lower() in suffixes and not path.name.startswith("."):
            if path.stem in files:
                raise InputError(f"{path}: has the same stem as {files[path.stem].name}")
            files[path.stem] = path
    if not files:
        raise InputError(f"{folder}: holds no images")
    return files


def paired(photos: Path, others: Path) -> list[tuple[Path, Path]]:
    """Each photo with the file of its stem among `others`."""
    partners, found = by_stem(others, (*IMAGE_SUFFIXES, ".mat")), by_stem(photos)
    for stem, path in found.items():
        if stem not in partners:
            raise InputError(f"{path}: {others} has no file of this stem")
    return [(path, partners[stem]) for stem, path in found.items()]


def read_image(path: Path, flags: int) -> Array:
    data = np.fromfile(path, np.uint8)
    image = cv2.imdecode(data, flags) if data.size else None
    if image is None:
        raise InputError(f"{path}: cannot be read as an image")
    return np.asarray(image)


def read_rgb(path: Path) -> Array:
    """Bytes at full size. Deeper samples are stretched over their own range."""
    bgr = read_image(path, cv2.IMREAD_COLOR | cv2.IMREAD_ANYDEPTH)
    if bgr.dtype != np.uint8:
        bgr = cv2.normalize(bgr, None, 0, 255, cv2.NORM_MINMAX, cv2.CV_8U)
    return np.ascontiguousarray(bgr[..., ::-1])


def write_rgb(path: Path, rgb: Array) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(cv2.imencode(path.suffix, rgb[..., ::-1])[1].tobytes())


def fitted_shape(image: Array) -> tuple[int, int]:
    """The rows and columns at which an image is fitted on."""
    height, width = image.shape[:2]
    factor = min(1, LONGEST_SIDE / max(height, width))
    return max(1, round(height * factor)), max(1, round(width * factor))


def read_photo(path: Path) -> Array:
    rgb = read_rgb(path)
    return np.asarray(cv2.resize(rgb, fitted_shape(rgb)[::-1], interpolation=cv2.INTER_AREA))


def read_annotators(path: Path) -> list[Array]:
    """Each annotator's contours as booleans, from a BSDS500 file or a drawing of lines."""
    if path.suffix.lower() == ".mat":
        try:
            return [one["Boundaries"][0, 0] > 0 for one in scipy.io.loadmat(path)["groundTruth"].flat]
        except (IndexError, KeyError, NotImplementedError, ValueError, scipy.io.matlab.MatReadError) as error:
            raise InputError(f"{path}: holds no groundTruth with Boundaries, as BSDS500's do") from error
    values = read_rgb(path).astype(int)
    # The ground is whatever most pixels are, so lines may be of any colour.
    contrast = np.abs(values - np.median(values, axis=(0, 1))).max(axis=2)
    return [contrast > contrast.max() / 2]


def distance_to(contours: Array) -> Array:
    if not contours.any():
        return np.full(contours.shape, LONGEST_SIDE, np.float32)
    return np.asarray(cv2.distanceTransform((~contours).astype(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE))


def target_from(distances: Array) -> Array:
    """Each pixel's ridge and worth, from its distance to each annotator's contours."""
    ridge = np.exp(-0.5 * (distances / RIDGE_SIGMA) ** 2).mean(axis=0)
    near = np.exp(-((distances / FORGIVEN_PIXELS) ** 4))
    # Recall counts every annotator, but precision is content with one.
    return np.dstack([ridge, (near.mean(axis=0) + near.max(axis=0)) / 2])


def write_target(folder: Path, stem: str, target: Array) -> None:
    write_rgb(
        folder / f"{stem}.png", np.rint(255 * np.pad(target, ((0, 0), (0, 0), (0, 1)))).astype(np.uint8)
    )


def write_reference_targets(photos: Path, references: Path, targets: Path, shift: int) -> None:
    """`shift` moves the references right and down, in their own pixels."""

    def convert(pair: tuple[Path, Path]) -> None:
        photo, reference = pair
        rgb = read_rgb(photo)
        shape = fitted_shape(rgb)
        distances = []
        for contours in read_annotators(reference):
            if contours.shape != rgb.shape[:2]:
                raise InputError(f"{reference}: has another size than {photo}")
            # Moving the pixels one by one keeps a thin line whole, where resizing would not.
            places = (np.argwhere(contours) + shift + 0.5) * shape / contours.shape
            moved = np.zeros(shape, bool)
            moved[tuple(np.clip(places.astype(int), 0, np.subtract(shape, 1)).T)] = True
            distances.append(distance_to(moved))
        write_target(targets, photo.stem, target_from(np.stack(distances)))

    in_parallel(convert, paired(photos, references))


def read_examples(photos: Path, targets: Path) -> list[Array]:
    """Each photo with its target, as five bytes a pixel."""

    def read(pair: tuple[Path, Path]) -> Array:
        photo, target = read_photo(pair[0]), read_rgb(pair[1])
        if photo.shape != target.shape:
            raise InputError(f"{pair[1]}: is no target for {pair[0]}, whose size differs")
        return np.dstack([photo, target[..., :2]])

    return in_parallel(read, paired(photos, targets))
