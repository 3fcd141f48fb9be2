"""What the fits of the small networks that are compiled into the core share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


class Adam:
    """Changes the weights in place, at a rate that falls to 0 over the steps."""

    RATE, DECAY = 0.01, 1e-4

    def __init__(self, weights: Array, steps: int) -> None:
        self.weights, self.steps, self.done = weights, steps, 0
        self.momentum, self.energy = np.zeros_like(weights), np.zeros_like(weights)

    def descend(self, slope: Array) -> None:
        self.done += 1
        self.momentum += 0.1 * (slope - self.momentum)
        self.energy += 0.01 * (slope**2 - self.energy)
        scale = np.sqrt(self.energy / (1 - 0.99**self.done)) + 1e-8
        self.weights -= self.RATE * (1 - self.done / self.steps) * self.momentum / scale


def as_header(weights: Array, origin: str, namespace: str, legend: str, function: str) -> str:
    rows = "".join("      {" + ", ".join(f"{value:.4f}F" for value in row) + "},\n" for row in weights)
    return f"""// Written by {origin}.
#pragma once

#include "core/portable.hpp"

namespace {namespace} {{

// Rows: {legend}.
ACO_RULE float {function}(int row, int unit) {{
  static constexpr float kWeights[{weights.shape[0]}][{weights.shape[1]}] = {{
{rows}  }};
  return kWeights[row][unit];
}}

}}  // namespace {namespace}
"""
