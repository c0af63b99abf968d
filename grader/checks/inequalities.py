"""Proofs of an inequality: a way from one side to the other, by true links, of which each inequality has a reason."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from grader.algebra.budget import one_budget
from grader.algebra.outcomes import Agreement, Counterexample
from grader.algebra.work.bounding import Bounded, Circles, Reasons, rules_with
from grader.algebra.work.dead_parts import dead_parts
from grader.algebra.work.normal_form import normal_form, signed_terms
from grader.algebra.work.samples import Samples
from grader.algebra.work.standard_bounds import Rule
from grader.algebra.work.traces import Trace
from grader.algebra.work.unfolding import written_out
from grader.checks.chain_form import is_constant
from grader.checks.check import Numbers
from grader.checks.inequality_form import InequalityForm, InequalityPage, Link, form_of, way
from grader.checks.links import WEAK_SIGNS, Links, Step, has_loose_derivative
from grader.checks.pages import TO_A_PERSON
from grader.course.model import Part
from grader.expr import operations as ops
from grader.expr.operators.binders import DERIVATIVE
from grader.expr.tree import SCALAR, Name, is_op
from grader.immutable import immutable
from grader.reading.derivations import Role, Working
from grader.report import Result

_SAMPLED_POINTS = 8


@immutable
class Inequality:
    form: InequalityForm
    links: Links
    rules: Sequence[Rule]
    circles: Circles

    def judge(self, working: Working, earlier: Sequence[Numbers | None]) -> Result:
        page = InequalityPage(self.form, working)
        return page.shown(page.fault_of_form() if page.is_bare else _Attempt(self, page).result())

    def samples(self) -> Samples:
        return Samples(self.form.table.limits, self.links.onto, _SAMPLED_POINTS)

    def reasons(self, samples: Samples) -> Reasons:
        symbols = self.form.table.symbols
        indices = [Name(each, (), SCALAR) for each in symbols if each.domain.kind == "index"]
        return Reasons(self.form.claim, self.rules, indices, samples)


class _Attempt:
    def __init__(self, inequality: Inequality, page: InequalityPage) -> None:
        self._inequality, self._page, self._form = inequality, page, page.form
        self._samples = inequality.samples()
        self._reasons = inequality.reasons(self._samples)
        self._faults: dict[int, Result] = {}
        """By the link's position on the page."""
        self._true = [*filter(None, map(self._tested, range(len(page.links)), page.links)), *self._implied()]

    def result(self) -> Result:
        page = self._page
        reasoned = self._reasoned()
        proof = way([link for link in self._true if not link.is_order or link in reasoned], self._form)
        needed = [*proof, *(each for link in proof for each in reasoned.get(link, ()))]
        used = {link.chain for link in [*self._named(), *needed]}
        touching = page.touching(used)
        if fault := self._first_fault(touching, proof):
            return fault
        for error in page.unread(at for at in touching if not proof or at <= max(link.chain for link in proof)):
            raise error
        if not proof:
            return self._without_a_proof(reasoned)
        if self._form.facts and not self._has_work(used):
            return Result(
                "review", f"Every link holds, but no line shows how the claim comes from what is given.{TO_A_PERSON}"
            )
        on_claim = [link for link in self._true if link.is_order and way([link], self._form)]
        if strict := next((link for link in [*needed, *on_claim] if link.step.sign in WEAK_SIGNS), None):
            return Result("review", f"Every link holds, but ${strict.shown}$ may hold with equality.{TO_A_PERSON}")
        if objection := page.objection(used):
            return Result("review", f"Every link holds, but “{objection}” may take that back.{TO_A_PERSON}")
        return Result("correct", "Right: every link holds at every point tested, and each inequality is a known step.")

    def _tested(self, position: int, link: Link) -> Link | None:
        """The link as it was understood, if it is true. A strict inequality is tested as a weak one."""
        step = replace(link.step, sign=WEAK_SIGNS.get(link.step.sign, link.step.sign))
        understood, fault = self._inequality.links.checked([Step("", link.before), step], first=position + 1)
        if fault:
            self._faults[position] = replace(fault, faulty_link=position)
        return None if fault else replace(link, step=replace(link.step, node=understood[1].node))

    def _named(self) -> list[Link]:
        """A line under another name stands for the part of the claim whose value it has."""
        return [
            Link(part, Step("=", line), chain)
            for line, chain in self._page.named_lines()
            for part in self._form.parts
            if not ops.is_zero(part) and self._samples.are_equal(part, line)
        ]

    def _implied(self) -> list[Link]:
        links, in_words = self._inequality.links, self._page.closing_in_words
        return [*self._named(), *(link for link in in_words if links.hold([Step("", link.before), link.step]))]

    def _reasoned(self) -> dict[Link, list[Link]]:
        """The true inequalities that are a standard bound or follow from others, each with those that it rests on."""
        orders = [link for link in self._true if link.is_order and link.before.shape == SCALAR]
        steps = (link for link in orders if self._reasons.is_step(link.bounded, self._inequality.circles))
        found: dict[Link, list[Link]] = {link: [] for link in steps}
        for link in [*orders, *reversed(orders), *orders] if found else ():
            known = [each for each in found if self._may_use(link, each)]
            if link not in found and known and self._reasons.follows(link.bounded, _with_runs(known)):
                singles = ([each] for each in reversed(known) if self._reasons.follows(link.bounded, [each.bounded]))
                found[link] = [other for each in next(singles, known) for other in (each, *found[each])]
        return found

    def _may_use(self, link: Link, reason: Link) -> bool:
        """A true statement that is derived from the claim proves nothing, unless each step is said to go both ways."""
        between = self._page.chains[link.chain + 1 : reason.chain + 1]
        return all(chain.arrow == "⇔" for chain in between)

    def _has_work(self, chains: set[int]) -> bool:
        """Whether some line has a term that is no side of the claim or of a fact, once its dead parts are dropped."""
        sides = [side for each in (self._form.claim, *self._form.facts) for side in each.sides]
        given = {form_of(term) for side in sides for term, _ in (*signed_terms(side), *signed_terms(written_out(side)))}
        for line in (side for link in self._true if link.chain in chains for side in link.sides):
            dead = dead_parts(Trace(line, self._samples.points[:3], self._samples.limits), ())
            terms = (term for term, _ in signed_terms(line) if dead.is_alive(term))
            if any(normal_form(term, unfold=True, collect=True, instead=dead.instead) not in given for term in terms):
                return True
        return False

    def _first_fault(self, touching: set[int], proof: Sequence[Link]) -> Result | None:
        page = self._page
        for position, fault in self._faults.items():
            link = page.links[position]
            if link.chain not in touching:
                is_false = (link.is_order and fault.verdict == "wrong") or self._is_false_derivative(link)
                if not (is_false and page.chains[link.chain].role is Role.CLAIM):
                    continue
            elif proof and link.chain > max(each.chain for each in proof) and self._is_case_of_equality(link):
                continue
            is_spare = proof and not page.chains[link.chain].arrow
            is_sure = link.chain in touching and not (
                is_spare or page.working.has_assumptions or page.objection(touching) or self._is_at_a_point(link)
            )
            if fault.verdict == "wrong" and not is_sure:
                return replace(fault, verdict="review", message=fault.message + TO_A_PERSON)
            return fault
        return None

    def _is_false_derivative(self, link: Link) -> bool:
        is_plain = is_op(link.before, DERIVATIVE) and not has_loose_derivative(link.before)
        return is_plain and self._inequality.links.refute([Step("", link.before), link.step])

    def _is_at_a_point(self, link: Link) -> bool:
        """As in "its peak is `p (1 - p) = 1/4`"."""
        has_words = not self._page.working.commentary.says_nothing
        return has_words and link.step.sign == "=" and is_constant(link.step.node)

    def _is_case_of_equality(self, link: Link) -> bool:
        """As in "the bound is tight, `L = \\log p`, when …"."""
        is_alone = len(self._page.chains[link.chain].lines) == 2
        has_words = not self._page.working.commentary.says_nothing or any(
            each.arrow == "⇔" for each in self._page.chains
        )
        return is_alone and link.step.sign == "=" and has_words

    def _without_a_proof(self, reasoned: Collection[Link]) -> Result:
        leaps = (link for link in way(self._true, self._form) if link.is_order and link not in reasoned)
        if leap := next(leaps, None):
            lack = "is not one step by a standard inequality that may be used here"
            return Result("review", f"Every link holds, but ${leap.shown}$ {lack}.{TO_A_PERSON}")
        return self._page.fault_of_form()


def _with_runs(links: Sequence[Link]) -> list[Bounded]:
    """Their inequalities, and the sum of those of each chain that has several."""
    found = [link.bounded for link in links]
    for chain in dict.fromkeys(link.chain for link in links):
        if len(own := [link.bounded for link in links if link.chain == chain]) > 2:
            found.append(Bounded(ops.add([each.larger for each in own]), ops.add([each.smaller for each in own])))
    return found


def inequality(form: InequalityForm, part: Part, links: Links) -> Inequality:
    outcome_of = partial(links.outcome, sign="≥")
    for field, bounded in [("end", form.claim), *(("facts", fact) for fact in form.facts)]:
        with one_budget():
            outcome = outcome_of(before=bounded.larger, after=bounded.smaller)
        if not isinstance(outcome, Agreement):
            why = f"it fails at {outcome.where}" if isinstance(outcome, Counterexample) else outcome.reason
            raise part.question.error(field, f"the inequality must hold within the symbols' declared ranges, and {why}")
    plain = Inequality(form, links, rules_with(form.facts), Circles())
    with one_budget():
        return replace(plain, circles=plain.reasons(plain.samples()).circles())
