"""What a parameter may be, as in `11..999`, and each student's draw of it.

A draw is a hash of names that the author and the roster give, so no release of anything can change it. Handouts are out
in the world with these draws: the hash, its inputs and the order of the options must stay as they are.
"""

import hashlib
import json
import re
from collections.abc import Sequence
from decimal import Decimal

from grader.immutable import immutable

_NUMBER = r"[-+−]?\d+(?:\.\d+)?"
_RANGE = re.compile(rf"({_NUMBER}) *\.\.\.? *({_NUMBER})(?:,? *(?:step|by|in steps of) +(\d+(?:\.\d+)?))?")
_ARRAY = re.compile(r"(?:vector +(\d+)|matrix +(\d+) *[,x×] *(\d+)),? +of +(.+)")
_MOST_ENTRIES = 100
FORMS = "11..999, 0.5..4 step 0.25, one of 2, 3, 5, vector 3 of 1..9, matrix 2, 2 of -3..3, or = a formula"


@immutable
class _Steps:
    first: Decimal
    step: Decimal
    count: int

    def option(self, number: int) -> str:
        return format((self.first + self.step * (number % self.count)).normalize() + 0, "f")


@immutable
class _Listed:
    options: Sequence[str]

    def option(self, number: int) -> str:
        return self.options[number % len(self.options)]


@immutable
class Choice:
    entry: _Steps | _Listed
    shape: tuple[int, ...] = ()

    def drawn(self, *names: str | int) -> str:
        """Its value as notation. Other names give an independent draw."""

        def value(place: tuple[int, ...]) -> str:
            if len(place) < len(self.shape):
                return f"[{', '.join(value((*place, at)) for at in range(self.shape[len(place)]))}]"
            digest = hashlib.sha256(json.dumps([*names, *place]).encode()).digest()
            return self.entry.option(int.from_bytes(digest, "big"))

        return value(())


def choice_of(written: str | Sequence[str]) -> Choice:
    """Raises ValueError, with words for the author."""
    if not isinstance(written, str):
        return Choice(_listed(written))
    if array := _ARRAY.fullmatch(written.strip()):
        shape = (int(array[1]),) if array[1] else (int(array[2]), int(array[3]))
        if not 0 < shape[0] * (shape[1:] or (1,))[0] <= _MOST_ENTRIES:
            raise ValueError(f"it must have from 1 to {_MOST_ENTRIES} entries")
        return Choice(_entry(array[4]), shape)
    return Choice(_entry(written.strip()))


def _entry(written: str) -> _Steps | _Listed:
    if written.startswith("one of "):
        return _listed(_split(written.removeprefix("one of ")))
    if not (match := _RANGE.fullmatch(written)):
        raise ValueError(f"write it in one of these forms: {FORMS}")
    first, last = (Decimal(each.replace("−", "-")) for each in match.group(1, 2))
    places = max(len(each.partition(".")[2]) for each in match.group(1, 2))
    step = Decimal(match[3]) if match[3] else Decimal(1).scaleb(-places)
    if first > last or not step:
        raise ValueError("it must go from the lower number to the higher, in steps above 0")
    if max(len(each or "") for each in match.groups()) > 12:
        raise ValueError("its numbers may have at most 12 characters each")
    return _Steps(first, step, int((last - first) // step) + 1)


def _listed(options: Sequence[str]) -> _Listed:
    if not (options and all(each.strip() for each in options)):
        raise ValueError("one of its options is empty")
    return _Listed([each.strip() for each in options])


def _split(text: str) -> list[str]:
    """At the commas outside brackets."""
    pieces, depth = [""], 0
    for character in text:
        depth += (character in "([{") - (character in ")]}")
        if character == "," and not depth:
            pieces.append("")
        else:
            pieces[-1] += character
    return pieces
