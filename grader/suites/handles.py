"""What stands in a test for an object that stays in the student's process."""

import sys
from collections.abc import Callable, Sequence
from typing import Any, Protocol

_BINARY = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "matmul")
_UNARY = ("neg", "pos", "abs")
# Libraries probe objects for other special names, and would take whatever came back for an array's memory or the like.
_SPECIAL_NAMES = ("__name__", "__qualname__", "__bases__", "__mro__", "__dict__", "__file__")
_TRUSTED_BASES = ("torch.nn.modules.", "torch.optim.")


class Process(Protocol):
    def ask(self, action: str, *values: object) -> Any: ...

    def note_use(self, name: str) -> None:
        """A test has handed values to a handle's method or operator of this name."""


class Handle:
    """Attributes, calls, arithmetic, indexing and iteration cross to the object.

    Comparisons do not: an object that called itself equal to everything would be a verdict.
    """

    __slots__ = ("__weakref__", "_handle_base", "_handle_name", "_handle_number", "_handle_process", "_handle_type")
    # So that an array leaves `array * handle` to the handle.
    __array_ufunc__ = None

    def __init__(self, process: Process, number: int, bases: Sequence[Sequence[str]]) -> None:
        own = {"process": process, "number": number, "type": bases[0][1][:100], "name": "", "base": _base(bases)}
        for field, value in own.items():
            object.__setattr__(self, f"_handle_{field}", value)

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        """What `isinstance` falls back on, so that a module's handle is an `nn.Module`."""
        return self._handle_base

    def __repr__(self) -> str:
        return f"<{self._handle_type} object>"

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name not in _SPECIAL_NAMES:
            raise AttributeError(name)
        found = self._handle_process.ask("getattr", self, name)
        if type(found) is Handle:
            object.__setattr__(found, "_handle_name", name)
        return found

    def __setattr__(self, name: str, value: object) -> None:
        self._handle_process.ask("setattr", self, name, value)

    def __delattr__(self, name: str) -> None:
        self._handle_process.ask("delattr", self, name)

    def __call__(self, /, *arguments: object, **options: object) -> Any:
        if arguments or options:
            self._handle_process.note_use(self._handle_name)
        return self._handle_process.ask("call", self, arguments, tuple(options.items()))

    def __getitem__(self, index: object) -> Any:
        return self._handle_process.ask("operator", "getitem", self, index)

    def __setitem__(self, index: object, value: object) -> None:
        self._handle_process.ask("operator", "setitem", self, index, value)

    def __array__(self, dtype: Any = None, copy: object = None) -> Any:
        array = self._handle_process.ask("array", self)
        return array if dtype is None else array.astype(dtype)


def _base(bases: Sequence[Sequence[str]]) -> type:
    for module, name in bases:
        if module.startswith(_TRUSTED_BASES) and module in sys.modules:
            found = vars(sys.modules[module]).get(name)
            if isinstance(found, type) and found.__module__ == module:
                return found
    return Handle


def _converting(action: str) -> Callable[[Handle], Any]:
    return lambda handle: handle._handle_process.ask(action, handle)


def _operating(name: str, *, reflected: bool = False) -> Callable[..., Any]:
    def operate(handle: Handle, *others: object) -> Any:
        handle._handle_process.note_use(name)
        operands = (*others, handle) if reflected else (handle, *others)
        return handle._handle_process.ask("operator", name, *operands)

    return operate


for _name in ("len", "iter", "next", "bool", "int", "float", "str", "dir"):
    setattr(Handle, f"__{_name}__", _converting(_name))
for _name in (*_UNARY, *_BINARY):
    setattr(Handle, f"__{_name}__", _operating(_name))
for _name in _BINARY:
    setattr(Handle, f"__r{_name}__", _operating(_name, reflected=True))


def process_of(handle: Handle) -> Process:
    process: Process = handle._handle_process
    return process


def number_of(handle: Handle) -> int:
    return int(handle._handle_number)
