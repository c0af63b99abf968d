"""Whether a result is close enough to the solution's, and the words for a failure.

With no tolerance given, it is calibrated: right programs round differently, and how far that can move a result depends
on the inputs. So the solution is also run in double precision, and on inputs that are each off by one rounding.
"""

import contextlib
import copy
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.immutable import immutable
from grader.suites.arrays import is_tensor
from grader.suites.generators import is_generator
from grader.suites.tables import is_sparse

Array = NDArray[Any]
Change = Callable[[Any], Any]
"""What is done to each array of numbers and each float among the inputs."""

_SINGLE = float(np.finfo(np.float32).eps)
# In single precision the order of a long sum shows. A half type is rounded only a few times on the way.
_ROUNDINGS_IN_SINGLE, _ROUNDINGS_IN_HALF = 32, 2
_NUDGES = 3
_MOST_NUDGES_AT_ONCE = 16
# Times the square root of a rounding, which makes about a hundredth in single precision.
_A_JUMP = 30
_REFUSALS = (ArithmeticError, AssertionError, LookupError, RuntimeError, TypeError, ValueError)
"""How a solution may take inputs that were changed."""


@immutable
class Allowance:
    truth: Array
    error: Array | float


def entries(value: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    """The arrays and scalars in nested tuples, lists and dicts, each with its place."""
    if isinstance(value, Mapping):
        for key, each in value.items():
            yield from entries(each, f"{name}[{key!r}]")
    elif isinstance(value, tuple | list):
        for index, each in enumerate(value):
            yield from entries(each, f"{name}[{index}]")
    else:
        yield name, value


def as_numpy(value: Any) -> Array:
    if is_tensor(value):
        value = value.detach().to_dense()
        return np.asarray((value.double() if value.is_floating_point() else value).resolve_conj().numpy())
    return np.asarray(value.toarray() if is_sparse(value) else value)


def _rounding(value: Any) -> float:
    """The relative size of one rounding, or 0 where the value is exact.

    It is never finer than single precision's, since right programs often compute in that whatever they are given.
    """
    if is_tensor(value):
        import torch

        return max(torch.finfo(value.dtype).eps, _SINGLE) if value.is_floating_point() or value.is_complex() else 0
    dtype = as_numpy(value).dtype
    return max(float(np.finfo(dtype).eps), _SINGLE) if dtype.kind in "fc" else 0


def changed(value: Any, change: Change) -> Any:
    """A copy of nested inputs. A module's parameters and buffers are among them."""
    if type(value) in (tuple, list):
        return type(value)(changed(each, change) for each in value)
    if type(value) is dict:
        return {key: changed(each, change) for key, each in value.items()}
    if is_tensor(value):
        return change(value.detach().clone()) if as_numpy(value).dtype.kind in "fiu" else value.clone()
    if isinstance(value, np.ndarray):
        return change(value.copy(order="K")) if value.dtype.kind in "fiu" else value.copy(order="K")
    if isinstance(value, float):
        return float(change(np.asarray(value)))
    if is_module(value):
        value = copy.deepcopy(value)
        for each in (*value.parameters(), *value.buffers()):
            each.data = changed(each.data, change)
    elif is_generator(value) or is_sparse(value) or type(value).__module__.partition(".")[0] == "pandas":
        return copy.deepcopy(value)
    return value


def is_module(value: object) -> bool:
    return any(each.__module__ == "torch.nn.modules.module" for each in type(value).__mro__)


def unchanged(value: Any) -> Any:
    return value


def _in_double(value: Any) -> Any:
    if not _rounding(value):
        return value
    return value.double() if is_tensor(value) else value.astype(np.float64)


def _nudging(rng: np.random.Generator, *, integers: bool) -> Change:
    """Integers, such as positions, are rounded too once they are multiplied. They go up, to survive truncation."""

    def nudged(value: Any) -> Any:
        if not (_rounding(value) or integers):
            return value
        steps = [-_rounding(value), _rounding(value)] if _rounding(value) else [_SINGLE]
        factors = np.asarray(1 + rng.choice(steps, tuple(value.shape)))
        return value * (value.double().new_tensor(factors) if is_tensor(value) else factors)

    return nudged


def _by_row(errors: Array) -> Array:
    errors = np.nan_to_num(np.abs(errors), nan=0, posinf=0)
    return np.asarray(errors.max(-1, keepdims=True) if errors.ndim and errors.size else errors)


def _size(truth: Array) -> Array:
    """Of each row. One may be small because its terms cancel, and their roundings do not."""
    return np.asarray(np.maximum(_by_row(truth), _by_row(truth).mean()))


def _moves(
    solution: Callable[[Change], Any], truths: Mapping[str, Array], rounding: float
) -> Iterator[dict[str, Array]]:
    """How far each nudge of the inputs moves each row of the results."""
    rng = np.random.default_rng(0)
    for integers in (False, True) * _NUDGES:
        # The solution may need integers as such, and a nudge may cross a jump, such as a tie. That is no rounding.
        with contextlib.suppress(*_REFUSALS), np.errstate(all="ignore"):
            nudged = dict(entries(solution(_nudging(rng, integers=integers))))
            moves = {name: _by_row(as_numpy(nudged[name]).reshape(each.shape) - each) for name, each in truths.items()}
            if all(
                (moves[name] <= _A_JUMP * rounding**0.5 * np.maximum(_size(each), 1)).all()
                for name, each in truths.items()
            ):
                yield moves


def _made_for_double(solution: Callable[[Change], Any]) -> Callable[[Change], Any]:
    """A solution in PyTorch may make tensors of its own in single precision, which a product with doubles refuses."""

    def solved(change: Change) -> Any:
        try:
            return solution(change)
        except RuntimeError:
            if not (torch := sys.modules.get("torch")):
                raise
        usual = torch.get_default_dtype()
        torch.set_default_dtype(torch.float64)
        try:
            return solution(change)
        finally:
            torch.set_default_dtype(usual)

    return solved


def calibrated(solution: Callable[[Change], Any], plain: Any, conditioning: float) -> dict[str, Allowance]:
    """`solution` runs on changed inputs, and `plain` is what it gave on the inputs as they are."""
    values = {name: as_numpy(value) for name, value in entries(plain)}
    roundings = {name: _rounding(value) for name, value in entries(plain) if _rounding(value) and values[name].size}
    solution, in_double = _made_for_double(solution), {}
    with contextlib.suppress(*_REFUSALS):
        in_double = {name: as_numpy(value) for name, value in entries(solution(_in_double))}
    truths = {
        name: in_double[name] if in_double.get(name, np.empty(0)).shape == values[name].shape else values[name]
        for name in roundings
    }
    moves = list(_moves(solution, truths, max(roundings.values()))) if truths else []
    allowances = {name: Allowance(value, 0) for name, value in values.items()}
    for name, truth in truths.items():
        times = _ROUNDINGS_IN_SINGLE if roundings[name] == _SINGLE else _ROUNDINGS_IN_HALF
        moved = min(times, _MOST_NUDGES_AT_ONCE) * np.max([each[name] for each in moves], axis=0) if moves else 0
        with np.errstate(all="ignore"):
            own = _by_row(values[name] - truth)
        allowances[name] = Allowance(truth, 2 * own + moved + times * roundings[name] * conditioning * _size(truth))
    return allowances


def within(expected: Any, rtol: float, atol: float) -> dict[str, Allowance]:
    arrays = {name: as_numpy(value) for name, value in entries(expected)}
    return {
        name: Allowance(each, atol + rtol * np.abs(np.nan_to_num(each, posinf=0, neginf=0)) if _is_number(each) else 0)
        for name, each in arrays.items()
    }


def _is_number(array: Array) -> bool:
    return array.dtype.kind in "iufc"
