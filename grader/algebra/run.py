"""The state of one evaluation: its point, the work done, and what was seen on the way."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple, Protocol

from grader.expr.arithmetic import Arithmetic, Limit, Scalar, TooLarge
from grader.expr.matrices import Value
from grader.expr.tree import Dim, Node, Symbol
from grader.limits import Limits

Cell = tuple[Any, ...]
"""The address of one number in a point: a symbol, its outcome if it is random, its indices, its row and column."""

Scope = Mapping[str, Value]
"""The bound variables' values. An index is a Python `int`."""
OUTCOME = "#outcome"
"""The variable that an expectation binds: which of the point's outcomes the random symbols take."""

Watcher = Callable[[Node, Scope, Value], Value]
"""It is shown a node's value, and returns the value to go on with."""

# One evaluation may take this many steps for each term that the limits admit.
_STEPS_A_TERM = 15
_DEFAULT_LIMITS = Limits()


class Comparison(NamedTuple):
    """A place in a tree at which a sign chooses a branch."""

    node: int
    """The node's `id`."""
    position: int
    """Which of the node's comparisons it is, since `max(a, b, c)` makes two."""
    at_zero: bool
    """Whether a tie is a branch of its own."""


Visit = tuple[Comparison, tuple[int, ...]]
"""A comparison, with the indices of the sums around it."""


class Valuation(Protocol):
    """What an evaluation needs of a point."""

    arithmetic: Arithmetic
    outcomes: int
    label: Hashable | None
    """Points with equal labels have equal cells. None for a point that is not expected to come up again."""
    cells: dict[Cell, Scalar]
    """The cells that have been drawn so far."""
    lengths: dict[Dim, int]
    """The sizes that have been worked out so far."""

    def cell(self, cell: Cell) -> Scalar: ...

    def array(self, member: Cell) -> tuple[Value, Mapping[Cell, None]]: ...

    def size(self, dim: Dim) -> int: ...

    def weight(self, outcome: int) -> Scalar: ...

    def unknown(self, function: Symbol, values: list[Scalar]) -> list[Scalar]: ...


class Run:
    __slots__ = (
        "cells",
        "gaps",
        "is_differencing",
        "known",
        "lengths",
        "limits",
        "point",
        "read",
        "repeats",
        "steps",
        "terms",
        "watcher",
    )

    def __init__(self, point: Valuation, limits: Limits = _DEFAULT_LIMITS) -> None:
        self.point = point
        self.cells = point.cells
        self.lengths = point.lengths
        self.limits = limits
        self.steps = 0
        """The work done. A step is about one addition."""
        self.terms = 0
        self.repeats = 1
        """How many times the sums around the present node evaluate it."""
        self.read: dict[Cell, None] = {}
        """The cells that were needed, in order."""
        self.gaps: dict[Visit, Scalar] = {}
        """At each comparison, the difference whose sign chose the branch."""
        self.known: dict[object, Any] = {}
        """Values that may be needed again, such as that of a factor which does not depend on a sum's index."""
        self.watcher: Watcher | None = None
        self.is_differencing = False
        """Whether estimates are being subtracted for a derivative. Their errors cancel then, and are left off."""

    def can_spend(self, steps: int, terms: int) -> bool:
        most = self.limits.sum_terms
        return self.terms + terms <= most and self.steps + steps <= _STEPS_A_TERM * most

    def spend(self, steps: int, terms: int = 0) -> None:
        self.steps += steps
        self.terms += terms
        most = self.limits.sum_terms
        if self.terms > most or self.steps > _STEPS_A_TERM * most:
            raise TooLarge(Limit.TERMS, f"The answer is past the limit of {most:,} terms.")


Code = Callable[[Run, Scope], Value]
"""A compiled tree."""
