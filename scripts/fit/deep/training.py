"""The loop that fits either network. Its learning rate follows the clock, so a fit ends on time."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from .crops import Examples
from .tasks import Task

WARM_UP_STEPS = 100
SECONDS_PER_REPORT = 20
BACKBONE_RATE = 0.01
PASTE_CHANCE = 0.2
# In the second half of a student's fit, some steps show it images smaller than its field of view.
TINY_SIDES, TINY_PERIOD, TINY_WEIGHT = (27, 70), 32, 0.15


@dataclass
class Plan:
    task: Task
    seconds: float
    steps: int | None  # Replaces the clock.
    batch: int
    crop: int
    rate: float
    compile: bool
    eager: bool
    student: bool


def half_precision(device: torch.device) -> AbstractContextManager[None]:
    context: AbstractContextManager[None] = torch.autocast(
        "cuda", torch.bfloat16, enabled=device.type == "cuda", cache_enabled=False
    )
    return context


class Muon:
    """Momentum whose singular values are all brought near 1 (Jordan and others, 2024).

    Unlike torch.optim.Muon it takes convolutions. They lie in one stack of matrices, padded with zeros, so
    a step takes few launches.
    """

    MOMENTUM, DECAY, STEP_SIZE = 0.95, 0.06, 0.2
    NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)

    def __init__(self, kernels: list[Tensor], rate: Tensor) -> None:
        self.kernels, self.rate = kernels, rate
        shapes = [self.matrix(kernel).shape for kernel in kernels]
        self.gradients = rate.new_zeros(len(kernels), *(max(sides) for sides in zip(*shapes, strict=True)))
        self.momentum = torch.zeros_like(self.gradients)
        self.slots = [
            stacked[:rows, :columns] for stacked, (rows, columns) in zip(self.gradients, shapes, strict=True)
        ]
        self.sizes = rate.new_tensor([self.STEP_SIZE * max(shape) ** 0.5 for shape in shapes]).view(-1, 1, 1)

    @staticmethod
    def matrix(kernel: Tensor) -> Tensor:
        """A view, as the kernels lie channels-last."""
        return kernel.detach().permute(0, 2, 3, 1).flatten(1)

    @torch.no_grad()
    def step(self) -> None:
        self.gradients.zero_()
        torch._foreach_copy_(self.slots, [self.matrix(kernel.grad) for kernel in self.kernels])
        self.momentum.lerp_(self.gradients, 1 - self.MOMENTUM)
        update = self.gradients.lerp_(self.momentum, self.MOMENTUM)
        update = update / (torch.linalg.vector_norm(update, dim=(1, 2), keepdim=True) + 1e-12)
        update = update.bfloat16() if update.is_cuda else update
        a, b, c = self.NEWTON_SCHULZ
        for _ in range(5):
            gram = update @ update.mT
            update = torch.baddbmm(update, torch.baddbmm(gram, gram, gram, beta=b, alpha=c), update, beta=a)
        torch.mul(update, self.rate * self.sizes, out=self.gradients)
        torch._foreach_mul_(self.kernels, 1 - self.DECAY * self.rate)
        torch._foreach_sub_([self.matrix(kernel) for kernel in self.kernels], self.slots)


class Optimiser:
    """Muon for the inner convolutions, and AdamW for the rest."""

    def __init__(self, model: nn.Module, device: torch.device) -> None:
        self.model = model
        self.rate, self.backbone_rate = torch.zeros((), device=device), torch.zeros((), device=device)
        kernels, backbone, rest = [], [], []
        for name, values in model.named_parameters():
            if name.startswith("backbone."):
                backbone.append(values)
            elif name.endswith("conv.weight") and values.shape[1] > 3:
                kernels.append(values)
            else:
                rest.append(values)
        self.muon = Muon(kernels, self.rate)
        groups = [
            {"params": backbone, "lr": self.backbone_rate, "weight_decay": 0.05},
            {"params": [values for values in rest if values.ndim > 1], "weight_decay": 0.03},
            {"params": [values for values in rest if values.ndim == 1], "weight_decay": 0},
        ]
        on_gpu = device.type == "cuda"
        groups = [group for group in groups if group["params"]]
        self.adam = torch.optim.AdamW(groups, self.rate, (0.9, 0.99), fused=on_gpu, capturable=on_gpu)

    def set_rate(self, rate: float) -> None:
        self.rate.fill_(rate)
        self.backbone_rate.fill_(BACKBONE_RATE * rate)

    def descend(self, error: Tensor) -> None:
        self.model.zero_grad()
        error.backward()
        self.muon.step()
        self.adam.step()


def as_graph(step: Callable[[], None]) -> Callable[[], None]:
    """Records a step's hundreds of launches, which would otherwise keep the GPU waiting."""
    stream = torch.cuda.Stream()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        for _ in range(3):
            step()
    torch.cuda.synchronize()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph, stream=stream):
        step()
    replay: Callable[[], None] = graph.replay
    return replay


def fit(model: nn.Module, examples: Examples, plan: Plan, done: float, save: Callable[[float], None]) -> None:
    """Goes on from the share `done` of the plan, and calls `save` with that share now and then."""
    started = time.monotonic()
    device = examples.canvases.device
    torch.backends.cudnn.benchmark = True
    camera, optimiser = plan.task.camera(device), Optimiser(model.train(), device)
    mean_error = torch.zeros((), device=device)

    def error_of(rgb: Tensor, wanted: Tensor) -> Tensor:
        with half_precision(device):
            answer = model(rgb)
        return plan.task.loss(answer, wanted)

    shoot = torch.compile(camera.__call__, dynamic=False) if plan.compile else camera
    judge = torch.compile(error_of, dynamic=False) if plan.compile else error_of

    def usual_step() -> None:
        error = judge(*shoot(examples.crops(plan.batch, plan.crop), PASTE_CHANCE if plan.student else 0))
        optimiser.descend(error)
        mean_error.add_(error.detach())

    def tiny_step() -> None:
        # Such crops would spoil the normalisation's statistics, and are too rare to tune kernels for.
        model.eval()
        torch.backends.cudnn.benchmark = False
        errors = [
            error_of(*camera(examples.crops(2 * plan.batch, side), PASTE_CHANCE)) for side in TINY_SIDES
        ]
        optimiser.descend(TINY_WEIGHT * sum(errors))
        torch.backends.cudnn.benchmark = True
        model.train()

    def prepared(step: Callable[[], None]) -> Callable[[], None]:
        return as_graph(step) if device.type == "cuda" and not plan.eager else step

    usual = prepared(usual_step)
    tiny = prepared(tiny_step) if plan.student else usual
    mean_error.zero_()
    first, steps, reported_steps, reported_at = done, 0, 0, time.monotonic()
    while done < 1:
        steps += 1
        optimiser.set_rate(plan.rate * min(1, steps / WARM_UP_STEPS) * (1 - done))
        usual()
        if steps % TINY_PERIOD == 0:
            if done > 0.5:
                tiny()
            mean_error.item()  # Keeps the clock from running ahead of the GPU.
        now = time.monotonic()
        done = first + (steps / plan.steps if plan.steps else (now - started) / plan.seconds)
        if done >= 1 or now - reported_at >= SECONDS_PER_REPORT:
            error = mean_error / (steps - reported_steps)
            if not error.isfinite():
                raise FloatingPointError("the fit diverged; resume it with a lower --rate")
            print(f"{min(done, 1):4.0%} {now - started:5.0f} s {steps:7} steps, loss {error:.5f}", flush=True)
            save(min(done, 1))
            mean_error.zero_()
            reported_steps, reported_at = steps, now
