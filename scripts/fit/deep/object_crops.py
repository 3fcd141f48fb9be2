"""What the network of `objects` is shown and should answer. As in crops.py, a CUDA graph can hold it."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from .crops import Camera, Dice, Examples, smoothed
from .object_files import DEPTH_STEPS, NORMAL_STEPS, ZERO

# The planes of the answer.
INSIDE, NORMAL_X, NORMAL_Y, CORE = range(4)
BAND_DEPTH, CORE_DEPTH = 3.5, 2.0
SEAM = 2.5  # Pixels beside a mirror that do not count: an outline may or may not be seen there.
# As in src/objects/heuristic.hpp.
BLOCK, STRETCHED_BLACK, STRETCHED_SPAN, LEAST_SPAN = 4, 16, 208, 42


class ObjectExamples(Examples):
    def crops(self, count: int, side: int) -> Tensor:
        """Red, green and blue from 0 to 1, the four wanted answers, and whether the pixel counts."""
        device = self.canvases.device
        dice = Dice(count, device)
        chosen, width, height = self.choose(count)
        warped = dice.either(0.8, 1.0, 0.0)
        step, stretch = dice.factor(0.62, 1.45) ** warped, dice.factor(0.88, 1.14) ** warped
        angle = dice.uniform(0, 4)
        angle = torch.lerp(angle.floor(), angle, warped) * (math.pi / 2)
        wide, tall = step * stretch * dice.either(0.5, -1.0, 1.0), step / stretch
        xx, xy, yx, yy = wide * angle.cos(), -tall * angle.sin(), wide * angle.sin(), tall * angle.cos()
        offsets = torch.arange(side, device=device) - side // 2

        def mirrored(size: Tensor, places: Tensor) -> tuple[Tensor, Tensor, Tensor]:
            """Within the example; the sign of that folding; and whether it is clear of the mirror."""
            phase = ((size * dice.uniform(0.2, 0.8)).round() + places + 0.5) % (2 * size) - size
            within = size - phase.abs()
            return within, -phase.sign(), torch.minimum(within, size - within) > SEAM

        x, sign_x, clear_x = mirrored(width, xx * offsets + xy * offsets[:, None])
        y, sign_y, clear_y = mirrored(height, yx * offsets + yy * offsets[:, None])
        planes = self.sampled(chosen, x - 0.5, y - 0.5)
        stored_depth, stored_x, stored_y = (planes[:, 3:] - ZERO).split(1, dim=1)
        depth = stored_depth / (DEPTH_STEPS * step)
        normal_x, normal_y = stored_x * sign_x, stored_y * sign_y
        normal = torch.cat([xx * normal_x + yx * normal_y, xy * normal_x + yy * normal_y], dim=1)
        inside = (depth + 0.5).clamp(0, 1)
        band = inside * ((BAND_DEPTH - depth) / 2).clamp(0, 1)
        core = (depth - CORE_DEPTH + 0.5).clamp(0, 1)
        rgb = (planes[:, :3] / 255).clamp(0, 1)
        return torch.cat([rgb, inside, normal * band / (NORMAL_STEPS * step), core, clear_x & clear_y], dim=1)


def stretched(rgb: Tensor) -> Tensor:
    """As the product stretches an image: each colour from its own darkest block, and all by one gain."""
    blocks = functional.avg_pool2d(rgb, BLOCK, ceil_mode=True)
    low, high = blocks.amin(dim=(2, 3), keepdim=True), blocks.amax(dim=(2, 3), keepdim=True)
    span = (high - low).amax(dim=1, keepdim=True).clamp(min=LEAST_SPAN)
    return STRETCHED_BLACK + (rgb - low) * (STRETCHED_SPAN / span)


class Microscope(Camera):
    """Shows crops with either sign of contrast, in any colours, unevenly lit and noisy."""

    def exposed(self, rgb: Tensor) -> Tensor:
        dice = Dice(len(rgb), rgb.device)

        def haze(cells: int) -> Tensor:
            values = torch.rand(len(rgb), 1, cells, cells, device=rgb.device)
            return functional.interpolate(values, rgb.shape[2:], mode="bicubic", align_corners=True)

        rgb = rgb + dice.either(0.4, dice.uniform(-1, 0.6), 0.0) * (rgb - smoothed(smoothed(rgb)))
        rgb = (
            rgb.clamp(1e-4, 1)
            ** dice.factor(0.7, 1.4, 1)
            ** dice.factor(0.85, 1.15, 3).lerp(rgb.new_ones(()), dice.either(0.5, 1.0, 0.0))
        )
        grey = rgb.mean(dim=1, keepdim=True)
        rgb = torch.lerp(grey, rgb, dice.either(0.2, 0.0, dice.factor(0.6, 1.4)))
        rgb = torch.lerp(rgb, rgb.roll(1, dims=1), dice.either(0.15, dice.uniform(0, 1), 0.0))
        # Each colour may get its own contrast, even of the other sign.
        tint = dice.either(0.2, dice.uniform(-0.6, 1, 3), 1.0)
        tint = tint / tint.abs().amax(dim=1, keepdim=True)
        rgb = 0.5 + (rgb - 0.5) * tint * dice.either(0.3, -1.0, 1.0)
        rgb = rgb * (1 - dice.either(0.3, dice.uniform(0, 0.6), 0.0) * haze(3))
        span = rgb.amax(dim=(1, 2, 3), keepdim=True) - rgb.amin(dim=(1, 2, 3), keepdim=True)
        glare = dice.either(0.25, dice.uniform(0, 1.1), 0.0) * span
        rgb = (rgb + glare * haze(2)) / (1 + glare)
        exposure = dice.either(0.3, dice.factor(0.25, 1), 1.0)
        noise = torch.randn_like(rgb)
        noise = torch.lerp(noise[:, :1], noise, dice.either(0.2, 1.0, 0.0))
        noise = torch.lerp(noise, 2.5 * smoothed(noise), dice.either(0.25, dice.uniform(0, 1), 0.0))
        deviation = dice.either(0.3, dice.factor(3, 24) * span.clamp(0.4, 1), dice.uniform(0, 2.5))
        return (exposure * (255 * rgb + deviation * noise)).round().clamp(0, 255)

    def __call__(self, crops: Tensor, paste_chance: float) -> tuple[Tensor, Tensor]:
        dice = Dice(len(crops), crops.device)
        rgb = stretched(self.taken(crops[:, :3]))
        # The whole image may hold darker and brighter things than the crop does.
        share = dice.either(0.3, dice.factor(0.3, 1), dice.uniform(0.9, 1.1))
        floor = (1 - share) * STRETCHED_SPAN * dice.either(0.5, dice.uniform(0, 1), 0.0)
        return (STRETCHED_BLACK + floor + share * (rgb - STRETCHED_BLACK)).round().clamp(0, 255), crops[:, 3:]


def loss(answer: Tensor, wanted: Tensor) -> Tensor:
    areas = functional.binary_cross_entropy_with_logits
    normals = (answer[:, NORMAL_X:CORE] - wanted[:, NORMAL_X:CORE]).square().sum(dim=1)
    inside, core = (areas(answer[:, plane], wanted[:, plane], reduction="none") for plane in (INSIDE, CORE))
    # The middle of a large object is of little use, and may be out of sight of its outline.
    far = functional.max_pool2d(wanted[:, NORMAL_X:CORE].abs().amax(dim=1, keepdim=True), 9, 1, 4)[:, 0] < 0.1
    weight = 1 - 0.7 * far * wanted[:, CORE]
    return (wanted[:, 4] * (weight * (inside + core) + 2.5 * normals)).mean()
