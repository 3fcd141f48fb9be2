"""A U-Net to a weights file, and back. docs/weights.md has the format."""

import struct
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from .files import Array, InputError
from .network import INPUT_CENTRE, INPUT_UNIT, SIGNED_OFFSET, STEPS_PER_UNIT, Layer, UNet
from .tasks import Task

SIGNATURE = b"ACOEDGEW"
CONTOURS_AT_ANY_EXPOSURE = 2
HEAD_STEPS_PER_UNIT = 256
SMALLEST_FLOAT = 2.0**-60


def header(task: Task, any_exposure: bool = False) -> bytes:
    """A plain network for contours stays in version 1, which every release reads."""
    purpose = task.purpose or (CONTOURS_AT_ANY_EXPOSURE if any_exposure else 0)
    return SIGNATURE + (struct.pack("<2I", 2, purpose) if purpose else struct.pack("<I", 1))


def header_in(content: bytes, task: Task) -> bytes:
    return header(task, any_exposure=not content.startswith(header(task)))


def checksum(content: bytes) -> bytes:
    return struct.pack("<I", zlib.adler32(content))


def as_array(values: Tensor) -> Array:
    return np.array(values.detach().cpu().double().numpy())


def folded(layer: Layer) -> tuple[Array, Array]:
    """The kernels as [output, row, column, input] and the bias, with the normalisation in them."""
    norm = layer.norm
    gain = as_array(norm.weight / (norm.running_var + norm.eps).sqrt())
    kernels = as_array(layer.conv.weight.permute(0, 2, 3, 1)) * gain[:, None, None, None]
    return kernels, as_array(norm.bias) - gain * as_array(norm.running_mean)


def rounded(kernels: Array, largest: int) -> tuple[Array, Array]:
    """Whole weights and each output's scale.

    Each input's weights keep their sum, or else a flat area would answer by its brightness.
    """
    scale = np.maximum(np.abs(kernels).max(axis=(1, 2, 3)), 1e-12) / largest
    exact = (kernels / scale[:, None, None, None]).reshape(len(kernels), -1, kernels.shape[3])
    exact = np.clip(exact, -largest, largest)
    below = np.floor(exact)
    ranks = (below - exact).argsort(axis=1, kind="stable").argsort(axis=1)
    whole = below + (ranks < np.rint((exact - below).sum(axis=1, keepdims=True)))
    return whole.reshape(kernels.shape), scale


class Layers:
    """The file's layers. Each method adds one, and returns the number of its tensor."""

    def __init__(self) -> None:
        self.records: list[bytes] = []

    def add(
        self, whole: Array, scale: Array, bias: Array, source: int, residual: int = 0, coarse: int = 0
    ) -> int:
        gains = np.outer([residual > 0, (coarse > 0) / 16], np.ones(len(whole)))
        floats = np.vstack([scale, bias, gains])
        floats[np.abs(floats) < SMALLEST_FLOAT] = 0
        shape = struct.pack("<5i", whole.shape[1], len(whole), source, residual, coarse)
        self.records.append(shape + floats.astype("<f4").tobytes() + whole.astype(np.int8).tobytes())
        return len(self.records)

    def stem(self, layer: Layer) -> int:
        kernels, bias = folded(layer)
        whole, scale = rounded(np.pad(kernels, [(0, 0)] * 3 + [(0, 1)]) * STEPS_PER_UNIT / INPUT_UNIT, 64)
        return self.add(
            whole, scale, bias * STEPS_PER_UNIT - INPUT_CENTRE * scale * whole.sum(axis=(1, 2, 3)), 0
        )

    def inner(self, layer: Layer, source: int, residual: int = 0, offset: int = 0) -> int:
        kernels, bias = folded(layer)
        return self.add(*rounded(kernels, 127), bias * STEPS_PER_UNIT + offset, source, residual)

    def merge(self, channels: int, skip: int, coarse: int) -> int:
        ones = np.ones(channels)
        return self.add(np.eye(channels)[:, None, None], ones, -SIGNED_OFFSET * ones, skip, coarse=coarse)


def weights_file(unet: UNet, task: Task, any_exposure: bool = False) -> bytes:
    layers, skips, tensor = Layers(), [], 0
    for halving, blocks in zip(unet.halvings, unet.down, strict=True):
        tensor = layers.inner(halving, tensor) if tensor else layers.stem(halving)
        for block in blocks:
            tensor = layers.inner(block, tensor, residual=tensor)
        skips.append(tensor)
    for level, narrowing in reversed(list(enumerate(unet.narrowings))):
        coarse = layers.inner(narrowing, tensor, offset=SIGNED_OFFSET)
        tensor = layers.merge(narrowing.conv.out_channels, skips[level], coarse)
        for block in unet.up[level]:
            tensor = layers.inner(block, tensor, residual=tensor)

    blend = HEAD_STEPS_PER_UNIT * np.kron(task.to_file, np.eye(4))
    kernels = np.tensordot(blend, as_array(unet.head.weight.permute(0, 2, 3, 1)), 1) / STEPS_PER_UNIT
    layers.add(*rounded(kernels, 127), blend @ as_array(unet.head.bias), tensor)

    content = header(task, any_exposure) + struct.pack("<I", len(layers.records)) + b"".join(layers.records)
    return content + checksum(content)


def layers_in(content: bytes, task: Task) -> Iterator[tuple[tuple[int, ...], Array, Array]]:
    """Each layer's five integers, its scaled kernels as [output, input, row, column], and its bias."""
    channels, offset = [4], len(header_in(content, task)) + 4
    while offset < len(content) - 4:
        shape = kernel, outputs, source, _, _ = struct.unpack_from("<5i", content, offset)
        floats = np.frombuffer(content, "<f4", 4 * outputs, offset + 20).reshape(4, outputs)
        offset += 20 + floats.nbytes
        whole = np.frombuffer(content, np.int8, outputs * kernel**2 * channels[source], offset)
        offset += whole.nbytes
        channels.append(outputs)
        kernels = whole.reshape(outputs, kernel, kernel, -1).transpose(0, 3, 1, 2)
        yield shape, kernels * floats[0, :, None, None, None], floats[1]


@torch.no_grad()
def restore(unet: UNet, task: Task, path: Path, rgb: Tensor) -> None:
    """Makes `unet` compute what the file does. The normalisations take their statistics from `rgb`."""
    content = path.read_bytes()
    if not content.startswith(header_in(content, task)) or content[-4:] != checksum(content[:-4]):
        raise InputError(f"{path}: is no weights file for the preset {task.preset}, or is damaged")
    found = list(layers_in(content, task))
    if [shape for shape, _, _ in found] != [
        shape for shape, _, _ in layers_in(weights_file(unet, task), task)
    ]:
        raise InputError(f"{path}: holds a network of another shape than --widths, --down and --up give")
    # The layers run in the file's order. Those that add a coarse tensor have nothing to learn.
    learnt = (
        (rgb.new_tensor(kernels), rgb.new_tensor(bias)) for shape, kernels, bias in found if not shape[4]
    )

    def fill(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        kernels, bias = next(learnt)
        if layer.kernel == 4:
            bias += INPUT_CENTRE * kernels.sum(dim=(1, 2, 3))
            kernels = kernels[:, :3] * INPUT_UNIT / STEPS_PER_UNIT
        elif layer.kernel == 1:
            bias -= SIGNED_OFFSET
        layer.conv.weight.copy_(kernels)
        variance, mean = torch.var_mean(layer.conv(inputs[0]), dim=(0, 2, 3))
        layer.norm.running_mean.copy_(mean)
        layer.norm.running_var.copy_(variance)
        layer.norm.weight.copy_((variance + layer.norm.eps).sqrt())
        layer.norm.bias.copy_(bias / STEPS_PER_UNIT + mean)

    hooks = [layer.register_forward_pre_hook(fill) for layer in unet.modules() if isinstance(layer, Layer)]
    unet.eval()(rgb)
    for hook in hooks:
        hook.remove()
    for own, stored, unit in zip(unet.head.parameters(), next(learnt), (STEPS_PER_UNIT, 1), strict=True):
        planes = stored.unflatten(0, (4, 4)) * (unit / HEAD_STEPS_PER_UNIT)
        own.copy_(planes[list(task.from_file)].flatten(0, 1))
