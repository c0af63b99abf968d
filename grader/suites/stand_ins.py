"""What a test gets when it imports the student's modules. It is only a name, so it outlasts a crash.

Nothing of the student's runs while tests are collected, so every program meets the same tests.
"""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from types import ModuleType
from typing import Any, Protocol

from grader.suites.handles import OPERATORS, SPECIAL_NAMES, base_for, named


class Asked(Protocol):
    def ask(self, action: str, *values: object) -> Any: ...


under_test: ContextVar[Asked] = ContextVar("under_test")
"""The student's process, while a test or its fixtures run."""


def ask(action: str, *values: object) -> Any:
    if (process := under_test.get(None)) is None:
        raise RuntimeError("The student's code can be used only in a test or a fixture. Move this into one.")
    return process.ask(action, *values)


class StudentsName:
    """Something in a module, such as `layers.relu`."""

    __slots__ = ("_dotted",)

    def __init__(self, dotted: str) -> None:
        self._dotted = dotted

    def __repr__(self) -> str:
        return self._dotted

    def __getattr__(self, name: str) -> Any:
        return self._dotted.rpartition(".")[2] if name == "__name__" else _attribute(self._dotted, name)

    def __call__(self, /, *arguments: object, **options: object) -> Any:
        return _found(self._dotted)(*arguments, **options)

    def __hash__(self) -> int:
        return hash(self._dotted)

    def __instancecheck__(self, value: object) -> bool:
        return isinstance(value, _found(self._dotted))

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (base_for(self, ask),)


def _forwarding(name: str) -> Callable[..., Any]:
    def forward(stand_in: StudentsName, *others: object) -> Any:
        # pytest looks at all that a test's module holds, and prints it, while it collects.
        if under_test.get(None) is None and (name == "__bool__" or hasattr(object, name)):
            return name == "__bool__" or getattr(object, name)(stand_in, *others)
        return getattr(_found(stand_in._dotted), name)(*others)

    return forward


for _name in OPERATORS:
    setattr(StudentsName, _name, _forwarding(_name))


class StudentsModule(ModuleType):
    """The fixture `student` is one too."""

    def __init__(self, name: str, public_names: Sequence[str] = ()) -> None:
        super().__init__(name)
        vars(self).update(__all__=list(public_names), __path__=[])

    def __repr__(self) -> str:
        return "<your module>"

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return _attribute(self.__name__, name)

    def __setattr__(self, name: str, value: object) -> None:
        # These two are the work of Python's `import`.
        if name.startswith("__") or type(value) is StudentsModule:
            super().__setattr__(name, value)
        else:
            ask("setattr", self, name, value)

    def __delattr__(self, name: str) -> None:
        ask("delattr", self, name)


def dotted_name(value: Any) -> str | None:
    """Of a stand-in."""
    return value._dotted if type(value) is StudentsName else value.__name__ if type(value) is StudentsModule else None


def bind(namespace: dict[str, Any], names: dict[str, StudentsName]) -> None:
    """Give a test's module the things themselves, since `pytest.raises` and `is` take no stand-in.

    Nothing is imported for it, so a module that is broken costs only the tests that use it.
    """
    namespace |= names
    if names:
        for name, value in ask("imported", tuple((name, each._dotted) for name, each in names.items())):
            namespace[name] = named(value, names[name]._dotted.rpartition(".")[2])


def _found(dotted: str) -> Any:
    return named(ask("find", dotted), dotted.rpartition(".")[2])


def _attribute(dotted: str, name: str) -> Any:
    is_testing = under_test.get(None) is not None
    if name.startswith("__") and not (is_testing and name in (*SPECIAL_NAMES, "__bases__")):
        raise AttributeError(name)
    if name.startswith("__"):
        return getattr(_found(dotted), name)
    return _found(f"{dotted}.{name}") if is_testing else StudentsName(f"{dotted}.{name}")
