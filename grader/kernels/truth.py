"""What a task's formula says about a call: its value, the output's shape and dtype, and its arguments' names."""

import inspect

import torch

from grader.kernels.task import Arguments, Kernel, KernelTask


def computed(kernel: Kernel, arguments: Arguments, dtype: torch.dtype) -> torch.Tensor:
    """In the precision of `dtype`. Indices and masks stay as they are."""
    return kernel(*(value.to(_like(value.dtype, dtype)) if is_inexact(value) else value for value in arguments))


def is_inexact(value: object) -> bool:
    return isinstance(value, torch.Tensor) and (value.is_floating_point() or value.is_complex())


def tensors_in(arguments: Arguments) -> list[torch.Tensor]:
    return [value for value in arguments if isinstance(value, torch.Tensor)]


def output_for(task: KernelTask, arguments: Arguments) -> torch.Tensor:
    """A tensor without data, of the shape and dtype that the call must return."""
    truth = computed(task.formula, arguments, torch.float64)
    if not isinstance(truth, torch.Tensor):
        raise TypeError(f"The task's formula must return one tensor, not a {type(truth).__name__}.")
    dtype, first = truth.dtype, next(filter(is_inexact, arguments), None)
    if first is not None and dtype in (torch.float64, torch.complex128):
        dtype = _like(dtype, first.real.dtype)
    return torch.empty(truth.shape, dtype=dtype, device="meta")


def _like(kind: torch.dtype, precision: torch.dtype) -> torch.dtype:
    return torch.promote_types(precision, torch.complex64) if kind.is_complex else precision


def names_for(task: KernelTask, arguments: Arguments) -> list[str]:
    try:
        parameters = list(inspect.signature(task.formula).parameters.values())
    except ValueError:  # PyTorch's own functions have no signature.
        parameters = []
    names = [each.name for each in parameters if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)]
    return [names[at] if at < len(names) else f"argument{at + 1}" for at in range(len(arguments))]
