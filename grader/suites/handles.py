"""What stands in a test for an object that stays in the student's process."""

import operator
from collections.abc import Callable
from typing import Any, Protocol

from grader.immutable import immutable

_BINARY = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "matmul", "and", "or", "xor")
_UNARY = ("neg", "pos", "abs", "invert")
_ORDERS = ("lt", "le", "gt", "ge")
_CONVERSIONS = ("len", "iter", "next", "reversed", "bool", "int", "float", "str", "dir", "format", "round")
# Libraries probe objects for other special names, and would take whatever came back for an array's memory or the like.
SPECIAL_NAMES = ("__name__", "__qualname__", "__mro__", "__dict__", "__doc__", "__func__", "__self__", "__get__")
OPERATORS = (
    *(f"__{name}__" for name in (*_BINARY, *_UNARY, *_ORDERS, *_CONVERSIONS, "eq", "contains", "getitem", "setitem")),
    *(f"__r{name}__" for name in _BINARY),
)


class Process(Protocol):
    is_alive: bool

    def ask(self, action: str, *values: object) -> Any: ...

    def note_use(self, name: str) -> None:
        """A test has handed values to a handle's method or operator of this name."""


@immutable
class Nature:
    """What the program says of an object's type."""

    name: str
    base: type | None
    """The nearest of its classes that the test knows too. Of a class, its own nearest base."""
    is_class: bool
    has_equality: bool
    has_repr: bool


class Handle:
    """Attributes, calls, arithmetic, indexing and iteration cross to the object.

    Whether it equals a test's value is decided here, since an object could call itself equal to everything.
    """

    __slots__ = ("__weakref__", "_handle_name", "_handle_nature", "_handle_number", "_handle_process")
    # So that an array leaves `array * handle` to the handle.
    __array_ufunc__ = None

    def __init__(self, process: Process, number: int, nature: Nature) -> None:
        for field, value in {"process": process, "number": number, "nature": nature, "name": ""}.items():
            object.__setattr__(self, f"_handle_{field}", value)

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        """What `isinstance` falls back on, so that a module's handle is an `nn.Module`."""
        nature = self._handle_nature
        return nature.base if nature.base and not nature.is_class else Handle

    def __repr__(self) -> str:
        if self._handle_nature.has_repr and self._handle_process.is_alive:
            return str(self._handle_process.ask("repr", self))
        return f"<{type_name(self)} object>"

    def __getattr__(self, name: str) -> Any:
        if name == "__bases__" and self._handle_nature.is_class:
            # What `issubclass` falls back on.
            return (self._handle_nature.base or object,)
        if name.startswith("__") and name not in SPECIAL_NAMES:
            raise AttributeError(name)
        return named(self._handle_process.ask("getattr", self, name), name)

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

    def __delitem__(self, index: object) -> None:
        self._handle_process.ask("operator", "delitem", self, index)

    def __array__(self, dtype: Any = None, copy: object = None) -> Any:
        array = self._handle_process.ask("array", self)
        return array if dtype is None else array.astype(dtype)

    def __eq__(self, other: object) -> Any:
        if not self._handle_nature.has_equality:
            return NotImplemented
        if type(other) is Handle:
            # The program made both, so it learns and decides nothing new.
            return _operating("eq")(self, other)
        return NotImplemented if type(data := as_data(self)) is Handle else data == other

    def __hash__(self) -> int:
        return int(self._handle_process.ask("hash", self) if self._handle_nature.has_equality else self._handle_number)

    def __enter__(self) -> Any:
        return self._handle_process.ask("enter", self)

    def __exit__(self, kind: type | None, *_: object) -> None:
        """It may never swallow a test's failure."""
        if self._handle_process.is_alive:
            self._handle_process.ask("exit", self, kind is not None)

    def __copy__(self) -> Any:
        return self._handle_process.ask("copy", self)

    def __deepcopy__(self, memo: object) -> Any:
        return self._handle_process.ask("deepcopy", self)

    def __instancecheck__(self, value: object) -> bool:
        return type(value) is Handle and bool(self._handle_process.ask("isinstance", value, self))

    def __subclasscheck__(self, kind: object) -> bool:
        return bool(self._handle_process.ask("issubclass", kind, self))

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (base_for(self, self._handle_process.ask),)


def base_for(theirs: object, ask: Callable[..., Any]) -> type:
    """What a test's class inherits from in place of the student's. Its instances are made in the student's process."""

    def make(kind: type, /, *arguments: object, **options: object) -> Any:
        return ask("call", kind, arguments, tuple(options.items()))

    return type("StudentsClass", (), {"__new__": make, "_stands_for": (theirs,)})


def stood_for(kind: type) -> object | None:
    """The student's class, if this is a base that stands for one."""
    return next(iter(vars(kind).get("_stands_for", ())), None)


def as_data(handle: Handle) -> Any:
    """A copy of what an enum, a deque, a dict's keys or the like holds. Any other object stays a handle."""
    return handle._handle_process.ask("data", handle)


def _converting(action: str) -> Callable[..., Any]:
    return lambda handle, *options: handle._handle_process.ask(action, handle, *options)


def _operating(name: str, *, reflected: bool = False) -> Callable[..., Any]:
    def operate(handle: Handle, *others: object) -> Any:
        handle._handle_process.note_use(f"__{name}__")
        operands = (*others, handle) if reflected else (handle, *others)
        return handle._handle_process.ask("operator", name, *operands)

    return operate


def _comparing(name: str) -> Callable[[Handle, object], Any]:
    def compare(handle: Handle, other: object) -> Any:
        data = as_data(handle)
        return _operating(name)(handle, other) if type(data) is Handle else vars(operator)[f"__{name}__"](data, other)

    return compare


for _name in _CONVERSIONS:
    setattr(Handle, f"__{_name}__", _converting(_name))
for _name in (*_UNARY, *_BINARY):
    setattr(Handle, f"__{_name}__", _operating(_name))
for _name in _BINARY:
    setattr(Handle, f"__r{_name}__", _operating(_name, reflected=True))
for _name in (*_ORDERS, "contains"):
    setattr(Handle, f"__{_name}__", _comparing(_name))


def named(value: Any, name: str) -> Any:
    if type(value) is Handle:
        object.__setattr__(value, "_handle_name", name)
    return value


def type_name(value: object) -> str:
    return str(value._handle_nature.name) if type(value) is Handle else type(value).__name__


def process_of(handle: Handle) -> Process:
    process: Process = handle._handle_process
    return process


def number_of(handle: Handle) -> int:
    return int(handle._handle_number)
