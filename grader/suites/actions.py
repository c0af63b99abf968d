"""What a test can ask of the student's process."""

import contextlib
import copy
import importlib
import inspect
import numbers
import operator
import os
import sys
from collections.abc import Callable, Mapping, Sequence, Set
from typing import Any

import numpy as np

from grader.suites.seeding import seed_all

_PLAIN_FORMS: tuple[tuple[type, Callable[[Any], object]], ...] = (
    (numbers.Integral, int),
    (numbers.Real, float),
    (str, str.__str__),
    (Mapping, dict),
    (Set, set),
    (Sequence, list),
)


class Modules:
    """The student's modules, by the names that the assignment has for them."""

    def __init__(self) -> None:
        self._asked = self._package = ""
        self._main: object = None

    def load(self, asked: str, module: str, folders: tuple[str, ...]) -> None:
        """`module` is the student's file that holds what was asked for, which may be a notebook or lie in a package."""
        os.chdir(folders[0])
        sys.path[:0] = folders
        sys.dont_write_bytecode = True
        self._asked, self._package = asked, module.removesuffix(asked) if module.endswith(f".{asked}") else ""
        self._main = importlib.import_module(module)

    def find(self, dotted: str, imported: Callable[[str], object] = importlib.import_module) -> object:
        if f"{dotted}.".startswith(f"{self._asked}."):
            found, names = self._main, dotted.removeprefix(self._asked).split(".")[1:]
        else:
            first, *names = dotted.split(".")
            found = imported(self._package + first)
        for name in names:
            is_submodule = inspect.ismodule(found) and hasattr(found, "__path__") and not hasattr(found, name)
            found = imported(f"{vars(found)['__name__']}.{name}") if is_submodule else getattr(found, name)
        return found

    def imported(self, names: tuple[tuple[str, str], ...]) -> tuple[tuple[str, object], ...]:
        """Those that can be had without importing anything."""
        found = []
        for name, dotted in names:
            with contextlib.suppress(KeyError, AttributeError):
                found.append((name, self.find(dotted, sys.modules.__getitem__)))
        return tuple(found)


def _call(function: Any, arguments: tuple[Any, ...], options: tuple[tuple[str, Any], ...]) -> object:
    try:
        return function(*arguments, **dict(options))
    except TypeError as error:
        # With no frame below this one, the call itself did not fit.
        if error.__traceback__ and not error.__traceback__.tb_next:
            with contextlib.suppress(TypeError, ValueError):
                error.args = (f"{error}. Yours takes {inspect.signature(function)}.",)
        raise


def _data(value: Any) -> object:
    return next((plain(value) for kind, plain in _PLAIN_FORMS if isinstance(value, kind)), value)


def _exit(context: Any, has_failed: bool) -> None:
    error = RuntimeError("The test raised an exception.")
    context.__exit__(*((RuntimeError, error, None) if has_failed else (None, None, None)))


_BUILT_IN: tuple[Callable[..., object], ...] = (
    *(getattr, setattr, delattr, len, iter, next, reversed, bool, int, float, str, repr, format, round, dir, hash),
    *(isinstance, issubclass, copy.copy, copy.deepcopy),
)
ACTIONS: dict[str, Callable[..., object]] = {
    "seed": seed_all,
    "call": _call,
    "array": np.asarray,
    "data": _data,
    "enter": lambda context: context.__enter__(),
    "exit": _exit,
    "operator": lambda name, *operands: vars(operator)[f"__{name}__"](*operands),
    **{each.__name__: each for each in _BUILT_IN},
}
