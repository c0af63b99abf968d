"""Values that can change, of which each process has a copy: how each kind is looked at, and filled anew."""

import io
import operator
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Callable
from itertools import chain
from typing import Any

import numpy as np

from grader.suites import arrays
from grader.suites.arrays import Contents

_BUFFERS = (io.BytesIO, io.StringIO)
_TYPES = (list, dict, set, OrderedDict, Counter, *_BUFFERS)
_DEFAULTS = (list, dict, set, int, float)
EMPTY: dict[str, Callable[[], Any]] = {each.__name__: each for each in _TYPES} | {
    f"defaultdict of {each.__name__}": (lambda default=each: defaultdict(default))  # type: ignore[misc]
    for each in _DEFAULTS
}


def kind_of(value: Any) -> str | None:
    """The name in `EMPTY` of a container or a file in memory."""
    if type(value) is defaultdict:
        return f"defaultdict of {value.default_factory.__name__}" if value.default_factory in _DEFAULTS else "dict"
    return type(value).__name__ if type(value) in _TYPES else None


def snapshot(value: Any) -> Any:
    """An array's contents, a tensor's with its gradient, or a list of what anything else holds."""
    if isinstance(value, np.ndarray):
        return arrays.of_array(value)
    if arrays.is_tensor(value):
        gradient = value.grad if value.is_leaf else None
        return arrays.of_tensor(value), value.requires_grad, None if gradient is None else arrays.of_tensor(gradient)
    if isinstance(value, _BUFFERS):
        return [] if value.closed else [value.getvalue(), value.tell()]
    if isinstance(value, list | set):
        return list(value)
    return list(chain.from_iterable((value if isinstance(value, dict) else vars(value)).items()))


def is_unchanged(value: Any, now: Any, seen: Any) -> bool:
    if isinstance(now, list) and not isinstance(value, _BUFFERS):
        return len(now) == len(seen) and all(map(operator.is_, now, seen))
    return bool(now == seen)


def refill(value: Any, state: Any) -> None:
    """`state` is of the form that `snapshot` gives."""
    if isinstance(value, np.ndarray):
        arrays.refill_array(value, state)
    elif arrays.is_tensor(value):
        _refill_tensor(value, *state)
    elif isinstance(value, _BUFFERS):
        _refill_buffer(value, state)
    elif isinstance(value, list | set):
        value.clear()
        (value.extend if isinstance(value, list) else value.update)(state)
    elif isinstance(value, dict):
        value.clear()
        for key, item in zip(state[::2], state[1::2], strict=True):
            value[key] = item
    else:
        fields = dict(zip(state[::2], state[1::2], strict=True))
        vars(value).clear()
        vars(value).update(fields)


def _refill_tensor(tensor: Any, contents: Contents, requires_grad: object, gradient: Contents | None) -> None:
    arrays.refill_tensor(tensor, contents)
    if tensor.is_leaf:
        tensor.requires_grad_(bool(requires_grad))
        tensor.grad = gradient and arrays.as_tensor(gradient)


def _refill_buffer(buffer: Any, state: list[Any]) -> None:
    if not state:
        buffer.close()
    elif not buffer.closed:
        text, place = state
        buffer.seek(0)
        buffer.truncate()
        buffer.write(text)
        buffer.seek(min(place, len(text)))
