r"""Names that people use without defining them: `\bar x` for the samples' mean, and X for their matrix."""

from collections.abc import Iterator

from grader.expr import operations as ops
from grader.expr.letters import ACCENTS, letter_latex
from grader.expr.operators.binders import STACK, SUM
from grader.expr.operators.sizes import size_node
from grader.expr.symbols import Symbol, Table
from grader.expr.tree import Binder, Bound, Name, number


def customary(table: Table) -> list[Symbol]:
    return [*means(table), *_design_matrices(table)]


def _design_matrices(table: Table) -> Iterator[Symbol]:
    """Its rows are the members of a family of vectors."""
    for family in table.symbols:
        letter = family.name.upper()
        is_vectors = family.role == "free" and len(family.over) == 1 and family.shape[0] != 1 == family.shape[1]
        if is_vectors and family.name == "x" and family.over[0].first == 1 and not table.letter(letter):
            count = family.over[0].last
            row = ops.transposed(Name(family, (Bound("i#"),), family.shape))
            body = Binder(STACK, "i#", (number(1), size_node(count), row), (count, family.shape[0]))
            yield Symbol(letter, ((letter,),), "defined", body.shape, body=body)


def means(table: Table) -> Iterator[Symbol]:
    """One for each family that has one index, unless the table has that letter."""
    for family in table.symbols:
        barred = [spelling[0] + ACCENTS["bar"] for spelling in family.spellings if len(spelling) == 1]
        names = [letter for letter in barred if not table.letter(letter)]
        if family.role != "free" or len(family.over) != 1 or not names:
            continue
        first, last = size_node(family.over[0].first), size_node(family.over[0].last)
        count = last if first == number(1) else ops.add([last, ops.negated(first), number(1)])
        member = Name(family, (Bound("i#"),), family.shape)
        body = ops.divide(Binder(SUM, "i#", (first, last, member), family.shape), count)
        yield Symbol(letter_latex(names[0]), tuple(zip(names, strict=True)), "defined", family.shape, body=body)
