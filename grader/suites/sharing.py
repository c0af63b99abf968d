"""Values that cross between a test and a student's process, as JSON with bytes beside it.

What can change is *mirrored*: each side has a copy under one number, and every message carries the changes. So
`model.params["w"] = w`, or an optimiser's step, works as it would in one process.
"""

import copy
import operator
import sys
from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePath
from typing import Any

import numpy as np

from grader.suites import arrays, mirrors
from grader.suites.arrays import Contents
from grader.suites.copies import Encoded, decode_copy, encode_copy
from grader.suites.folders import SharedFolder

_LARGEST_JSON_INTEGER = 1 << 64


@dataclass
class _Mirror:
    value: Any
    is_own: bool
    """Whether it was made on this side."""
    seen: Any = None
    """What it held when the two sides last agreed."""


def _references(mirror: _Mirror) -> int:
    return sys.getrefcount(mirror.value)


_UNUSED = _references(_Mirror([], is_own=True))


class Side(ABC):
    """One end of the crossing. The two differ in what they do with values that are no data."""

    def __init__(self, first_number: int, temporary: Path) -> None:
        self.outgoing = bytearray()
        """The bytes that go with what has been encoded."""
        self.folder = SharedFolder(temporary)
        self._incoming, self._unfetched = b"", 0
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

    def empty(self, kind: str, details: Encoded) -> Any:
        return mirrors.EMPTY[kind]()

    def refill(self, value: object, state: Any) -> None:
        mirrors.refill(value, state)

    def changes(self) -> list[Encoded]:
        found = []
        for number, mirror in list(self._mirrors.items()):
            if not mirrors.is_unchanged(mirror.value, now := mirrors.snapshot(mirror.value), mirror.seen):
                mirror.seen = now
                found.append([number, self._state(mirror)])
        return found

    def apply(self, changes: list[Encoded]) -> None:
        for number, state in changes:
            mirror = self._mirrors[number]
            if not self.accepts_change(is_own=mirror.is_own):
                # From here on the other side shares a copy, which it may well return.
                self.forget([number])
                own = mirror.value.detach().clone() if arrays.is_tensor(mirror.value) else copy.copy(mirror.value)
                mirror = self._remember(number, own, is_own=False)
            self._fill(mirror, state)

    def file_changes(self) -> Encoded:
        return self.encode(tuple(self.folder.changes()))

    def unused(self, *, with_parameters: bool) -> list[int]:
        """The mirrors that nothing on this side holds. A parameter may still be reached through its `.data`."""
        idle = (number for number, mirror in self._mirrors.items() if _references(mirror) <= _UNUSED)
        return [each for each in idle if with_parameters or not arrays.is_parameter(self._mirrors[each].value)]

    def forget(self, numbers: list[int]) -> None:
        for number in numbers:
            del self._numbers[id(self._mirrors.pop(number).value)]

    def encode(self, value: Any) -> Encoded:
        kind = type(value)
        if (kind is str or issubclass(kind, PurePath)) and (name := self.folder.within(str(value))) is not None:
            return ["temporary", name, isinstance(value, str)]
        if value is None or kind in (bool, float, str) or (kind is int and abs(value) < _LARGEST_JSON_INTEGER):
            return value
        if id(value) in self._numbers:
            return ["known", self._numbers[id(value)]]
        if container := mirrors.kind_of(value):
            return self.mirrored(value, container)
        if arrays.is_tensor(value):
            return self.mirrored(value, "tensor", self.origin_of(value))
        if issubclass(kind, np.generic) and arrays.is_array(value):
            return ["scalar", self._contents(arrays.of_array(value))]
        if issubclass(kind, np.ndarray) and arrays.is_array(value):
            return self.mirrored(value, "array", bool(np.isfortran(value)))
        if issubclass(kind, np.ndarray) and value.dtype.kind == "O":
            return ["objects", value.shape, list(map(self.encode, value.flat))]
        return encode_copy(value, self) or self.encode_object(value)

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
                arrays.require_room(shape)
                return np.fromiter(map(self.decode, entries), object, len(entries)).reshape(shape)
            case ["temporary", str(name), is_text]:
                return (str if is_text else Path)(f"{self.folder.root}/{name}")
        value = decode_copy(encoded, self)
        return self.decode_object(encoded) if value is None else value

    def mirrored(self, value: object, kind: str, details: Encoded = None) -> Encoded:
        mirror = self._remember(number := next(self._free_numbers), value, is_own=True)
        mirror.seen = mirrors.snapshot(value)
        return ["new", number, kind, details, self._state(mirror)]

    def stored(self, data: bytes) -> list[int]:
        start = len(self.outgoing)
        self.outgoing += data
        return [start, len(self.outgoing)]

    def receive(self, data: bytes) -> None:
        self._incoming, self._unfetched = data, len(data)

    def fetched(self, place: list[int]) -> bytes:
        start, end = place
        data = self._incoming[start:end]
        # Or a short message could name the same bytes until the memory is full.
        self._unfetched -= len(data)
        if self._unfetched < 0:
            raise ValueError(place)
        return data

    def _contents(self, contents: Contents) -> Encoded:
        return [contents.dtype, contents.shape, self.stored(contents.data)]

    def _read(self, encoded: Encoded) -> Contents:
        dtype, shape, place = encoded
        arrays.require_room(shape := tuple(map(operator.index, shape)))
        return Contents(str(dtype), shape, self.fetched(place))

    def _remember(self, number: int, value: object, *, is_own: bool) -> _Mirror:
        self._numbers[id(value)] = number
        return self._mirrors.setdefault(number, _Mirror(value, is_own))

    def _state(self, mirror: _Mirror) -> Encoded:
        if isinstance(mirror.seen, list):
            return list(map(self.encode, mirror.seen))
        if isinstance(mirror.seen, Contents):
            return self._contents(mirror.seen)
        contents, requires_grad, gradient = mirror.seen
        return [self._contents(contents), requires_grad, gradient and self._contents(gradient)]

    def _read_state(self, state: Encoded, *, is_array: bool, is_tensor: bool) -> Any:
        if is_tensor:
            contents, requires_grad, gradient = state
            return self._read(contents), requires_grad, gradient and self._read(gradient)
        return self._read(state) if is_array else list(map(self.decode, state))

    def _made(self, number: int, kind: str, details: Encoded, state: Encoded) -> Any:
        if kind not in ("array", "tensor"):
            # It is known before it is filled, since it may hold itself.
            self._fill(self._remember(number, value := self.empty(kind, details), is_own=False), state)
            return value
        seen = self._read_state(state, is_array=kind == "array", is_tensor=kind == "tensor")
        if kind == "array":
            value = np.asarray(arrays.as_array(seen), order="F" if details else "C")
        else:
            mirrors.refill(value := self.with_origin(arrays.as_tensor(seen[0]), details), seen)
        self._remember(number, value, is_own=False).seen = mirrors.snapshot(value)
        return value

    def _fill(self, mirror: _Mirror, state: Encoded) -> None:
        value = mirror.value
        is_array, is_tensor = isinstance(value, np.ndarray), arrays.is_tensor(value)
        self.refill(value, self._read_state(state, is_array=is_array, is_tensor=is_tensor))
        mirror.seen = mirrors.snapshot(value)
