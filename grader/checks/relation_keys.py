"""A key that is a relation or a set, and the verdict on an answer's solutions."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from grader.algebra.outcomes import Agreement, Counterexample, Outcome, Undecided
from grader.algebra.relations.boundaries import comparisons, has_vectors
from grader.algebra.relations.listings import listing, lists_excluded_value
from grader.algebra.relations.matrix_edges import is_spectral
from grader.algebra.relations.solutions import same_solutions, simplified_solution
from grader.algebra.relations.unknowns import (
    Aligned,
    alignments,
    as_set_of_quantity,
    is_solved,
    unknowns,
    with_whole_bounds,
)
from grader.checks.check import evidence
from grader.checks.doubts import UNSURE, for_review
from grader.expr import operations as ops
from grader.expr.members import condition_latex, is_constant, is_member, member, member_of
from grader.expr.operators.complex_numbers import IMAGINARY
from grader.expr.operators.conditions import AND, EQUAL
from grader.expr.symbols import Shape, Table
from grader.expr.tree import Name, Node, is_op, reached, walk
from grader.immutable import immutable
from grader.reading.macros import with_macros_expanded
from grader.reading.relations import Relations, read_relations
from grader.report import Result

_UNCLEAR = "It is not clear whether all of this is claimed to hold at once."
_WHICH_UNKNOWN = "It is not clear which unknown these are the values of."


@immutable
class RelationKey:
    condition: Node
    table: Table
    by_other_conventions: Sequence[Node] = ()
    subject: Node | None = None
    """For a set, the symbol whose values it holds, if the part says so."""
    must_be_solved: bool = False
    """Whether an answer must give the values outright. Otherwise the question itself would pass for an answer."""

    @property
    def shape(self) -> Shape | None:
        """That of its unknown, if it is a set or has only one. An answer may then give just the values."""
        found = [stand_in] if (stand_in := member_of(self.condition)) else unknowns(self.condition)
        return found[0].shape if len(found) == 1 and not found[0].args and 1 in found[0].shape else None

    @property
    def shape_of_solutions(self) -> Shape | None:
        """The same or, for as many equations as unknowns, that of the tuple of those."""
        found, parts = unknowns(self.condition), comparisons(self.condition)
        is_system = all(is_op(each, EQUAL) for each in parts) and all(map(ops.is_scalar, found))
        is_system = is_system and (is_op(self.condition, AND) or all(is_op(each, AND) for each in self.condition.args))
        return self.shape or ((len(found), 1) if is_system and 1 < len(found) <= len(parts) else None)

    def outcomes(self, answer: Node) -> list[tuple[Outcome, Aligned]]:
        """One for each way to say what a set is the set of."""
        pairs = alignments(self.condition, answer)
        pairs = list(map(with_whole_bounds, pairs)) if self.table.open else pairs
        compared = partial(same_solutions, limits=self.table.limits, partial_domain=self.table.open)
        return [(compared(each.key, each.answer), each) for each in pairs]

    def agrees(self, answer: Node) -> bool:
        return any(isinstance(outcome, Agreement) for outcome, _ in self.outcomes(answer))

    def judge(self, reading: Relations) -> Result:
        if reading.undeclared and not member_of(self.condition):
            raise reading.undeclared
        answer = reading.listed if reading.listed and self.agrees(reading.listed) else reading.condition
        result = replace(self._result(answer, reading), read_as=condition_latex(answer), ignored=reading.ignored)
        if reading.doubt and result.verdict != "review":
            return for_review(result, reading.doubt.message)
        if result.verdict == "correct" and self._may_mean_otherwise(reading):
            return for_review(result, UNSURE)
        return for_review(result, UNSURE) if reading.skips_work and result.verdict == "wrong" else result

    def _may_mean_otherwise(self, reading: Relations) -> bool:
        """In "x > 0, so x = ±3" the first part must not mend the second. In "x = 1, so y = 2" both are the answer."""
        if (last := reading.conclusion) is None:
            # `x < -2, x > 2` is empty only by mistake.
            return is_constant(self.condition) and bool(reading.others)
        is_whole = member_of(last) is not None or len(unknowns(last)) >= len(unknowns(reading.condition))
        return is_whole and not self.agrees(last)

    def _result(self, answer: Node, reading: Relations) -> Result:
        note = f"Key: ${condition_latex(self.condition)}$"
        if not (found := self.outcomes(answer)):
            return Result("wrong", "Not right: these are not values of the shape asked for.", instructor_note=note)
        outcome, pair = next((each for each in found if isinstance(each[0], Agreement)), found[0])
        match outcome:
            case Agreement():
                result = Result("correct", f"Right ({evidence(outcome)}).")
                return for_review(result, doubt) if (doubt := self._doubt_if_right(pair)) else result
            case Undecided(reason):
                return Result("review", f"{reason} A person will decide.", instructor_note=note)
            case Counterexample() if doubt := self._doubt_if_wrong(outcome, pair, reading):
                return Result("review", f"{doubt} A person will decide.", instructor_note=note)
            case Counterexample(where, undefined=undefined) if undefined:
                return Result("wrong", f"Not right: {undefined} at {where}.", instructor_note=note)
        where = simplified_solution(outcome, pair.key, pair.answer, self.table.limits).where
        if outcome.right == "true":
            return Result("wrong", f"Not right: it holds at {where}, and it should not.", instructor_note=note)
        # A point at which the key holds would tell something of the key.
        message = "Not right: it rules out values that it should admit."
        return Result("wrong", message, instructor_note=f"{note}\nOnly the key holds at {where}.")

    def _doubt_if_right(self, pair: Aligned) -> str:
        known = [each for each in unknowns(self.condition) if not is_member(each)]
        if self.subject and pair.unknown:
            if pair.unknown != self.subject:
                return _WHICH_UNKNOWN
        elif pair.is_guess or (pair.unknown and self._has_rival(pair.unknown, known)):
            return _WHICH_UNKNOWN
        if self.must_be_solved and not is_solved(pair.answer, known):
            return "This has the right solutions, but it does not say what they are."
        if not listing(pair.key) and lists_excluded_value(pair.answer, self.table.limits):
            return "It lists a value that the unknown cannot take."
        return ""

    def _has_rival(self, unknown: Node, known: Sequence[Node]) -> bool:
        """Whether the problem has another symbol that the key might be the set of."""
        taken = {each.symbol for each in known if isinstance(each, Name)}
        free = [each for each in self.table.symbols if each.role == "free" and each.shape == unknown.shape]
        rivals = [
            each for each in free if each not in taken and each.domain.kind not in ("size", "index") and not each.over
        ]
        return isinstance(unknown, Name) and unknown.symbol in rivals and len(rivals) > 1

    def _may_be_complex(self, key: Node, answer: Node) -> bool:
        """Complex values are compared only where both sides list them. An undeclared `i` may be one too."""
        if listing(key) and listing(answer):
            return False
        spare = [each.symbol.name for each in unknowns(answer) if each not in unknowns(key)]
        return (self.table.open and "i" in spare) or any(is_op(each, IMAGINARY) for each in reached(key, answer))

    def _doubt_if_wrong(self, found: Counterexample, pair: Aligned, reading: Relations) -> str:
        key, answer = pair.key, pair.answer
        if any(map(self.agrees, reading.others)):
            return _UNCLEAR
        if any(map(self.agrees, reading.by_other_conventions)) or any(
            replace(self, condition=each).agrees(reading.condition) for each in self.by_other_conventions
        ):
            return "It is right under one convention of notation, and wrong under another."
        if member_of(self.condition) and (values := as_set_of_quantity(reading.condition)) and self.agrees(values):
            return _WHICH_UNKNOWN
        if found.right == "true" and reading.says_more_in_words:
            return "The formulas admit too much, but the words may add to them."
        if _numbers_its_roots(self.condition, answer) and not listing(answer):
            return "The subscripts may number the solutions."
        if self._may_be_complex(key, answer):
            return "Equations are solved over the real numbers only."
        if _has_spare_vector(answer, key) or _has_spare_vector(key, answer):
            return "A condition on a matrix cannot be compared with one that may be meant for every vector."
        if _is_by_entries(key, answer) or _is_by_entries(answer, key):
            return "An equation of vectors cannot be compared with one of their entries."
        return ""


def read_relation_key(text: str, table: Table, subject: Node | None = None) -> RelationKey:
    """Unlike an answer, a key may hold a derivative."""
    reading = read_relations(with_macros_expanded(text), replace(table, calculus=True), subject, whole=True)
    return RelationKey(reading.condition, table, reading.by_other_conventions)


def subject_for(shape: Shape | None) -> Node | None:
    """What a bare value or set is said of, where the key has one unknown of this shape."""
    return member(shape) if shape else None


def _numbers_its_roots(key: Node, answer: Node) -> bool:
    """As `x_1 = 1, y_1 = 2` may."""
    asked, given = ({each.symbol.name for each in walk(node) if isinstance(each, Name)} for node in (key, answer))
    letters = [name.partition("_")[0] for name in given - asked if "_" in name]
    if stand_in := member_of(key):
        return ops.is_scalar(stand_in) and len(letters) > len(set(letters))
    return not (asked - given).isdisjoint(letters)


def _has_spare_vector(condition: Node, other: Node) -> bool:
    """As `xᵀ H x ≥ 0` has beside `H ⪰ 0`."""
    spare = [each for each in unknowns(condition) if each not in unknowns(other)]
    return any(map(is_spectral, comparisons(other))) and any(map(ops.is_vector, spare))


def _is_by_entries(whole: Node, other: Node) -> bool:
    is_indexed = any(isinstance(each, Name) and each.symbol.domain.kind == "index" for each in walk(other))
    return (
        is_indexed
        and has_vectors(whole)
        and not has_vectors(other)
        and all(is_op(each, EQUAL) for each in comparisons(other))
    )
