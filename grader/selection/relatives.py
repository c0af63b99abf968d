r"""Labels that look much like what is asked for, and name something else.

Some are built from it, as `\log P(A|B)` is from `P(A|B)`. Others give its function other arguments: `P(\neg A|B)`.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from grader.extraction.quantities import Quantity
from grader.immutable import immutable
from grader.lexing.lexemes import Lexeme, group_end, joined_text, opens, top_level
from grader.lexing.vocabulary import FUNCTIONS

_LONGEST = 40
"""In lexemes."""
_GATHERS = ("∑", "∏", "∫", "E", "min", "max", "arg", "argmin", "argmax")
_EVENT = re.compile(r"(neg|lnot|not|[¬∝!])?(\w+?)(\u0304|\u0305|\^[cC]|')?(?:([=≠<>≤≥])\+?(.+))?")
_NUMBER = re.compile(r"-?[\d.]+")
_TURNED = {"<": ">", ">": "<", "≤": "≥", "≥": "≤"}


def inner_parts(label: Sequence[Lexeme]) -> Iterator[Sequence[Lexeme]]:
    r"""What a label is built from: the `\nabla L` of `\eta \nabla L`, `(\nabla L)^2` and `\nabla L + 1`.

    A sum, a mean or an optimum of something may go by that thing's own name, so it has no parts.
    """
    if len(label) > _LONGEST or any(each.text in _GATHERS for each in label):
        return
    places = [at for at, _ in top_level(label)]
    for before, at in pairwise(places):
        if label[before].text not in ("_", "^") and label[at].text not in ("_", "("):
            yield from (label[:at], label[at:])
    if opens(label[0]) and (end := group_end(label, 0)) > 1:
        yield label[1:end]
    elif label[0].text in FUNCTIONS and places[1:] == [1] and label[2:-1]:
        yield label[2:-1]
    elif label[0].text == "\\frac" and len(places) == 3:
        yield from filter(None, (label[2 : places[2] - 1], label[places[2] + 1 : -1]))


def is_function_of(label: Sequence[Lexeme], name: str) -> bool:
    r"""Whether it is a known function of that letter alone, as `e^p`, `\sin p` and `-p` are of p."""
    texts = [each.text for each in label if each.kind not in ("mark", "number")]
    if texts == [name]:
        return joined_text(label).lstrip("({").startswith(tuple("-123456789"))
    return texts[1:] == [name] and (texts[0] in FUNCTIONS or joined_text(label[:2]) == "e^")


def has_other_arguments(given: Quantity, wanted: Quantity) -> bool:
    """Whether one function is applied to what is surely something else. Arguments that are left out are not that."""
    if not (given.argument and wanted.argument) or given.by or wanted.by:
        return False
    if given.statistic == wanted.statistic == "probability":
        return _is_other_event(given.argument, wanted.argument)
    ours, theirs = (re.split(r"[,;|‖]+", each.argument) for each in (given, wanted))
    heads = [each.outline.partition("(")[0].lower() for each in (given, wanted)]
    if len(ours) != len(theirs) or not any(one.endswith(other) for one, other in (heads, heads[::-1])):
        return False
    is_swapped = ours != theirs and sorted(ours) == sorted(theirs) and not {"|", "‖"}.isdisjoint(wanted.argument)
    return is_swapped or any(map(_are_two_things, ours, theirs))


def _are_two_things(one: str, other: str) -> bool:
    """Two letters may be one variable renamed, and a word may be cut short."""
    if _NUMBER.fullmatch(one) and _NUMBER.fullmatch(other):
        return one != other
    are_words = all(len(each) > 2 and each.isalpha() for each in (one, other))
    return are_words and one[0].lower() != other[0].lower()


@immutable
class _Event:
    is_denied: bool
    sign: str
    value: str


def _is_other_event(given: str, wanted: str) -> bool:
    if "∪" in given and "∪" not in wanted:
        return True
    (ours, our_conditions), (theirs, their_conditions) = _events(given), _events(wanted)
    if ours and ours.keys() <= their_conditions.keys() | theirs.keys() and ours.keys() != theirs.keys():
        return True
    pairs = [(ours, theirs), (our_conditions, their_conditions)]
    return any(_contradicts(own[name], other[name]) for own, other in pairs for name in own.keys() & other.keys())


def _events(argument: str) -> tuple[dict[str, _Event], dict[str, _Event]]:
    """Those before the bar and those after it, by their variables. What has no plain form is left out."""
    sides: tuple[dict[str, _Event], dict[str, _Event]] = ({}, {})
    for events, text in zip(sides, argument.partition(";")[0].split("|"), strict=False):
        for each in re.split("[,∧∩]", text):
            if turned := re.fullmatch(r"([\d.]+)([<>≤≥])(\w+)", each):
                each = f"{turned[3]}{_TURNED[turned[2]]}{turned[1]}"
            if found := _EVENT.fullmatch(each):
                events[found[2].lower()] = _Event(bool(found[1] or found[3]), found[4] or "", found[5] or "")
    return sides


def _contradicts(one: _Event, other: _Event) -> bool:
    if one.is_denied != other.is_denied:
        # `A = 0` may be how `¬A` is written.
        return not (one.sign or other.sign)
    if not (_NUMBER.fullmatch(one.value) and _NUMBER.fullmatch(other.value)):
        return False
    # Of whole numbers, `X ≥ 3` is `X > 2`.
    is_same_side = any({one.sign, other.sign} == set(pair) for pair in ("<≤", ">≥"))
    return (one.sign, one.value) != (other.sign, other.value) and not is_same_side
