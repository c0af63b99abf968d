"""What a plug-in under `reference/` says about a code task. It defines one `KernelTask`, named `TASK`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

Arguments = tuple[Any, ...]
"""Tensors, numbers and booleans."""
Kernel = Callable[..., torch.Tensor]


@dataclass(frozen=True)
class Case:
    """Calls that earn a share of the points if all come out right."""

    name: str
    build: Callable[[torch.Generator], Sequence[Arguments]]
    """Makes the calls' arguments, on the CPU. Only tensors' values should be random: the rest is what it tests."""


@dataclass(frozen=True)
class Workload:
    """A call that is timed."""

    name: str
    build: Callable[[torch.Generator], Arguments]
    """Makes contiguous arguments on the generator's device. Any rotation of their elements must do too."""
    flops: float
    bytes: float


@dataclass(frozen=True)
class KernelTask:
    formula: Kernel
    """The plain computation, in the dtype that it is given. It returns one tensor, of any shape.

    Students are told its parameters' names. An output of the dtype that it was given stands for one of the first
    floating-point argument's dtype. Any other, such as an integer type, is asked for as it is.
    """
    cases: Sequence[Case]
    workloads: Callable[[str, torch.dtype], Sequence[Workload]] | None = None
    """From the kind of device and the dtype that it is timed in. Without them the task is not timed."""
    piece: Callable[[Arguments, torch.Tensor], Arguments] | None = None
    """The arguments whose output is the given entries of the whole output's first axis.

    Without it, a timed call's whole output is checked, which takes longer.
    """
    pieces_checked: int = 16
    """How many such entries are checked in a timed call."""
    conditioning: Callable[..., float] = lambda *arguments: 1.0
    """How much these arguments magnify a rounding error."""
    bugs: Mapping[str, Kernel] = field(default_factory=dict)
    """Common wrong computations, by the hint that a program earns if all its wrong outputs are like theirs."""
