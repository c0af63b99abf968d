"""Finding the equations and inequalities in an answer."""

from collections.abc import Sequence
from dataclasses import replace

from grader.notation import operations as ops
from grader.notation import words
from grader.notation.atoms import Atom, group_end, split, top_level
from grader.notation.errors import Misfit, NotationError, UnknownSymbol, Unreadable
from grader.notation.page import Page, checked_atoms, is_label, page_of
from grader.notation.prose import Statement
from grader.notation.symbols import Table
from grader.notation.tree import Node, Op
from grader.notation.vocabulary import RELATIONS


def has_relation(text: str, table: Table) -> bool:
    return bool(split(_without_brace(checked_atoms(text, table)[0]), RELATIONS)[1])


def read_relations(
    text: str, table: Table, subject: Node | None = None, *, whole: bool = False
) -> tuple[Node, tuple[str, ...]]:
    """A condition, and what was set aside. A bare formula is what `subject` equals.

    An answer may show work that does not fit the part. A key must count `whole`.
    """
    atoms, boxes = checked_atoms(text, table)
    page = page_of(text, _without_brace(atoms), boxes, table)
    found = [each for each in page.statements if page.is_boxed(each.atoms)] or list(page.statements)
    arrows = [index for index, statement in enumerate(found) if "⇒" in statement.before]
    found = found[arrows[-1] :] if arrows else found
    claims = _with_shared_sides(found)
    claims = [each for each in claims if not each.is_aside or "with" in each.lead] or claims
    if not claims and subject is not None:
        claims = [each for each in found if not is_label(each.atoms)] or found
    if not claims:
        for statement in found:
            page.read(statement.atoms)
        raise (Misfit if found else Unreadable)("An equation or an inequality is asked for.")

    alternatives: list[list[Node]] = [[]]
    used, misfits = [], []
    for statement in claims:
        if word := words.changing_word(statement.before[-1:], statement.after):
            raise Unreadable(f"The word “{word}” changes the meaning. Write all of the answer as a formula.")
        if words.HEDGES.intersection(statement.before) and alternatives[-1]:
            alternatives.append([])
        try:
            alternatives[-1] += _links(page, statement, subject)
            used.append(statement.atoms)
        except Misfit as misfit:
            misfits.append(misfit)
    if not all(alternatives) or (whole and misfits):
        raise misfits[0]
    conditions = [_joined("∧", links) for links in alternatives]
    return _joined("∨", conditions), page.left_over(used)


def _joined(sign: str, conditions: Sequence[Node]) -> Node:
    return conditions[0] if len(conditions) == 1 else Op(sign, tuple(conditions))


def _without_brace(atoms: Sequence[Atom]) -> list[Atom]:
    """A system behind a tall brace is just its lines."""
    for index, atom in top_level(atoms):
        stands_alone = index == 0 or atoms[index - 1].kind in ("span", "break", "prose")
        if atom.kind == "begin" and stands_alone and (end := group_end(atoms, index)) < len(atoms):
            inside = atoms[index + 1 : end]
            lines = [replace(each, kind="span", text="quad") if each.text == "&" else each for each in inside]
            if split(inside, RELATIONS)[1] and not split(atoms[end + 1 :], RELATIONS)[1]:
                return [*atoms[:index], *lines, *atoms[end + 1 :]]
    return list(atoms)


def _with_shared_sides(found: Sequence[Statement]) -> list[Statement]:
    """The statements that are relations. In `a, b ≥ 0` that is both."""
    claims: list[Statement] = []
    for statement, following in reversed(list(zip(found, [*found[1:], None], strict=False))):
        if statement.has_relation:
            claims.insert(0, statement)
        elif claims and following and following.before == [","] and statement.before[-1:] not in (["for"], ["all"]):
            members, signs = split(claims[0].atoms, RELATIONS)
            if len(signs) == 1 and is_label(statement.atoms) and is_label(members[0]):
                claims.insert(0, replace(statement, atoms=[*statement.atoms, signs[0], *members[1]]))
    return claims


def _links(page: Page, statement: Statement, subject: Node | None) -> list[Node]:
    members, signs = split(statement.atoms, RELATIONS)
    if not members[-1]:
        raise Unreadable("Nothing follows this sign.", signs[-1].start)
    names = [sign.text for sign in signs]
    if subject is not None and not (signs and members[0]):
        nodes = [subject, *(page.read(member) for member in members if member)]
        names = names or ["="]
    else:
        rest = [page.read(member) for member in members[1:]]
        try:
            nodes = [page.read(members[0]), *rest]
        except NotationError as error:
            is_a_label = isinstance(error, Misfit | UnknownSymbol) or not members[0]
            if len(rest) < 2 or names[0] != "=" or not is_a_label:
                raise
            nodes, names = rest, names[1:]
    for node in nodes:
        if not ops.is_scalar(node):
            raise Misfit("A relation between numbers is asked for, and this one has a vector or a matrix.")
    return [Op(name, (left, right)) for name, left, right in zip(names, nodes, nodes[1:], strict=False)]
