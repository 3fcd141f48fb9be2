"""Edge detection by a colony of ants, with the same bits on a GPU and on a CPU.

edges = aco_edges.detect(image, preset="photo", seed=1)
curves = aco_edges.contours(image, preset="fine")
labels, polygons, table = aco_edges.regions(image, preset="lines", pixel_size="0.25um")
"""

from ._core import DeviceError, ImageError, ParameterError, preset_names
from ._core import version as _version
from ._detector import Detector, Stream, contours, detect, regions
from ._notices import BlankWarning, BlurWarning
from ._results import Contour, Detection, Polygon, Regions
from ._scores import Curve, RegionScores, Scores, SetScores, compare, compare_regions, evaluate
from ._units import Units

__all__ = [
    "BlankWarning",
    "BlurWarning",
    "Contour",
    "Curve",
    "Detection",
    "Detector",
    "DeviceError",
    "ImageError",
    "ParameterError",
    "Polygon",
    "RegionScores",
    "Regions",
    "Scores",
    "SetScores",
    "Stream",
    "Units",
    "compare",
    "compare_regions",
    "contours",
    "detect",
    "evaluate",
    "preset_names",
    "regions",
]
__version__ = _version()
