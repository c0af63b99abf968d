"""How a GPU's memory is divided between the judge and the program while it is timed. It has not run on a GPU."""

from collections.abc import Sequence
from dataclasses import dataclass

_MB = 1 << 20
# The program's context, then the judge's ceilings and its float64 truth for a sample.
_OVERHEAD = (600 + 750 + 1024) * _MB
_MOST_TEMPORARIES = 16 * 1024 * _MB
_MOST_SLACK = 2 * 1024 * _MB


@dataclass(frozen=True)
class Footprint:
    """The bytes of one timed call."""

    inputs: int
    output: int


@dataclass(frozen=True)
class Budget:
    shared: int
    """For the inputs of a round's calls. The program keeps an output for each."""
    slack: int = 0
    """What the block that the program's outputs come from has beyond them."""


def budget_for(free: int, calls: Sequence[Footprint]) -> Budget:
    """Raises MemoryError if not even one call fits."""
    largest = max(call.inputs for call in calls)
    # The judge keeps a private copy of one call's inputs.
    room = free - _OVERHEAD - largest
    # A plain kernel's temporaries are many times its output, and it must be timed too.
    temporaries = min(room * 2 // 3, _MOST_TEMPORARIES)
    shared = min((room - temporaries) * call.inputs // (call.inputs + call.output) for call in calls)
    if shared < largest:
        raise MemoryError(f"the GPU has {free / 1e9:.1f} GB free, which is too little for the timed sizes")
    return Budget(shared, min(temporaries // 4, _MOST_SLACK))
