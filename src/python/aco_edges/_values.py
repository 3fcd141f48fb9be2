"""Between Python's values and the text that the library's parameters are written in."""

import contextlib
import enum
from collections.abc import Sequence
from typing import TypeAlias, TypeVar

import numpy as np

from ._core import ParameterError

Value: TypeAlias = bool | int | float | str | np.generic | Sequence[float]
Choice = TypeVar("Choice", bound=enum.Enum)


def to_text(value: Value) -> str:
    """The library judges the text, so that its ranges and messages are the only ones."""
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, Sequence) and not isinstance(value, str):
        return ":".join(map(str, value))
    return str(value)


def from_text(name: str, text: str) -> Value:
    if name == "weights":  # A path, whatever it looks like.
        return text
    if text in ("true", "false"):
        return text == "true"
    if ":" in text:
        return tuple(map(float, text.split(":")))
    for number in (int, float):
        with contextlib.suppress(ValueError):
            return number(text)
    return text


def choose(choices: type[Choice], argument: str, word: str) -> Choice:
    if word not in choices.__members__:
        raise ParameterError(f"{argument}: must be one of {', '.join(choices.__members__)}, not {word!r}")
    return choices[word]
