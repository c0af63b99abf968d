"""The formulas that one with `±` or `∓` stands for."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from grader.expr.errors import PastLimit
from grader.lexing.lexemes import Lexeme, split
from grader.lexing.sets import with_sign
from grader.lexing.vocabulary import RELATIONS
from grader.parsing.relations.set_faults import SetFault

_MOST_SIGNS = 4


def sign_choices(lexemes: Sequence[Lexeme]) -> list[list[Lexeme]]:
    """Each `±` is chosen by itself, as in `(±1, ±1)`. Beside a `∓`, or on both sides of `=`, they go together."""
    places = [at for at, lexeme in enumerate(lexemes) if lexeme.text == "±"]
    sides = sum(any(each.text == "±" for each in side) for side in split(lexemes, RELATIONS)[0])
    if sides > 1 or any(lexemes[at].word for at in places):
        return [with_sign(lexemes, is_upper=is_upper) for is_upper in (True, False)]
    if len(places) > _MOST_SIGNS:
        raise PastLimit(SetFault.TOO_MANY_SIGNS, lexemes[places[-1]].span, limit=_MOST_SIGNS)
    choices = (dict(zip(places, signs, strict=True)) for signs in itertools.product("+-", repeat=len(places)))
    return [[replace(each, text=own[at]) if at in own else each for at, each in enumerate(lexemes)] for own in choices]
