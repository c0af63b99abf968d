"""Whether an output is right: the rule, and the words for a failure."""

from collections.abc import Iterator

import torch

from grader.kernels.task import Arguments, KernelTask
from grader.kernels.truth import computed, is_inexact, tensors_in

# Units of rounding that are allowed on top of the plain version's own error. A half type is rounded a few
# times on the way; in fp32 and above the order of a long sum shows too.
_ROUNDINGS, _ROUNDINGS_IN_HALF = 8, 2
_FP32 = torch.finfo(torch.float32).eps
_NUDGE = 4 * _FP32
_NUDGES = 4


def fault_in(output: torch.Tensor, task: KernelTask, arguments: Arguments) -> str | None:
    """What is wrong with an output of the right shape and dtype, if anything is."""
    truth = computed(task.formula, arguments, torch.float64)
    if is_inexact(output):
        error, allowed = distance(output, truth), allowance(truth, output.dtype, task, arguments)
        is_reshaped = any(first.shape != output.shape for first in tensors_in(arguments)[:1])
        if is_reshaped and (error > allowed).any():
            allowed = allowed + _for_cancellation(truth, output.dtype, task, arguments)
        excess = error - allowed
    else:
        off = output != truth
        for other in _other_roundings(task, arguments) if off.any() else ():
            off &= output != other
        excess, allowed = off.double(), None
    if not (count := int((excess > 0).sum())):
        return None
    worst = tuple(int(index) for index in torch.unravel_index(excess.argmax(), excess.shape)) if excess.dim() else ()
    found, wanted = output[worst].item(), truth[worst].item()
    if allowed is None:
        words = f"is {found} and should be {wanted}"
    else:
        words = f"is {found:.8g} and should be {wanted:.8g} ± {allowed.expand_as(excess)[worst].item():.2g}"
    return f"element {list(worst)} {words}; {count:,} of {excess.numel():,} are off." if worst else f"it {words}."


def distance(output: torch.Tensor, truth: torch.Tensor) -> torch.Tensor:
    """Infinite where only one of the two is finite. An infinity or a NaN that both have is no error."""
    same = (output == truth) | (output.isnan() & truth.isnan())
    return (output - truth).abs().double().nan_to_num(nan=torch.inf, posinf=torch.inf).masked_fill(same, 0)


def allowance(truth: torch.Tensor, dtype: torch.dtype, task: KernelTask, arguments: Arguments) -> torch.Tensor:
    """The error that each row of an output of that dtype may have."""
    unit = torch.finfo(dtype).eps
    plain = computed(task.formula, arguments, torch.float32).to(dtype)
    floor = (_ROUNDINGS if unit <= _FP32 else _ROUNDINGS_IN_HALF) * unit * task.conditioning(*arguments)
    return 2 * largest_in_rows(plain - truth) * _beside_fp32(dtype) + floor * largest_in_rows(truth)


def largest_in_rows(values: torch.Tensor) -> torch.Tensor:
    """Each row is held to its own size. Causal attention's late rows are small, and could otherwise be left at 0."""
    sizes = values.abs().double().nan_to_num(nan=0, posinf=0)
    return sizes.amax(-1, keepdim=True) if sizes.numel() else sizes


def _beside_fp32(dtype: torch.dtype) -> float:
    """What takes an error of fp32 arithmetic to one of float64's, for an output in float64."""
    return min(1, torch.finfo(dtype).eps / _FP32)


def _for_cancellation(truth: torch.Tensor, dtype: torch.dtype, task: KernelTask, arguments: Arguments) -> torch.Tensor:
    """A sum may be small beside its terms, whose rounding it still has. Nudging the inputs shows their size."""
    moves = [largest_in_rows(each - truth) for each in _nudged(task, arguments, spare_round_numbers=False)]
    return 4 * torch.stack(moves).amax(0) * _beside_fp32(dtype)


def _other_roundings(task: KernelTask, arguments: Arguments) -> Iterator[torch.Tensor]:
    """Where rounding decides a whole number, either is right. A tie that was set on purpose is not moved."""
    yield computed(task.formula, arguments, torch.float32)
    yield from _nudged(task, arguments, spare_round_numbers=True)


def _nudged(task: KernelTask, arguments: Arguments, *, spare_round_numbers: bool) -> Iterator[torch.Tensor]:
    """The truth for inputs that are a few roundings up or down. Equal numbers move alike."""

    def moved(value: torch.Tensor, pattern: int) -> torch.Tensor:
        wide = value.double()
        step = _NUDGE * (wide.frexp().mantissa * 1e7 * pattern).sin().sign().nan_to_num()
        return wide * (1 + (step * (wide != value.half()) if spare_round_numbers else step))

    for pattern in (*range(1, _NUDGES + 1), *range(-_NUDGES, 0)):
        nudged = (moved(each, pattern) if is_inexact(each) and not each.is_complex() else each for each in arguments)
        yield computed(task.formula, tuple(nudged), torch.float64)
