"""What the builders of the typed tree share while they work on one formula.

A formula is recursive: a sum has terms, whose factors have exponents, which are sums again. Each builder calls back
through a `Context` for its parts, so none of them has to import the ones above it. `resolve.Resolver` completes it.
"""

import contextlib
import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from grader.expr import operations as ops
from grader.expr.symbols import Table
from grader.expr.tree import SCALAR, Bound, Dim, Name, Node, Range, Shape, Symbol
from grader.parsing import slices
from grader.parsing.choices import Choices
from grader.parsing.syntax import Syntax


class Context(ABC):
    def __init__(self, table: Table, scope: dict[str, Node] | None = None) -> None:
        self.table = table
        self.choices = Choices()
        self.sizes: Sequence[Dim] = table.lengths
        """The lengths that an array may have whose size is not written."""
        self.is_averaging = False
        """Whether the operand of an expectation or a variance is being read."""
        self.is_adding_up = False
        """Whether the name that is being read stands alone in a norm, where zeros among its entries do no harm."""
        self.has_ones = True
        """Whether a 1 may be a vector of ones."""
        self.scope = dict(scope or {})
        """What each letter that a sum or a definition binds stands for."""
        self.ranges: dict[str, list[Range]] = {}
        """For each bound variable, the ranges of the indices that it was used as. They give `\\sum_i` its bounds."""
        self.labels: dict[str, tuple[int, ...]] = {}
        """For each bound variable that was used as a label's value, the values that the label has."""
        self.written_ranges: dict[str, Range] = {}
        self._tags = itertools.count()

    @abstractmethod
    def value(self, syntax: Syntax) -> Node: ...

    @abstractmethod
    def condition(self, syntax: Syntax) -> Node: ...

    @abstractmethod
    def factor(self, syntax: Syntax) -> Node:
        """A number, a name or a bracket that takes no argument, with its suffixes."""

    @abstractmethod
    def expansion(self, macro: Symbol, values: Sequence[Node]) -> Node:
        """The body of a student's definition, with these values for its parameters."""

    def fresh(self, letter: str) -> str:
        """The name of a new bound variable."""
        return f"{letter}#{next(self._tags)}"

    @contextlib.contextmanager
    def binding(self, letter: str, shape: Shape = SCALAR) -> Iterator[str]:
        """Inside, the letter stands for a new bound variable, whose name is yielded."""
        variable = self.fresh(letter)
        outer, self.scope = self.scope, {**self.scope, letter: Bound(variable, shape)}
        yield variable
        self.scope = outer

    def entry(self, node: Node, indices: Sequence[Node]) -> Node:
        if len(indices) == 1 and 1 not in node.shape and not slices.is_mark(indices[0]):
            whole = self._known_range(indices[0])
            may_guess = self.table.is_lenient
            if whole and (found := slices.by_one_index(self.choices, node, indices[0], whole, may_guess=may_guess)):
                self.note_range(indices[0], whole)
                return found
        for index, dim in zip(indices, ops.dims(node.shape), strict=False):
            self.note_range(index, Range(1, dim))
        if any(map(slices.is_mark, indices)):
            return slices.sliced(self.choices, node, indices)
        return ops.entry(node, indices) if indices else node

    def are_crossed(self, family: Symbol, member: Node, entry: Node) -> bool:
        """In `x_i^{(j)}` the ranges may show that i picks the member and j the entry, and not the other way round."""
        lengths, ranges = ops.dims(family.shape), [self._known_range(each) for each in (entry, member)]
        return len(lengths) == 1 and ranges == [*family.over, Range(1, lengths[0])] and ranges[0] != ranges[1]

    def _known_range(self, index: Node) -> Range | None:
        if not isinstance(index, Bound):
            return index.symbol.domain.range if isinstance(index, Name) else None
        declared = self.table.letter(index.name.partition("#")[0])
        used = self.ranges.get(index.name, [declared.domain.range if declared else None])
        return self.written_ranges.get(index.name) or used[0]

    def note_choices(self, index: Node, choices: tuple[int, ...]) -> None:
        if isinstance(index, Bound) and choices:
            self.labels[index.name] = choices

    def note_range(self, index: Node, whole: Range) -> None:
        if isinstance(index, Bound):
            self.ranges.setdefault(index.name, []).append(whole)
