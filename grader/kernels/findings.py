"""What the judge has found out about one program."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from grader.kernels.roofline import Timing
from grader.kernels.tools import Tool


@dataclass(frozen=True)
class Findings:
    faults: Mapping[str, str | None] = field(default_factory=dict)
    """By case. None is a pass."""
    hint: str = ""
    """What accounts for all the faults."""
    remark: str = ""
    """What may bear on them."""
    failure: str = ""
    """Why the program as a whole earns nothing."""
    misfit: str = ""
    """How the file differs from what was asked for. Any cases are then only for a person to go by."""
    undecided: str = ""
    """Why this machine cannot tell whether it is right."""
    alert: str = ""
    """For the instructor: what the machine lacks, and the cure."""
    missing: Sequence[Tool] = ()
    """What a right program uses and the machine lacks. It may have fallen back on something slower."""
    timings: Sequence[Timing] = ()
    doubt: str = ""
    """Why a right program has no timing, or none to trust."""
    output: str = ""

    @property
    def first_fault(self) -> str:
        return next(filter(None, [self.failure, *self.faults.values()]), "")
