"""The form of a solution: which equations on a page are its steps, and which give its result.

All of it is public, and no line is evaluated here, so the self-check may tell a student all that this finds.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise, takewhile

from grader.algebra.relations.solved_points import Unknown
from grader.algebra.work.normal_form import normal_form
from grader.checks.chain_form import Question, Use, is_constant, uses_named
from grader.checks.pages import TO_A_PERSON
from grader.course.model import Part
from grader.expr import operations as ops
from grader.expr.errors import NotationError
from grader.expr.latex import latex
from grader.expr.operators.binders import DERIVATIVE, LET
from grader.expr.rewriting import is_abbreviation
from grader.expr.symbols import Table
from grader.expr.tree import SCALAR, Node, count_uses, is_op, is_unworked, number, reached, walk
from grader.immutable import immutable
from grader.reading.comparisons import read_comparisons
from grader.reading.derivations import Chain, Line, Role, Working, read_working
from grader.reading.formulas import read_formula
from grader.report import Result


@immutable
class Equation:
    left: Node
    right: Node

    @property
    def gap(self) -> Node:
        if ops.is_zero(self.left) or ops.is_zero(self.right):
            return self.right if ops.is_zero(self.left) else self.left
        return ops.difference(self.left, self.right)

    @property
    def fits(self) -> bool:
        return self.left.shape == self.right.shape or ops.is_zero(self.left) or ops.is_zero(self.right)

    @property
    def shown(self) -> str:
        return f"{latex(self.left)} = {latex(self.right)}"


@immutable
class SolvingForm:
    question: Question
    table: Table
    starts: Sequence[Equation]
    unknowns: Sequence[Unknown]
    without: Sequence[Use]
    has_moments: bool = False
    """Whether the result that the question gives holds a mean or a variance."""

    def read(self, text: str) -> Working:
        symbols = [unknown.symbol for unknown in self.unknowns]
        return read_working(text, self.table, self.starts[0].gap, self.is_side_of_start, symbols)

    @cached_property
    def _sides(self) -> set[str]:
        return {normal_form(side, unfold=True) for start in self.starts for side in (start.left, start.right)}

    def is_side_of_start(self, node: Node) -> bool:
        return normal_form(node, unfold=True) in self._sides

    def unknown_at(self, node: Node) -> Unknown | None:
        """The unknown that a line is, if it stands alone there."""
        form = normal_form(node)
        return next((each for each in self.unknowns if form in map(normal_form, (each.node, each.base))), None)

    def is_value(self, node: Node, unknown: Unknown) -> bool:
        """Whether an unknown that equals this has been solved for."""
        # A coordinate's update is in terms of the other coordinates.
        has_itself = (
            any(self.unknown_at(each) is unknown for each in walk(node)) if unknown.indices else unknown.is_in(node)
        )
        # A moment such as `Var(X)` is one of the givens, if the question's own result has one.
        tasks = (each for each in walk(node) if is_unworked(each) and not (self.has_moments and is_abbreviation(each)))
        has_task = count_uses(node, DERIVATIVE) or any(tasks)
        return not (has_itself or has_task or any(count_uses(node, use) for use in self.without))

    @property
    def differentiates(self) -> bool:
        return any(has_derivative(start.gap) for start in self.starts)


def has_derivative(node: Node) -> bool:
    return any(is_op(each, DERIVATIVE, LET) for each in walk(node))


@immutable
class Row:
    """The part of a chain that is joined by `=`."""

    lines: Sequence[Line]
    chain: Chain

    @cached_property
    def nodes(self) -> list[Node]:
        return [line.node for line in self.lines if line.node]

    @property
    def unread(self) -> list[NotationError]:
        """A name of the student's at either end is no fault."""
        ends = self.lines[0], self.lines[-1]
        unnamed = (line for line in self.lines if not (line in ends and (line.is_name or line.is_derivative)))
        return [line.reading for line in unnamed if isinstance(line.reading, NotationError)]

    @property
    def differentiates(self) -> bool:
        return any(line.is_derivative for line in self.lines) or any(map(has_derivative, self.nodes))

    @property
    def links(self) -> list[tuple[Line, Line]]:
        return list(pairwise(line for line in self.lines if line.node))


def _is_rule(row: Row) -> bool:
    """Whether it gives a derivative, and none of it is in the problem's letters."""
    return row.differentiates and all(map(is_constant, row.nodes)) and bool(row.unread)


@immutable
class SolvingPage:
    form: SolvingForm
    working: Working

    @cached_property
    def rows(self) -> list[Row]:
        """Those that have to do with the unknowns. The others are lemmas, and are not checked."""
        rows: list[Row] = []
        is_lemma = False
        for chain in self.working.chains:
            # What is said of a special case after the result is a remark.
            if chain.is_conditional and any(self.results_in(each) and not each.chain.is_conditional for each in rows):
                break
            lines = [chain.lines[0], *takewhile(lambda line: line.sign == "=", chain.lines[1:])]
            if lines[0].reading is None and rows and len(lines) > 1:
                lines[0] = replace(rows[-1].lines[-1], is_sure=False)
            row = self._as_result(Row(lines, chain), rows) or Row(lines, chain)
            varies = any(unknown.is_in(node) for node in row.nodes for unknown in self.form.unknowns)
            is_own = varies or chain.names_unknown
            # A rule of calculus in letters of its own is a lemma, and so is what follows from it.
            if is_own or not chain.arrow:
                is_lemma = not is_own and _is_rule(row)
            is_step = is_own or row.differentiates or (chain.arrow and rows)
            if chain.role is not Role.GOAL and is_step and not is_lemma:
                rows.append(row)
        return rows

    def _as_result(self, row: Row, before: Sequence[Row]) -> Row | None:
        """A bare formula is a lone unknown's value if it is boxed, announced, or offered after a result."""
        (unknown, *others), node = self.form.unknowns, row.lines[0].node
        is_offered = row.chain.role is Role.SEQUEL and any(map(self.results_in, before[-1:]))
        if others or len(row.chain.lines) > 1 or not (row.chain.role is Role.RESULT or is_offered) or not node:
            return None
        if node.shape != unknown.node.shape or not self.form.is_value(node, unknown):
            return None
        is_alone = len(self.working.chains) == 1
        has_equation = any(
            each.differentiates or any(map(ops.is_zero, each.nodes)) or self.results_in(each) for each in before
        )
        lines = [Line("", unknown.node), replace(row.lines[0], sign="=", is_sure=is_alone)]
        return Row(lines, row.chain) if is_alone or has_equation or row.chain.is_boxed else None

    def results_in(self, row: Row) -> list[tuple[Unknown, Node]]:
        unknowns = filter(None, map(self.form.unknown_at, row.nodes))
        return [(each, node) for each in unknowns for node in row.nodes if self.form.is_value(node, each)]

    @cached_property
    def last(self) -> int:
        """The position of the last row that gives a result. With none, the last of all."""
        return max((at for at, row in enumerate(self.rows) if self.results_in(row)), default=len(self.rows) - 1)

    @cached_property
    def first(self) -> int:
        """The position of the row at which solving begins. Those before it set up the objective."""
        begun = (at for at, row in enumerate(self.rows) if row.differentiates or any(map(ops.is_zero, row.nodes)))
        return min(next(begun, 0), max(self.last, 0)) if self.form.differentiates else 0

    def unsolved(self, rows: Sequence[Row]) -> list[Unknown]:
        """The unknowns that these rows give no value. One may be given in terms of those that have one."""
        results = [result for row in rows for result in self.results_in(row)]
        left = list(self.form.unknowns)
        for _ in self.form.unknowns:
            solved = [own for own, value in results if not any(each is not own and each.is_in(value) for each in left)]
            left = [each for each in left if each not in solved]
        return left

    def unread(self, first: int) -> Iterator[NotationError]:
        """Why some steps from that row on cannot be read. Past the result, only what may change it counts."""
        for at, row in enumerate(self.rows[first:], first):
            if row.lines[1:] and (at <= self.last or any(map(self.form.unknown_at, row.nodes))):
                yield from row.unread

    def objectives(self) -> Iterator[Node]:
        r"""The lines that are given a name which cannot be read, such as `\log L`, and that is then differentiated."""
        slopes = [line.label for row in self.rows for line in row.lines if line.is_derivative]
        for row in self.rows[: self.first]:
            name, last = row.lines[0].label, row.lines[-1].node
            if name and last and last.shape == SCALAR and any(name in slope for slope in slopes):
                yield last

    def remarks_on_result(self) -> Iterator[tuple[Node, str, Node]]:
        """The inequalities that go on from the result, or that an arrow draws from it."""
        for at, row in enumerate(self.rows[self.last :]):
            for before, after in pairwise(row.chain.lines if not at or row.chain.arrow else ()):
                if before.node and after.node and after.sign != "=":
                    yield before.node, after.sign, after.node

    def is_between(self, row: Row) -> bool:
        """Whether it has a line that is neither a side of the start nor part of a result."""
        lines = (node for node in row.nodes if not (is_constant(node) or self.form.is_side_of_start(node)))
        return any(not self.form.unknown_at(node) for node in lines) and not (
            self.results_in(row) and len(row.nodes) == 2
        )

    def fault_of_form(self) -> Result | None:
        """Raises the fault of a step that could not be read."""
        for error in self.unread(self.first):
            raise error
        if left := self.unsolved(self.rows):
            for error in (error for row in self.rows for error in row.unread):
                raise error
            fault = f"The solution must end with ${latex(left[0].node)} = …$, in terms of what is given"
            return self._of_form(fault, is_sure=not any(map(self.is_between, self.rows)))
        if not any(self.is_between(row) or row.unread for row in self.rows):
            fault = "The solution needs a line of work between its first equation and its result"
            written = {normal_form(side) for start in self.form.starts for side in (start.left, start.right)}
            others = (node for row in self.rows if not self.results_in(row) for node in row.nodes)
            return self._of_form(fault, is_sure=written.issuperset(map(normal_form, others)))
        return None

    def _of_form(self, fault: str, *, is_sure: bool) -> Result:
        """What the equations lack may stand in words, or in a lemma."""
        is_all = len(self.rows) == len(self.working.chains) and self.working.commentary.says_nothing
        return Result("wrong", f"{fault}.") if is_sure and is_all else Result("review", f"{fault}.{TO_A_PERSON}")

    @cached_property
    def objection(self) -> str | None:
        commentary = self.working.commentary
        spans = [line.span for row in self.rows[self.first : self.last + 1] for line in row.lines if line.span]
        return commentary.objection(min(spans).start) or commentary.changing_word(max(spans).end) if spans else None

    def shown(self, result: Result) -> Result:
        """With a line for each link, so that a fault's number is that of its line."""
        lines = [
            f"{latex(before.node) if at == 0 else ''} = {latex(after.node)}".strip()
            for row in self.rows
            for at, (before, after) in enumerate(row.links)
            if before.node and after.node
        ]
        used = [line for row in self.rows for link in row.links for line in link]
        return replace(result, read_as="\n".join(lines), ignored=self.working.ignored(used))

    def previewed(self) -> Result:
        message = "The solution has steps and a result. Whether they hold and show enough work was not checked."
        result = self.fault_of_form() or Result("unchecked", message)
        return self.shown(result if result.verdict == "wrong" else replace(result, verdict="unchecked"))


def solving_form(part: Part) -> SolvingForm:
    question = part.question.validated(Question)
    with part.question.reading("solve_for"):
        unknowns = [Unknown(read_formula(text, part.table)) for text in question.solve_for]
    if not all(unknown.is_possible for unknown in unknowns):
        kinds = "real within some bounds, or positive definite"
        raise part.question.error(
            "solve_for", f"it must be a symbol that is {kinds}, a member or an entry of one, or a power"
        )
    table = replace(part.table, variable=unknowns[0].node if len(unknowns) == 1 else None)
    with part.question.reading("start"):
        written = list(read_comparisons(question.start, table))
    starts = [Equation(*[*sides, number(0)][:2]) for sides, _ in written]
    if any(signs not in ([], ["="]) for _, signs in written) or not all(start.fits for start in starts):
        raise part.question.error(
            "start", "it must be an equation between two sides of one shape, or several with commas"
        )
    for unknown in unknowns:
        if not any(unknown.is_in(start.gap) for start in starts):
            raise part.question.error("solve_for", f"`{latex(unknown.node)}` is not in `start`")
    with part.question.reading("end"):
        end = reached(read_formula(question.end, table)) if question.end else ()
    has_moments = any(is_unworked(each) and is_abbreviation(each) for each in end)
    return SolvingForm(question, table, starts, unknowns, uses_named(part, "without"), has_moments)
