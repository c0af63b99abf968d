"""Values that cross between a test and a student's process, as JSON with bytes beside it.

Lists, dicts, sets, arrays and tensors are *mirrored*: each side has a copy under one number, and every message carries
the changes to them. So `model.params["w"] = w`, or an optimiser's step, works as it would in one process.
"""

import operator
import sys
from abc import ABC, abstractmethod
from collections import Counter, OrderedDict, defaultdict, namedtuple
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

import numpy as np

from grader.suites import arrays
from grader.suites.arrays import Contents

Encoded = Any
"""A plain JSON scalar, or a list of a tag and its fields."""

_CONTAINERS: dict[str, Callable[[], Any]] = {each.__name__: each for each in (list, dict, set, OrderedDict, Counter)}
_CONTAINER_NAMES: dict[object, str] = {kind: name for name, kind in _CONTAINERS.items()} | {defaultdict: "dict"}
_FROM_FIELDS: dict[str, Callable[..., object]] = {"complex": complex, "slice": slice, "range": range}
_LARGEST_JSON_INTEGER = 1 << 64


@dataclass
class _Mirror:
    value: Any
    is_own: bool
    """Whether it was made on this side."""
    seen: Any = None
    """What it held when the two sides last agreed."""


def _items(container: Any) -> list[Any]:
    return list(chain.from_iterable(container.items()) if isinstance(container, dict) else container)


def _snapshot(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return arrays.of_array(value)
    if arrays.is_tensor(value):
        gradient = value.grad if value.is_leaf else None
        return arrays.of_tensor(value), value.requires_grad, None if gradient is None else arrays.of_tensor(gradient)
    return _items(value)


def _is_unchanged(now: Any, seen: Any) -> bool:
    if isinstance(now, list):
        return len(now) == len(seen) and all(map(operator.is_, now, seen))
    return bool(now == seen)


def _references(mirror: _Mirror) -> int:
    return sys.getrefcount(mirror.value)


_UNUSED = _references(_Mirror([], is_own=True))


class Side(ABC):
    """One end of the crossing. The two differ in what they do with values that are no data."""

    def __init__(self, first_number: int) -> None:
        self.outgoing = bytearray()
        """The bytes that go with what has been encoded."""
        self.incoming = b""
        self._mirrors: dict[int, _Mirror] = {}
        self._numbers: dict[int, int] = {}
        self._free_numbers = count(first_number, 2)

    @abstractmethod
    def encode_object(self, value: object) -> Encoded: ...

    @abstractmethod
    def decode_object(self, encoded: list[Any]) -> Any: ...

    @abstractmethod
    def origin_of(self, tensor: Any) -> Encoded:
        """What the other side needs of a new tensor besides its contents."""

    @abstractmethod
    def with_origin(self, tensor: Any, origin: Encoded) -> Any: ...

    def accepts_change(self, *, is_own: bool) -> bool:
        return True

    def changes(self) -> list[Encoded]:
        found = []
        for number, mirror in list(self._mirrors.items()):
            if not _is_unchanged(now := _snapshot(mirror.value), mirror.seen):
                mirror.seen = now
                found.append([number, self._state(mirror)])
        return found

    def apply(self, changes: list[Encoded]) -> None:
        for number, state in changes:
            mirror = self._mirrors[number]
            if not self.accepts_change(is_own=mirror.is_own):
                # From here on the other side shares a copy, which it may well return.
                self.forget([number])
                own = mirror.value.detach().clone() if arrays.is_tensor(mirror.value) else mirror.value.copy()
                mirror = self._remember(number, own, is_own=False)
            self._fill(mirror, state)

    def unused(self, *, with_parameters: bool) -> list[int]:
        """The mirrors that nothing on this side holds. A parameter may still be reached through its `.data`."""
        idle = (number for number, mirror in self._mirrors.items() if _references(mirror) <= _UNUSED)
        return [each for each in idle if with_parameters or not arrays.is_parameter(self._mirrors[each].value)]

    def forget(self, numbers: list[int]) -> None:
        for number in numbers:
            del self._numbers[id(self._mirrors.pop(number).value)]

    def encode(self, value: Any) -> Encoded:
        kind = type(value)
        if value is None or kind in (bool, float, str) or (kind is int and abs(value) < _LARGEST_JSON_INTEGER):
            return value
        if id(value) in self._numbers:
            return ["known", self._numbers[id(value)]]
        if kind in _CONTAINER_NAMES:
            return self._new(value, _CONTAINER_NAMES[kind])
        if arrays.is_tensor(value):
            return self._new(value, "tensor", self.origin_of(value))
        if issubclass(kind, np.generic) and arrays.is_array(value):
            return ["scalar", self._contents(arrays.of_array(value))]
        if issubclass(kind, np.ndarray) and arrays.is_array(value):
            return self._new(value, "array", bool(np.isfortran(value)))
        if issubclass(kind, np.ndarray) and value.dtype.kind == "O":
            return ["objects", value.shape, list(map(self.encode, value.flat))]
        return self._unchanging(value) or self.encode_object(value)

    def _unchanging(self, value: Any) -> Encoded:
        kind, torch = type(value), sys.modules.get("torch")
        if torch and kind in (torch.dtype, torch.device):
            return [f"torch.{kind.__name__}", str(value).removeprefix("torch.")]
        if issubclass(kind, tuple):
            names = getattr(kind, "_fields", None) or getattr(kind, "__match_args__", ())
            return ["tuple", list(map(self.encode, value)), list(names) if len(names) == len(value) else []]
        if issubclass(kind, np.dtype) and value.kind in "biufc":
            return ["dtype", value.str]
        if kind is int:
            return ["integer", hex(value)]
        if kind in (bytes, bytearray):
            return ["bytes", self.stored(bytes(value))]
        if kind is frozenset:
            return ["frozenset", list(map(self.encode, value))]
        if kind in (complex, slice, range):
            fields = (value.real, value.imag) if kind is complex else (value.start, value.stop, value.step)
            return [kind.__name__, list(map(self.encode, fields))]
        return None

    def decode(self, encoded: Encoded) -> Any:
        match encoded:
            case None | bool() | int() | float() | str():
                return encoded
            case ["known", int(number)]:
                return self._mirrors[number].value
            case ["new", int(number), str(kind), details, state] if number not in self._mirrors:
                return self._made(number, kind, details, state)
            case ["scalar", contents]:
                return arrays.as_array(self._read(contents))[()]
            case ["objects", list(shape), list(entries)]:
                return np.fromiter(map(self.decode, entries), object, len(entries)).reshape(shape)
            case ["tuple", list(items), list(names)]:
                values = tuple(map(self.decode, items))
                return namedtuple("Fields", names, rename=True)(*values) if names else values
            case ["frozenset", list(items)]:
                return frozenset(map(self.decode, items))
            case ["integer", str(digits)]:
                return int(digits, 16)
            case ["bytes", place]:
                return self.fetched(place)
            case ["dtype", str(name)]:
                return np.dtype(name)
            case ["torch.dtype", str(name)]:
                return arrays.tensor_dtype(name)
            case ["torch.device", str(name)]:
                import torch

                return torch.device(name)
            case [str(tag), list(fields)] if tag in _FROM_FIELDS:
                return _FROM_FIELDS[tag](*map(self.decode, fields))
        return self.decode_object(encoded)

    def stored(self, data: bytes) -> list[int]:
        start = len(self.outgoing)
        self.outgoing += data
        return [start, len(self.outgoing)]

    def fetched(self, place: list[int]) -> bytes:
        start, end = place
        return self.incoming[start:end]

    def _contents(self, contents: Contents) -> Encoded:
        return [contents.dtype, contents.shape, self.stored(contents.data)]

    def _read(self, encoded: Encoded) -> Contents:
        dtype, shape, place = encoded
        return Contents(str(dtype), tuple(map(operator.index, shape)), self.fetched(place))

    def _remember(self, number: int, value: object, *, is_own: bool) -> _Mirror:
        self._numbers[id(value)] = number
        return self._mirrors.setdefault(number, _Mirror(value, is_own))

    def _new(self, value: object, kind: str, details: Encoded = None) -> Encoded:
        mirror = self._remember(number := next(self._free_numbers), value, is_own=True)
        mirror.seen = _snapshot(value)
        return ["new", number, kind, details, self._state(mirror)]

    def _state(self, mirror: _Mirror) -> Encoded:
        if isinstance(mirror.seen, list):
            return list(map(self.encode, mirror.seen))
        if isinstance(mirror.seen, Contents):
            return self._contents(mirror.seen)
        contents, requires_grad, gradient = mirror.seen
        return [self._contents(contents), requires_grad, gradient and self._contents(gradient)]

    def _made(self, number: int, kind: str, details: Encoded, state: Encoded) -> Any:
        if kind == "tensor":
            value = self.with_origin(arrays.as_tensor(self._read(state[0])), details)
        elif kind == "array":
            value = np.asarray(arrays.as_array(self._read(state)), order="F" if details else "C")
        else:
            value = _CONTAINERS[kind]()
        self._fill(self._remember(number, value, is_own=False), state)
        return value

    def _fill(self, mirror: _Mirror, state: Encoded) -> None:
        value = mirror.value
        if isinstance(value, np.ndarray):
            arrays.refill_array(value, self._read(state))
        elif arrays.is_tensor(value):
            contents, requires_grad, gradient = state
            arrays.refill_tensor(value, self._read(contents))
            if value.is_leaf:
                value.requires_grad_(bool(requires_grad))
                value.grad = gradient and arrays.as_tensor(self._read(gradient))
        else:
            items = list(map(self.decode, state))
            value.clear()
            if isinstance(value, dict):
                for key, item in zip(items[::2], items[1::2], strict=True):
                    value[key] = item
            else:
                (value.extend if isinstance(value, list) else value.update)(items)
        mirror.seen = _snapshot(value)
