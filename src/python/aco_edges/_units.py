import math
from collections.abc import Iterable
from dataclasses import dataclass

from . import _core
from ._core import ParameterError


@dataclass(frozen=True)
class Units:
    """Where an image's pixels lie in the world; by default, on themselves."""

    origin: tuple[float, float] = (0, 0)
    """The place of the top left pixel's centre."""
    right: tuple[float, float] = (1, 0)
    """From a pixel to the next in its row."""
    down: tuple[float, float] = (0, 1)
    """From a pixel to the next in its column."""
    name: str = "px"
    """Of the unit of length."""
    in_degrees: bool = False
    """The three above are longitude and latitude. Lengths are then metres on the WGS 84 ellipsoid."""

    def __post_init__(self) -> None:
        area = self.right[0] * self.down[1] - self.right[1] * self.down[0]
        if area == 0 or not math.isfinite(area + sum(self.origin)):
            raise ParameterError("units: a pixel needs a finite place and an area")

    @classmethod
    def from_transform(cls, transform: Iterable[float], unit: str = "m") -> "Units":
        """From rasterio's `dataset.transform`, which starts at the image's corner. `unit` may be "degree"."""
        a, b, c, d, e, f, *_ = transform
        in_degrees = unit.lower() in ("deg", "degree", "degrees")
        return cls(
            (c + (a + b) / 2, f + (d + e) / 2), (a, d), (b, e), "m" if in_degrees else unit, in_degrees
        )


def native_units(pixel_size: str | None, units: Units | None) -> _core.Units | None:
    """None for pixels."""
    if pixel_size is not None:
        if units is not None:
            raise ParameterError("pixel-size: give either that or units")
        return _core.pixel_size(str(pixel_size))
    if units is None:
        return None
    if not isinstance(units, Units):
        raise ParameterError('units: an array has no size of its own; give a Units, or pixel_size="0.25um"')
    return _core.Units(units.origin, units.right, units.down, units.name, units.in_degrees)
