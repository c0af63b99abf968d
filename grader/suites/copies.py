"""Values that cross as a copy, since nothing changes them."""

import builtins
import sys
from collections import namedtuple
from fractions import Fraction
from pathlib import Path, PurePath
from typing import Any, Protocol

import numpy as np

from grader.suites import arrays

Encoded = Any
"""A plain JSON scalar, or a list of a tag and its fields."""

_FIELDS: dict[type, tuple[str, ...]] = {
    complex: ("real", "imag"),
    slice: ("start", "stop", "step"),
    range: ("start", "stop", "step"),
    Fraction: ("numerator", "denominator"),
}
_WITH_FIELDS = {kind.__name__: kind for kind in _FIELDS}
_PLAIN_TYPES = ("bool", "int", "float", "complex", "str", "bytes", "tuple", "list", "dict", "set")


class Codec(Protocol):
    def encode(self, value: Any) -> Encoded: ...

    def decode(self, encoded: Encoded) -> Any: ...

    def stored(self, data: bytes) -> list[int]: ...

    def fetched(self, place: list[int]) -> bytes: ...


def encode_copy(value: Any, codec: Codec) -> Encoded:
    """None where it is no such value."""
    kind, torch = type(value), sys.modules.get("torch")
    if torch and kind in (torch.dtype, torch.device):
        return [f"torch.{kind.__name__}", str(value).removeprefix("torch.")]
    if torch and kind is torch.Size:
        return ["torch.Size", list(value)]
    if issubclass(kind, tuple):
        names = getattr(kind, "_fields", None) or getattr(kind, "__match_args__", ())
        return ["tuple", list(map(codec.encode, value)), list(names) if len(names) == len(value) else []]
    if issubclass(kind, np.dtype) and value.kind in "biufc":
        return ["dtype", value.str]
    if kind is type and value.__module__ == "builtins" and value.__name__ in _PLAIN_TYPES:
        return ["type", value.__name__]
    if kind is type and value in np.sctypeDict.values() and issubclass(value, np.number | np.bool_):
        return ["scalar type", np.dtype(value).str]
    if issubclass(kind, PurePath):
        return ["path", str(value)]
    if kind is int:
        return ["integer", hex(value)]
    if kind in (bytes, bytearray):
        return ["bytes", codec.stored(bytes(value))]
    if kind is frozenset:
        return ["frozenset", list(map(codec.encode, value))]
    if kind in _FIELDS:
        return [kind.__name__, [codec.encode(getattr(value, field)) for field in _FIELDS[kind]]]
    return None


def decode_copy(encoded: Encoded, codec: Codec) -> Any:
    """None where it is no such value."""
    match encoded:
        case ["tuple", list(items), list(names)]:
            values = tuple(map(codec.decode, items))
            return namedtuple("Fields", names, rename=True)(*values) if names else values
        case ["frozenset", list(items)]:
            return frozenset(map(codec.decode, items))
        case ["integer", str(digits)]:
            return int(digits, 16)
        case ["bytes", place]:
            return codec.fetched(place)
        case ["path", str(name)]:
            return Path(name)
        case ["type", str(name)] if name in _PLAIN_TYPES:
            return vars(builtins)[name]
        case ["dtype", str(name)]:
            return np.dtype(name)
        case ["scalar type", str(name)]:
            return np.dtype(name).type
        case ["torch.dtype", str(name)]:
            return arrays.tensor_dtype(name)
        case ["torch.device" | "torch.Size" as tag, fields]:
            import torch

            return torch.device(fields) if tag == "torch.device" else torch.Size(fields)
        case [str(tag), list(fields)] if tag in _WITH_FIELDS:
            value = _WITH_FIELDS[tag](*map(codec.decode, fields))
            # Nothing can interrupt `sum` on its way through a range.
            arrays.require_room([len(value)] if tag == "range" else [])
            return value
    return None
