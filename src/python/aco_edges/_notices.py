"""What the command prints on stderr, as warnings."""

import os
import sys
import warnings
from collections.abc import Sequence

from ._values import Value, from_text


class BlankWarning(RuntimeWarning):
    """The result is nearly blank though the image is not.

    `remedy` holds keyword arguments that find its edges; it is empty where none can.
    """

    remedy: dict[str, Value]


class BlurWarning(RuntimeWarning):
    """The image's edges are too soft for the scale. `remedy` holds keyword arguments that mend that."""

    remedy: dict[str, Value]


def advice_warning(cause: str, remedy: Sequence[tuple[str, str]], is_of_blur: bool, subject: str) -> Warning:
    values = {name.replace("-", "_"): from_text(name, text) for name, text in remedy}
    arguments = ", ".join(f"{name}={value!r}" for name, value in values.items())
    text = cause + (f"; try `{arguments}`" if values else "")
    warning: BlurWarning | BlankWarning = (
        BlurWarning(f"{subject}ragged: {text}")
        if is_of_blur
        else BlankWarning(f"{subject}nearly blank: {text}")
    )
    warning.remedy = values
    return warning


def warn(warning: Warning) -> None:
    """Names the caller's line, however deep in the package this is called."""
    level, frame = 1, sys._getframe()
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        level, frame = level + 1, frame.f_back
    warnings.warn(warning, stacklevel=level)
