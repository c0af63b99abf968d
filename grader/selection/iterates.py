"""The last of a run of numbered steps, `w_0`, `w_1`, `w_2`, where the final w is asked for."""

from collections.abc import Sequence

from grader.extraction.asked import Asked
from grader.extraction.quantities import quantity_of
from grader.extraction.statements import Statement
from grader.language.lexicon import words

_FEWEST_STEPS = 3


def last_iterate(statements: Sequence[Statement], asked: Asked) -> Statement | None:
    """None unless the steps count up by ones, and the page ends with the last."""
    wanted = {each.name.base for each in asked.quantities if each.name and each.text == each.name.base}
    if not (wanted and words.at_the_end.among(asked.words)):
        return None
    names = {each: quantity_of(each.chain.members[0]).name for each in statements if each.label}
    steps = {each: name.subscript for each, name in names.items() if name and name.base in wanted}
    counts = list(dict.fromkeys(int(each) for each in steps.values() if each.isdecimal() and len(each) < 4))
    is_run = len(counts) >= _FEWEST_STEPS and counts == list(range(counts[0], counts[0] + len(counts)))
    return statements[-1] if is_run and steps.get(statements[-1]) == str(counts[-1]) else None
