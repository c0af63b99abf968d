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
    """Makes the calls' arguments, on the CPU."""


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
    """The plain computation, in the dtype that it is given. The output is shaped like its first argument."""
    cases: Sequence[Case]
    workloads: Callable[[str, torch.dtype], Sequence[Workload]]
    """From the kind of device and the dtype that it is timed in."""
    piece: Callable[[Arguments, torch.Tensor], Arguments]
    """The arguments whose output is the given entries of the whole output's first axis."""
    pieces_checked: int
    """How many such entries are checked in a timed call."""
    conditioning: Callable[..., float] = lambda *arguments: 1.0
    """How much these arguments magnify a rounding error."""
    bugs: Mapping[str, Kernel] = field(default_factory=dict)
    """Common wrong computations, by the hint that an output like theirs earns."""
