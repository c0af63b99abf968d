"""Units. Pint takes a second to load, so bytes, operations and times, which most answers are in, do without it."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from grader.expr.errors import Misfit, Unreadable
from grader.immutable import immutable
from grader.language.lexicon import words
from grader.reading.faults import ReadingFault

_PREFIXES: dict[str, Iterable[str]] = {"": [""], "K": words.kilo, "M": words.mega, "G": words.giga, "T": words.tera}
_SIZES = {
    f"{written}{binary}{byte}": (prefix, bool(binary))
    for prefix, spellings in _PREFIXES.items()
    for written in spellings
    for binary in ("", "i")
    for byte in words.byte
} | {prefix.lower(): (prefix, False) for prefix in "KMG"}
"""Each name of a size in lower case, with its prefix and whether it says that it counts in 1024s."""
_SECONDS = {
    "ns": Fraction(1, 10**9),
    "us": Fraction(1, 10**6),
    "ms": Fraction(1, 1000),
    "s": Fraction(1),
    "min": Fraction(60),
    "hour": Fraction(3600),
    "day": Fraction(86400),
}
_TIMES = {written: name for name in _SECONDS for written in words.named(f"unit_{name}")}
_PLAIN = {
    **dict.fromkeys(("bit", "bits"), ("byte", Fraction(1, 8))),
    **{
        name: ("byte", Fraction(1000**power, 8))
        for power, (short, long) in enumerate(zip("kMGT", ("kilo", "mega", "giga", "tera"), strict=True), 1)
        for name in (f"{short}bit", f"{long}bit", f"{long}bits")
    },
    **{name: (name, Fraction(1)) for name in ("byte", "flop")},
    **{f"{prefix}B": ("byte", Fraction(1000**power)) for power, prefix in enumerate("kMGT", 1)},
    **{f"{prefix}iB": ("byte", Fraction(1024**power)) for power, prefix in enumerate("KMGT", 1)},
    **{f"{prefix}flop": ("flop", Fraction(1000**power)) for power, prefix in enumerate("kMGTPE", 1)},
    **{name: ("s", size) for name, size in _SECONDS.items()},
}
"""The units that need no Pint, by Pint's names for them: each one's base unit, and its size in that."""

_Quotient = tuple[str, ...]
"""A unit over others, by Pint's names."""


@immutable
class Unit:
    written: str

    def factors_to(self, wanted: "Unit") -> list[Fraction]:
        """Return what a number in this unit may be multiplied by to be in the other.

        There are two factors if a size such as MB may count in 1024s or in 1000s. Both units then count the same way.
        """
        ours, theirs = _readings(self.written), _readings(wanted.written)
        if ours == theirs:
            return [Fraction(1)]
        pairs = dict.fromkeys((ours[way], theirs[way]) for way in (0, -1))
        if None not in (plain := [_plain_factor(*pair) for pair in pairs]):
            return list(filter(None, plain))
        if _are_plain(*ours[0], *theirs[0]):
            if not (differing := _differing_bases(ours[0], theirs[0])):
                return [_size(unit) / _size(target) for unit, target in pairs]
            # "2 FLOPs" for an intensity may only leave out its "per byte".
            fault = Unreadable if differing == {"byte"} else Misfit
            raise fault(ReadingFault.UNIT_OF_OTHER_QUANTITY, unit=self.written, wanted=wanted.written)
        if ours[0][0] in words.counted and _are_plain(*theirs[0]):
            # In "1024 tokens" the word says what is counted, and is no size or time.
            raise Unreadable(ReadingFault.UNKNOWN_UNIT, unit=self.written, wanted=wanted.written)
        import pint

        try:
            quantities = [(_registry().Quantity(Fraction(1), " / ".join(unit)), target) for unit, target in pairs]
            return [Fraction(quantity.to(" / ".join(target)).magnitude) for quantity, target in quantities]
        except pint.DimensionalityError:
            raise Misfit(ReadingFault.UNIT_OF_OTHER_QUANTITY, unit=self.written, wanted=wanted.written) from None
        except (pint.PintError, ValueError, TypeError):
            raise Unreadable(ReadingFault.UNKNOWN_UNIT, unit=self.written, wanted=wanted.written) from None


@cache
def _registry() -> Any:
    import pint

    registry: Any = pint.UnitRegistry(non_int_type=Fraction)
    registry.define("flop = [operation]")
    return registry


@lru_cache(maxsize=256)
def _readings(text: str) -> Sequence[_Quotient]:
    """In `KB / sample` the last word is no unit, and only says what is counted."""
    first, *below = (_names(name.strip()) for name in text.split("/"))
    candidates = [names[0] for names in below if names[0] not in words.counted]
    known = [name for name in candidates if name in _PLAIN or name in _registry()]
    # A rate is never in powers of 1024.
    return [(name, *known) for name in (first[-1:] if "s" in known else first)]


def _names(name: str) -> list[str]:
    """Return Pint's name for a unit. KB, MB and GB have two, since they are in use in 1024s and in 1000s."""
    if not name:
        raise Unreadable(ReadingFault.UNIT_MISSING)
    prefix = name[0] if name[0] in "kMGTPE" else ""
    if name.removeprefix(prefix).lower() in words.operation:
        return [f"{prefix}flop"]
    if name.lower() not in _SIZES:
        return [_TIMES.get(name, name)]
    if re.fullmatch("[KMGT]b", name):
        raise Unreadable(ReadingFault.BITS_OR_BYTES, unit=name, bytes=name.upper())
    prefix, is_binary = _SIZES[name.lower()]
    if not prefix:
        return ["byte"]
    return [f"{prefix}iB"] if is_binary else [f"{prefix}iB", f"{prefix.replace('K', 'k')}B"]


def _plain_factor(unit: _Quotient, target: _Quotient) -> Fraction | None:
    sides = [[_PLAIN.get(name, (name, Fraction(1))) for name in each] for each in (unit, target)]
    if [base for base, _ in sides[0]] != [base for base, _ in sides[1]]:
        return None
    ours, theirs = (side[0][1] / math.prod(size for _, size in side[1:]) for side in sides)
    return ours / theirs


def _are_plain(*names: str) -> bool:
    return all(name in _PLAIN for name in names)


def _size(unit: _Quotient) -> Fraction:
    """Of a plain unit, in bits, operations and seconds. As in Pint, a bit is the pure number 1."""
    above, *below = (size * (8 if base == "byte" else 1) for base, size in map(_PLAIN.__getitem__, unit))
    return above / math.prod(below)


def _differing_bases(unit: _Quotient, target: _Quotient) -> set[str]:
    """The base units of which two plain units have different powers."""
    above = Counter(_PLAIN[name][0] for name in (unit[0], *target[1:]))
    below = Counter(_PLAIN[name][0] for name in (target[0], *unit[1:]))
    return {base for base in above | below if above[base] != below[base]}
