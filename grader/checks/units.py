"""Units, by Pint, which is loaded when a unit first needs converting."""

import re
from fractions import Fraction
from functools import cache
from typing import Any

from grader.notation.errors import Misfit, Unreadable

_BYTES = re.compile(
    r"(?P<prefix>[kmgt]|kilo|mega|giga|tera|兆|千)?(?P<binary>i)?(?:b|bytes?|个?字节)|(?P<bare>[kmg])", re.I
)
_OPERATIONS = re.compile(r"([kMGTP]?)(?i:flops?|ops?|operations?)")
_PREFIXES = {"兆": "m", "千": "k"}


@cache
def _registry() -> Any:
    import pint

    registry: Any = pint.UnitRegistry(non_int_type=Fraction)
    registry.define("flop = [operation]")
    return registry


def _readings(name: str) -> list[str]:
    """KB, MB and GB are in use both as powers of 1000 and as powers of 1024."""
    if operations := _OPERATIONS.fullmatch(name):
        return [f"{operations[1]}flop"]
    if not (size := _BYTES.fullmatch(name)):
        return [name]
    if re.fullmatch("[KMGT]b", name):
        raise Unreadable(f"`{name}` may mean bits or bytes. Write `{name.upper()}` for bytes.")
    prefix = (size["prefix"] or size["bare"] or "")[:1]
    prefix = _PREFIXES.get(prefix, prefix).upper()
    if not prefix:
        return ["byte"]
    return [f"{prefix}iB"] if size["binary"] else [f"{prefix}iB", f"{prefix.replace('K', 'k')}B"]


def _unit(text: str) -> list[str]:
    """Each reading of it. In `KB / token` the last is not a unit, and only says what is counted."""
    first, *below = (_readings(name.strip()) for name in text.split("/"))
    known = [names[0] for names in below if names[0] in ("byte", "s") or names[0] in _registry()]
    return [" / ".join([name, *known]) for name in first]


def factors(written: str, wanted: str) -> list[Fraction]:
    """What a number in the first unit may be multiplied by to be in the second, which has one reading."""
    target, readings = _unit(wanted)[0], _unit(written)
    if readings == [target]:
        return [Fraction(1)]
    import pint

    try:
        return [Fraction(_registry().Quantity(Fraction(1), unit).to(target).magnitude) for unit in readings]
    except pint.DimensionalityError:
        raise Misfit(f"`{written}` is not a unit of the quantity asked for, such as {wanted}.") from None
    except (pint.PintError, ValueError, TypeError):
        raise Unreadable(f"`{written}` is not a known unit. Write one such as {wanted}.") from None
