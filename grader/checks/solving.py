"""Solving: from an equation such as "the derivative is 0", by steps that keep its solutions, to the unknown's value.

Each link on the page is either true everywhere or an equation to be solved. Such an equation must hold at the
solution, and have no solutions of its own. The key says where the solution is, so that no search can miss it.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from grader.algebra.budget import one_budget
from grader.algebra.outcomes import Agreement, Counterexample, Outcome
from grader.algebra.relations.solved_points import Solution, Unknown, other_solution, with_chain_rule
from grader.algebra.work.normal_form import signed_terms
from grader.algebra.work.samples import Samples
from grader.checks.check import Numbers
from grader.checks.links import Links, has_loose_derivative, loose_indices
from grader.checks.pages import TO_A_PERSON
from grader.checks.solving_form import Equation, Row, SolvingForm, SolvingPage, has_derivative
from grader.course.model import Part
from grader.course.settings import Fields
from grader.expr import operations as ops
from grader.expr.latex import latex
from grader.expr.operators.basic import ADD, POWER, PRODUCT
from grader.expr.operators.binders import DERIVATIVE, SUM
from grader.expr.operators.functions import EXP, LOG
from grader.expr.tree import SCALAR, Name, Node, count_uses, is_op, number, walk
from grader.immutable import immutable
from grader.reading.customs import means
from grader.reading.derivations import Line, Role, Working
from grader.reading.formulas import read_formula
from grader.report import Result

Key = str | Sequence[str] | Mapping[str, str]
"""The value of a lone unknown, its several values, or the value of each of several unknowns."""


@immutable
class _Step:
    """One link of a row, and how it stands."""

    position: int
    """Among all the links of the page, from 0."""
    row: int
    equation: Equation
    is_sure: bool
    is_identity: bool
    outcomes: Sequence[Outcome] = ()
    """At each solution, unless it is an identity."""

    @property
    def holds(self) -> bool:
        return self.is_identity or any(isinstance(each, Agreement) for each in self.outcomes)

    def holds_at(self, solution: int) -> bool:
        return self.is_identity or isinstance(self.outcomes[solution], Agreement)

    @property
    def is_false(self) -> bool:
        return not self.is_identity and all(
            isinstance(each, Counterexample) and not each.undefined for each in self.outcomes
        )

    def fault(self, what: str) -> Result:
        return Result("review", f"Step {self.position + 1}, ${self.equation.shown}$, {what}", faulty_link=self.position)


class Solving:
    def __init__(self, form: SolvingForm, solutions: Sequence[Solution], milestones: Sequence[Node], note: str) -> None:
        """`note` gives instructors the key."""
        self.form, self.solutions, self.milestones, self.note = form, solutions, milestones, note
        self.everywhere = Links((), form.table.limits)
        self.at_solutions = [self.everywhere.moved(solution) for solution in solutions]

    def judge(self, working: Working, earlier: Sequence[Numbers | None]) -> Result:
        page = SolvingPage(self.form, working)
        return page.shown(_Attempt(self, page).result())

    def outcomes(self, equation: Equation) -> list[Outcome]:
        return [_compared(links, equation) for links in self.at_solutions]

    def other_solution(self, equation: Equation) -> str:
        """Only one number's equation can be searched for all its solutions."""
        (unknown, *others), gap = self.form.unknowns, with_chain_rule(equation.gap)
        if others or not unknown.node.shape == gap.shape == SCALAR:
            return ""
        start = self.form.starts[0].gap
        # A derivative has a value wherever its body has, which costs far less.
        problem = start.args[0] if is_op(start, DERIVATIVE) else start
        return other_solution(gap, problem, unknown, self.solutions, self.form.table.limits)

    @cached_property
    def slopes(self) -> list[list[Node]]:
        """For each equation of the start that has a derivative, what students may work out in its place."""
        return [list(self._slopes(start.gap)) for start in self.form.starts if has_derivative(start.gap)]

    def _slopes(self, gap: Node) -> Iterator[Node]:
        """Those of the objective's exponential and logarithm, one entry, and the slope by a symbol or its square."""
        slopes = [with_chain_rule(gap)]
        if is_op(gap, DERIVATIVE) and (objective := gap.args[0]).shape == SCALAR:
            slopes += [with_chain_rule(DERIVATIVE(each(objective), gap.args[1])) for each in (EXP, LOG)]
            if (base := Unknown(gap.args[1]).base).shape == SCALAR and is_op(gap.args[1], POWER):
                slopes.append(DERIVATIVE(objective, base))
        yield from slopes
        for index in self.form.table.symbols if ops.is_vector(gap) else ():
            if index.domain.range and index.domain.range.last in gap.shape:
                yield ops.entry(slopes[0], [Name(index, (), SCALAR)])


def _compared(links: Links, equation: Equation) -> Outcome:
    sides = equation.left, equation.right
    left, right = map(with_chain_rule, sides[::-1] if ops.is_zero(equation.left) else sides)
    # Whether a gradient is a row or a column is a convention.
    if left.shape != right.shape == left.shape[::-1] and has_derivative(left) and ops.is_vector(left):
        right = ops.transposed(right)
    return links.outcome(left, "=", right)


class _Attempt:
    def __init__(self, solving: Solving, page: SolvingPage) -> None:
        self._solving, self._page, self._form = solving, page, solving.form
        self._samples = Samples(self._form.table.limits)
        links = ((at, *link) for at, row in enumerate(page.rows) for link in row.links)
        self._steps = [self._step(position, *link) for position, link in enumerate(links)]

    def result(self) -> Result:
        page = self._page
        faults = [(step, fault) for step in self._steps if (fault := self._fault(step))]
        if wrong := self._wrong(faults):
            return replace(wrong, instructor_note=self._solving.note)
        of_form = page.fault_of_form()
        if faults and not (of_form and of_form.verdict == "wrong"):
            return replace(faults[0][1], message=faults[0][1].message + TO_A_PERSON, instructor_note=self._solving.note)
        if fault := of_form or self._lost_solution() or self._lack_of_work() or self._gained_solution():
            return fault
        if any(not self._is_stationary(each) for each in page.objectives()):
            return Result("review", f"Every step holds, but what is differentiated was written otherwise.{TO_A_PERSON}")
        if any(self._is_refuted(*each) for each in page.remarks_on_result()):
            return Result("review", f"Every step holds, but an inequality after the result does not.{TO_A_PERSON}")
        if remark := self._false_remark():
            return Result("review", f"Every step holds, but “{remark}” does not seem to.{TO_A_PERSON}")
        if page.objection:
            return Result("review", f"Every step holds, but “{page.objection}” may take that back.{TO_A_PERSON}")
        return Result("correct", f"Right: all {len(self._steps)} steps hold at every point tested.")

    def _step(self, position: int, row: int, before: Line, after: Line) -> _Step:
        chain = self._page.rows[row].chain
        is_claimed = chain.role in (Role.CLAIM, Role.RESULT) and not chain.is_alternative
        is_sure = is_claimed and before.is_sure and after.is_sure and self._page.first <= row <= self._page.last
        steps = []
        for left in filter(None, (before.node, before.other)):
            for right in filter(None, (after.node, after.other)):
                equation = Equation(left, right)
                if isinstance(_compared(self._solving.everywhere, equation), Agreement):
                    return _Step(position, row, equation, is_sure, is_identity=True)
                steps.append(_Step(position, row, equation, is_sure, False, self._solving.outcomes(equation)))
        return next((step for step in steps if step.holds), steps[0])

    def _fault(self, step: _Step) -> Result | None:
        is_setting_up = step.row < self._page.first
        if step.is_identity or (is_setting_up and self._drops_a_constant(step.equation)):
            return None
        # The model may be described in letters that stand for no data, as by `x = m + noise`.
        if is_setting_up and not step.equation.fits:
            return None
        if step.is_false:
            return step.fault("is the first that is broken: it does not hold at the solution.")
        if not step.holds:
            return step.fault("could not be confirmed at the solution.")
        # A derivative with a wrong factor is still 0 at the solution, and so is a line that was cleared of fractions.
        sides = step.equation.left, step.equation.right
        is_slope = any(is_op(side, DERIVATIVE) for side in sides) and not any(
            ops.is_zero(side) or (self._form.is_side_of_start(side) and not is_op(side, DERIVATIVE)) for side in sides
        )
        others = [each for each in self._steps if each.row == step.row and each is not step and not each.is_identity]
        is_second = others and len(self._form.unknowns) == 1 and not any(map(ops.is_zero, sides))
        is_first_second = is_second and not any(map(self._form.unknown_at, sides))
        if is_slope or is_first_second:
            return step.fault("holds only at the solution, and is written as if its sides were always equal.")
        return None

    def _drops_a_constant(self, equation: Equation) -> bool:
        """As people do from a log-likelihood."""
        if not equation.left.shape == equation.right.shape == SCALAR:
            return False
        sides = equation.left, equation.right
        slopes = (Equation(*(DERIVATIVE(side, each.base) for side in sides)) for each in self._form.unknowns)
        return all(isinstance(_compared(self._solving.everywhere, each), Agreement) for each in slopes)

    def _is_refuted(self, before: Node, sign: str, after: Node) -> bool:
        return all(
            isinstance(links.outcome(before, sign, after), Counterexample) for links in self._solving.at_solutions
        )

    def _false_remark(self) -> str | None:
        """Words after the result that call it the samples' mean, or a maximum or a minimum, where it is none."""
        (unknown, *others), start = self._form.unknowns, self._form.starts[0].gap
        spans = [line.span for line in self._page.rows[self._page.last].lines if line.span]
        if others or not spans:
            return None
        commentary, end = self._page.working.commentary, max(spans).end
        averages = [Name(each, (), each.shape) for each in means(self._form.table) if each.shape == unknown.node.shape]
        said = commentary.calls_it_the_mean(end)
        if said and averages and all(self._is_refuted(unknown.node, "=", each) for each in averages):
            return said
        if not (is_op(start, DERIVATIVE) and start.shape == SCALAR and (optimum := commentary.optimum(end))):
            return None
        said, sign = optimum
        return said if self._is_refuted(DERIVATIVE(start, start.args[1]), sign, number(0)) else None

    def _is_stationary(self, objective: Node) -> bool:
        slopes = (Equation(DERIVATIVE(objective, each.base), number(0)) for each in self._form.unknowns)
        return all(isinstance(outcome, Agreement) for each in slopes for outcome in self._solving.outcomes(each))

    def _wrong(self, faults: Sequence[tuple[_Step, Result]]) -> Result | None:
        """The first fault, if it is beyond doubt that the page is wrong: by its result, or else by that step."""
        page = self._page
        if not faults or page.objection or page.working.has_assumptions or self._has_own_objective():
            return None
        step, first = faults[0]
        of_result = [each for each, _ in faults if each.row == page.last and self._is_surely_false(each)]
        if of_result and page.results_in(page.rows[page.last]) and not any(page.unread(page.last)):
            return replace(
                next(fault for each, fault in faults if each.row >= page.first and each.is_false), verdict="wrong"
            )
        is_read = not any(row.unread for row in page.rows[page.first : step.row + 1])
        later = page.rows[step.row + 1 : page.last + 1]
        begins_again = any(
            self._form.is_side_of_start(node) and not ops.is_zero(node) for row in later for node in row.nodes[:1]
        )
        is_plain = is_read and not begins_again and not _may_reach_further(step.equation)
        return replace(first, verdict="wrong") if is_plain and self._is_surely_false(step) else None

    def _has_own_objective(self) -> bool:
        """Such as a Lagrangian with the other sign, which leads by other lines to the right result."""
        own = (each for each in self._steps if each.row < self._page.first and not each.is_identity)
        is_right = all(each.holds for each in self._steps if each.row == self._page.last)
        return is_right and any(isinstance(each.equation.left, Name) and each.holds for each in own)

    def _is_surely_false(self, step: _Step) -> bool:
        sides = [with_chain_rule(side) for side in (step.equation.left, step.equation.right)]
        asked = {name for each in self._form.unknowns for name in loose_indices(each.node)}
        is_loose = any(has_loose_derivative(side) or loose_indices(side) - asked for side in sides)
        return (
            step.is_sure
            and step.is_false
            and not (is_loose or self._may_be_an_example(step) or self._may_be_an_arrow(step))
        )

    def _may_be_an_arrow(self, step: _Step) -> bool:
        """As the middle sign of `2x = 6 = x = 3` is, which joins two equations that hold."""
        row = self._page.rows[step.row]
        beside = [each for each in self._steps if abs(each.position - step.position) == 1]
        goes_on = row.chain.lines[0].reading is None
        return (
            len(beside) == 2
            and all(each.holds for each in beside)
            and beside[1].row == step.row
            and (beside[0].row == step.row or goes_on)
        )

    def _may_be_an_example(self, step: _Step) -> bool:
        """As "7 heads in 10 tosses give 0.7" is after a right result. Another model's may come first."""
        page, doubted = self._page, {each.row for each in self._steps if not each.holds}
        others = page.rows if page.results_in(page.rows[step.row]) else page.rows[: step.row]
        right = [row for at, row in enumerate(others) if at not in doubted]
        return not page.rows[step.row].chain.arrow and not page.unsolved(right)

    def _lost_solution(self) -> Result | None:
        page = self._page
        for solution in range(len(self._solving.solutions)):
            missing = [step for step in self._steps if not step.holds_at(solution) and step.row >= page.first]
            rows = [row for at, row in enumerate(page.rows) if all(step.row != at for step in missing)]
            if missing and page.unsolved(rows):
                fault = missing[0].fault("is the first that is broken: it leaves out a solution.")
                is_sure = missing[0].is_sure and page.working.commentary.says_nothing
                return (
                    replace(fault, verdict="wrong") if is_sure else replace(fault, message=fault.message + TO_A_PERSON)
                )
        return None

    def _gained_solution(self) -> Result | None:
        """Squaring does that. The page may rule the new solution out again in words, so a person decides."""
        for step in self._steps:
            equation, row = step.equation, self._page.rows[step.row]
            is_step = self._page.first <= step.row <= self._page.last and not self._page.results_in(row)
            if (
                is_step
                and not step.is_identity
                and not has_derivative(equation.gap)
                and self._solving.other_solution(equation)
            ):
                return step.fault(f"has a solution that the first equation does not have.{TO_A_PERSON}")
        return None

    def _lack_of_work(self) -> Result | None:
        """Anyone who has the result can write equations that it solves. Work is what only the start can give."""
        page = self._page
        rows = page.rows[: page.last + 1]
        slopes = self._solving.slopes
        found = [[at for at, row in enumerate(rows) if self._works_out(row, each)] for each in slopes]
        usual = [at for at, row in enumerate(rows) if self._has_milestone(row)]
        if not (usual or (slopes and all(found))):
            lack = "no line works out the derivative" if slopes else "not by one of the usual routes"
            return Result("review", f"Every step holds, but {lack}.{TO_A_PERSON}")
        for error in page.unread(min(page.first, *usual, *(at for each in found for at in each))):
            raise error
        between = {Equation(*row.nodes[-2:]).shown for row in rows[page.first :] if row.links and page.is_between(row)}
        if max(len(between), 1) < self._form.question.lines:
            return Result(
                "review", f"Every step holds, but there are fewer lines of work than are asked for.{TO_A_PERSON}"
            )
        return None

    def _works_out(self, row: Row, slopes: Sequence[Node]) -> bool:
        """Whether a side is the derivative, but for a constant factor. One that is called so may be that of a mean."""
        sizes = [Name(each, (), SCALAR) for each in self._form.table.symbols if each.domain.kind == "size"]
        scales = [
            number(1),
            *(each for size in sizes * row.differentiates for each in (size, ops.divide(number(1), size))),
        ]
        written = (node for line in row.lines for node in (line.node, line.other) if node and not has_derivative(node))
        return any(
            self._samples.ratio(ops.multiply(scale, node), slope)
            for node in written
            for slope in slopes
            for scale in scales
        )

    def _has_milestone(self, row: Row) -> bool:
        if not self._page.is_between(row):
            return False
        equations = [Equation(*pair) for pair in pairwise(row.nodes)]
        lines = [*row.nodes, *(each.gap for each in equations if each.fits)]
        plain = (line for line in lines if not has_derivative(line) and not self._form.is_side_of_start(line))
        return any(self._samples.ratio(line, each) for line in plain for each in self._solving.milestones)


def _may_reach_further(equation: Equation) -> bool:
    r"""Whether it has a sum with a term after it. People write `\sum_i x_i - \mu` for `\sum_i (x_i - \mu)` too."""
    sums = (node for side in (equation.left, equation.right) for node in walk(side) if is_op(node, ADD))
    ends = (
        (first.args[-1] if ops.is_scalar(first) and is_op(first, PRODUCT) else first, second)
        for node in sums
        for (first, _), (second, _) in pairwise(signed_terms(node))
    )
    return any(is_op(first, SUM) and not count_uses(second, SUM) for first, second in ends)


def solving(form: SolvingForm, part: Part, key: Key | None, milestones: Sequence[Node]) -> Solving:
    if bool(key) == bool(form.question.end):
        raise part.secret.error("key", "give the solution either here or, if the statement shows it, as `end`")
    if not milestones and not form.differentiates:
        raise part.secret.error("milestones", "give the sides of some equations that a solution passes through")
    values = values_of(form, part, key)
    note = "Key: " + " or ".join(", ".join(Equation(own.node, value).shown for own, value in each) for each in values)
    found = Solving(form, [Solution(each, form.table.limits) for each in values], milestones, note)
    with one_budget():
        for start in form.starts:
            if not all(isinstance(outcome, Agreement) for outcome in found.outcomes(start)):
                fields, field = _place_of(part, key)
                raise fields.error(field, f"it does not solve `{start.shown}` within the symbols' declared ranges")
    return found


def _place_of(part: Part, key: Key | None) -> tuple[Fields, str]:
    return (part.secret, "key") if key else (part.question, "end")


def values_of(form: SolvingForm, part: Part, key: Key | None) -> list[list[tuple[Unknown, Node]]]:
    """For each solution, the unknowns with their values."""
    fields, field = _place_of(part, key)
    names, key = form.question.solve_for, key or form.question.end
    if isinstance(key, Mapping):
        solutions = [key]
    else:
        solutions = [{names[0]: each} for each in ([key] if isinstance(key, str) else key)]
    if any(set(each) != set(names) for each in solutions):
        raise fields.error(field, f"it must give a value for each of {', '.join(names)}, under that name")
    unknowns = dict(zip(names, form.unknowns, strict=True))
    with fields.reading(field):
        values = [
            [(unknowns[name], read_formula(text, form.table)) for name, text in each.items()] for each in solutions
        ]
    for unknown, value in (pair for each in values for pair in each):
        if value.shape != unknown.node.shape:
            raise fields.error(field, f"`{latex(value)}` does not have the shape of `{latex(unknown.node)}`")
    return values
