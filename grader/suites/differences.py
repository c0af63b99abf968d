"""The first difference between a result and the solution's that is beyond its allowance, in words."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from grader.suites.handles import Handle, as_data, type_name
from grader.suites.tolerance import Allowance, as_numpy


def first_fault(
    actual: Any, expected: Any, allowances: Mapping[str, Allowance], what: str, names: Sequence[str]
) -> str:
    """`names` are for the members of a tuple, such as `dx` and `dw`."""

    def fault(found: Any, wanted: Any, place: str, title: str) -> str:
        found = as_data(found) if type(found) is Handle else found
        if isinstance(wanted, Mapping | tuple | list):
            keys = list(wanted) if isinstance(wanted, Mapping) else list(range(len(wanted)))
            if problem := _other_structure(found, wanted):
                return f"{title} {problem}."
            titles = names if names and not place else [f"{title}[{key!r}]" for key in keys]
            faults = (
                fault(found[key], wanted[key], f"{place}[{key!r}]", own) for key, own in zip(keys, titles, strict=True)
            )
            return next(filter(None, faults), "")
        problem = _other_values(found, allowances[place])
        return problem and f"{title} {problem}"

    return fault(actual, expected, "", what)


def _other_structure(found: Any, wanted: Any) -> str:
    if isinstance(wanted, Mapping):
        if not isinstance(found, Mapping):
            return f"is {_kind(found)}, and should be a dict"
        if set(found) != set(wanted):
            return f"has the keys {list(found)[:20]}, and should have {list(wanted)[:20]}"
    elif not (isinstance(found, tuple | list) or (isinstance(wanted, list) and getattr(found, "ndim", None))):
        return f"is {_kind(found)}, and should be a {type(wanted).__name__} of {len(wanted)}"
    elif len(found) != len(wanted):
        return f"has {len(found)} members, and should have {len(wanted)}"
    return ""


def _kind(value: object) -> str:
    return "None" if value is None else f"of type {type_name(value)}"


def _other_values(found: Any, allowance: Allowance) -> str:
    truth = allowance.truth
    if truth.dtype.kind not in "biufc":
        is_same = type(found) is not Handle and np.array_equal(found, truth)
        return "" if is_same else f"is {found!r:.200}, and should be {truth.tolist()!r:.200}."
    try:
        actual = as_numpy(found)
    except ValueError:
        actual = np.asarray(None)
    if actual.dtype.kind not in "biufc":
        return f"is {_kind(found)}, and should be {'numbers' if truth.ndim else 'a number'}."
    if actual.shape != truth.shape:
        return f"has the shape {actual.shape}, and should have {truth.shape}."
    is_exact = truth.dtype.kind in "biu" and actual.dtype.kind in "biu"
    allowed = np.broadcast_to(0 if is_exact else allowance.error, truth.shape)
    is_same = (actual == truth) | ((actual != actual) & (truth != truth))
    with np.errstate(all="ignore"):
        excess = np.nan_to_num(np.abs(actual.astype(complex) - truth) - allowed, nan=np.inf)
    if not (is_off := ~is_same & ((excess > 0) | (allowed == 0))).any():
        return ""
    worst = tuple(map(int, np.unravel_index(np.where(is_off, excess, -np.inf).argmax(), truth.shape)))
    words = f"is {actual[worst].item():.8g} and should be {truth[worst].item():.8g}"
    words += f" ± {allowed[worst]:.2g}" * bool(allowed[worst])
    if truth.ndim:
        words = f"at {list(worst)} {words}; {int(is_off.sum()):,} of {truth.size:,} entries are off"
    hint = " Look for an overflow, a division by zero or the logarithm of zero." * (not np.isfinite(actual[worst]))
    return f"{words}.{hint}"
