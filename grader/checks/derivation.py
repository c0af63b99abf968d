"""Derivations: from the given start, by true links and real work, to the form asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from pydantic import Field

from grader.algebra.relations.boundaries import has_vectors
from grader.checks.by_entries import entry_form, is_entry_of_end
from grader.checks.cases import Case, divisions
from grader.checks.chain_form import ChainForm, chain_form, typeset
from grader.checks.chain_form import Question as Question
from grader.checks.check import Check, Known, Numbers, Preview
from grader.checks.lemmas import identities, lemmas_used, with_factors_worked_out, with_lemmas_applied
from grader.checks.links import Links, Step, fault_of_shapes
from grader.checks.pages import Page
from grader.checks.routes import before_solving, find_route
from grader.checks.squares import with_roots_taken
from grader.checks.work import Work
from grader.course.model import Assignment, Part
from grader.course.settings import Settings
from grader.expr.latex import latex
from grader.expr.operators.binders import DERIVATIVE, LET
from grader.expr.operators.conditions import EQUAL
from grader.expr.tree import Node, count_uses, is_free, is_op
from grader.immutable import immutable
from grader.reading.derivations import Chain, Working
from grader.reading.formulas import read_formula
from grader.reading.relations import read_relations
from grader.report import Result

_FORM_ONLY = (
    "The chain starts and ends as asked, and the shapes of its lines fit. "
    "Whether its links hold and show enough work was not checked."
)
_SOLVES = "The page may solve an equation, and this part asks for a chain of equal lines. A person will read it."


class Secret(Settings):
    given: list[str] = Field(default_factory=list)
    milestones: list[str] = Field(default_factory=list)
    key: str | list[str] | dict[str, str] | None = None
    """For `solve_for`: the unknown's value, its several values, or the value of each unknown."""


@immutable
class _Derivation:
    form: ChainForm
    links: Links
    work: Work

    def judge(self, working: Working, earlier: Sequence[Numbers | None]) -> Result:
        page = self._page(working)
        result = self._judged(page)
        if result.verdict != "correct" and (chains := before_solving(working.chains, self.form)):
            return self._before_solving(replace(working, chains=chains), result)
        # A symbol with no definition equals a formula only as the solution of some equation.
        if result.verdict == "wrong" and working.chains[1:] and is_free(self.form.start):
            return replace(result, verdict="review", message=f"{result.message}\n{_SOLVES}")
        if result.verdict == "wrong" and self._has_another_attempt(page, result):
            message = f"{result.message}\nThe page also has a derivation that holds. A person will read both."
            return replace(result, verdict="review", message=message)
        if result.verdict == "review" and page.steps and working.conditions:
            return next(filter(None, (self._by_cases(page, cases) for cases in divisions(working))), result)
        return result

    def _before_solving(self, working: Working, of_whole: Result) -> Result:
        """What is solved holds only at its solutions. So only a false link before that makes the page wrong."""
        result = self._judged(self._page(working))
        if result.verdict == "correct" or (result.verdict == of_whole.verdict and result.faulty_link is not None):
            return result
        return replace(of_whole, verdict="review", message=f"{of_whole.message}\n{_SOLVES}")

    def _by_cases(self, page: Page, cases: Sequence[Case]) -> Result | None:
        """The result if each case has a whole derivation of its own."""
        readings = []
        for case in cases:
            own = _Derivation(self.form, self.links.where(case.holds_at), self.work.where(case.holds_at))
            result = own._judged(own._page(replace(page.working, chains=case.chains)))
            if result.verdict != "correct":
                return None
            readings.append(f"{latex(case.condition)}:\n{result.read_as}")
        message = "Right: in both cases, all links hold at every point tested."
        return replace(page.shown(Result("correct", message), page.steps), read_as="\n".join(readings))

    def _page(self, working: Working) -> Page:
        return Page(self.form, working, find_route(self.form, working.chains, self._stands_for_start))

    def _stands_for_start(self, chain: Chain) -> bool:
        """Whether a chain begins with a label or an unworked line, and has the start's value."""
        first, second = chain.lines[:2]
        if second.sign != "=" or not (node := first.node or second.node):
            return False
        is_named = first.is_call and not self.form.is_given_end(node)
        is_meant = is_named or (self._is_unworked(node) if first.node else bool(first.label) or first.reading is None)
        return is_meant and self.links.hold([Step("", self.form.start), Step("=", node)])

    def _is_unworked(self, node: Node) -> bool:
        start = self.form.start
        if count_uses(start, DERIVATIVE):
            return is_op(node, DERIVATIVE, LET)
        unwanted = [use for use in self.form.without if count_uses(start, use)]
        return any(count_uses(node, use) for use in (*unwanted, DERIVATIVE))

    def _judged(self, page: Page) -> Result:
        if not page.steps:
            return self._by_entries_alone(page) or self._by_squares(page) or page.without_a_route()
        steps, fault = self.links.checked(page.steps)
        # What the self-check finds holds here too, even where an earlier link is in doubt.
        if fault and fault.verdict != "wrong" and (plain := page.plain_fault()):
            fault = plain
        result = self._fault(page, steps, fault)
        if result and not fault and (completed := self._with_lemmas(page, steps)):
            return page.shown(_right(completed), completed)
        if result and not fault and (of_entry := self._by_entries(page)):
            return replace(of_entry, read_as=f"{of_entry.read_as}\n{typeset(steps)}", ignored=())
        if result and not fault and (of_squares := self._by_squares(page)):
            return of_squares
        return page.shown(result or _right(steps), steps)

    def _by_entries(self, page: Page) -> Result | None:
        """The result if a true chain to the end lacks only work, and that is done for one entry."""
        if not (form := entry_form(self.form, page.working.chains)) or page.objection:
            return None
        if self.form.fault_of_end(page.route.steps[page.last_line].node) or any(map(self.links.refute, page.beside)):
            return None
        own = _Derivation(form, self.links, self.work.of_entry(form))
        result = own._judged(own._page(page.working))
        return result if result.verdict == "correct" else None

    def _by_entries_alone(self, page: Page) -> Result | None:
        """The result if the page derives one entry of the end, for any index, and stops there."""
        if not (form := entry_form(self.form, page.working.chains)) or self.form.question.end_form:
            return None
        own = _Derivation(form, self.links, self.work.of_entry(form))
        of_entry = own._page(page.working)
        if not of_entry.steps or of_entry.route.unread or not is_entry_of_end(of_entry.steps[-1].node, self.form):
            return None
        result = own._judged(of_entry)
        return result if result.verdict == "correct" else None

    def _by_squares(self, page: Page) -> Result | None:
        if not (chains := with_roots_taken(self.form, page.working.chains)):
            return None
        rooted = self._page(replace(page.working, chains=chains))
        if not rooted.steps or rooted.route.unread:
            return None
        steps, fault = self.links.checked(rooted.steps)
        return None if self._fault(rooted, steps, fault) else rooted.shown(_right(steps), steps)

    def _with_lemmas(self, page: Page, steps: Sequence[Step]) -> list[Step] | None:
        """The steps with the line that the page's lemmas give, if that is all that they lack."""
        # A question that says what the chain must pass through asks for that line to be written.
        for at, line in () if self.form.through else self._lines_from_lemmas(page):
            route = [*page.route.steps[: at + 1], Step("=", line), *page.route.steps[at + 1 :]]
            completed = [*steps[: at + 1], Step("=", line), *steps[at + 1 :]]
            if not self._fault(replace(page, route=replace(page.route, steps=route)), completed, None):
                return completed
        return None

    def _lines_from_lemmas(self, page: Page) -> Iterator[tuple[int, Node]]:
        """Each with the position of the step that it goes on from."""
        if line := with_lemmas_applied(self.form.start, page.working.chains, self.links):
            yield 0, line
        yield from with_factors_worked_out(page.route.steps, page.working.chains, self.links)

    def _fault(self, page: Page, steps: Sequence[Step], of_links: Result | None) -> Result | None:
        if of_links and (of_links.verdict == "wrong" or not page.route.unread):
            return page.tempered(of_links)
        if of_form := page.fault_of_form():
            return replace(of_form, message=f"Every link holds, but {of_form.message}")
        equal, last = steps[: len(page.route.steps)], page.last_line
        if lack := self.work.lack([*equal[:last], *equal[last + 1 :], equal[last]]):
            return Result("review", f"Every link holds, but {lack.value}. A person will read it.")
        if objection := page.objection:
            return Result("review", f"Every link holds, but “{objection}” may take that back. A person will read it.")
        chains = page.working.chains
        if any(map(self.links.refute, [*page.beside, *lemmas_used(chains), *identities(chains, page.route.lines)])):
            return Result("review", "The main chain is right, but a line beside it could not be confirmed.")
        return None

    def _has_another_attempt(self, page: Page, result: Result) -> bool:
        if result.faulty_link is None or len(page.working.chains) == 1:
            return False
        faulty = page.steps[result.faulty_link].chain
        others = [each for each in page.working.chains if each is not faulty]
        earlier = list(takewhile(lambda each: each is not faulty, page.working.chains))
        rests = (self._page(replace(page.working, chains=each)) for each in (others, earlier) if each)
        return any(
            rest.steps and not rest.route.unread and not rest.fault_of_form() and self.links.hold(rest.steps)
            for rest in rests
        )


def _right(steps: Sequence[Step]) -> Result:
    return Result("correct", f"Right: all {len(steps) - 1} links hold at every point tested.")


def preview(part: Part, known: Known) -> Preview[Working]:
    question = part.question.validated(Question)
    if question.solve_for:
        from grader.checks.solving_form import SolvingPage, solving_form

        to_solve = solving_form(part)
        return Preview(to_solve.read, lambda working: SolvingPage(to_solve, working).previewed())
    if question.sign:
        from grader.checks.inequality_form import InequalityPage, inequality_form

        to_prove = inequality_form(part)
        return Preview(to_prove.read, lambda working: InequalityPage(to_prove, working).previewed())
    form = chain_form(part)
    return Preview(form.read, partial(_previewed, form))


def _previewed(form: ChainForm, working: Working) -> Result:
    """No link is tested, however harmless it looks.

    A student can restate any question in public symbols, pad it past recognition, and link it to a guess.
    """
    page = Page(form, working, find_route(form, working.chains, lambda chain: False))
    if not page.steps:
        result = page.without_a_route()
    elif misfit := fault_of_shapes(page.steps):
        result = page.shown(page.tempered(misfit), page.steps)
    elif fault := page.fault_of_form():
        result = page.shown(replace(fault, message=fault.message[0].upper() + fault.message[1:]), page.steps)
    else:
        result = page.shown(Result("unchecked", _FORM_ONLY), page.steps)
    # Grading may find another attempt among several chains, or the start in another guise.
    is_alone = len(working.chains) == 1 and not before_solving(working.chains, form)
    is_final = result.verdict == "wrong" and is_alone and (page.steps or not working.chains[0].lines[1:])
    return result if is_final else replace(result, verdict="unchecked")


def milestones_of(part: Part) -> list[Node]:
    with part.secret.reading("milestones"):
        return [read_formula(text, part.table) for text in part.secret.validated(Secret).milestones]


def last_line_of(answer: str, form: ChainForm) -> Node | None:
    """The line at which an answer meets what is asked, if it has a chain from the start."""
    steps = find_route(form, form.read(answer).chains, lambda chain: False).steps
    return steps[form.last_line(steps)].node if steps else None


def prepare(part: Part, assignment: Assignment) -> Check[Working]:
    secret, question = part.secret.validated(Secret), part.question.validated(Question)
    if question.solve_for:
        from grader.checks.solving import solving
        from grader.checks.solving_form import solving_form

        if secret.given:
            raise part.secret.error("given", "it does not go with `solve_for`. Add the equation to `start`")
        to_solve = solving_form(part)
        return Check(to_solve.read, solving(to_solve, part, secret.key, milestones_of(part)).judge)
    if secret.key is not None:
        raise part.secret.error("key", "only a derivation with `solve_for` has one")
    with part.secret.reading("given"):
        given = [read_relations(text, part.table, whole=True).condition for text in secret.given]
    if any(has_vectors(each) or not is_op(each, EQUAL) for each in given):
        raise part.secret.error("given", "each must be one equation between numbers. Define a vector in `symbols`")
    links = Links(given, part.table.limits, searches=bool(question.sign))
    if question.sign:
        from grader.checks.inequalities import inequality
        from grader.checks.inequality_form import inequality_form

        if secret.milestones:
            raise part.secret.error("milestones", "an inequality has none. Give what may be used as `facts`")
        to_prove = inequality_form(part)
        return Check(to_prove.read, inequality(to_prove, part, links).judge)
    form = chain_form(part)
    if not secret.milestones:
        raise part.secret.error("milestones", "give at least one expression that a line of work must depend on")
    return Check(form.read, _Derivation(form, links, Work(form, milestones_of(part), part.secret_symbols)).judge)
