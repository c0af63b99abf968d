"""Which of the judge's functions and classes may be sent to a student's process, and in what form."""

import sys
from argparse import Namespace
from functools import partial
from pathlib import Path
from types import FunctionType, MethodType, SimpleNamespace
from typing import Any, Literal
from unittest.mock import NonCallableMock

from grader.suites.handles import stood_for

NOT_SECRET = "_grader_not_secret"
"""The attribute by which an author marks a function or a class whose code a program may have."""

Origin = Literal["library", "given", "tests", "solution"]
_TORCH_BASES = ("torch.nn.modules.module", "torch.optim.optimizer")


class Unsendable(Exception):
    """A test has passed something that cannot cross. That is its author's fault."""


class Secrecy:
    def __init__(self, assignment: Path) -> None:
        reference = assignment.parents[1] / "reference" / assignment.name
        self._folders: dict[str, Origin] = {
            f"{assignment}/starter/": "given",
            f"{assignment}/": "tests",
            f"{reference}/tests/": "tests",
            f"{reference}/": "solution",
        }

    def origin(self, defined: Any) -> Origin:
        """Of a function or a class."""
        return self.origin_of_module(defined.__module__)

    def origin_of_module(self, name: str) -> Origin:
        if (module := sys.modules.get(name)) is None:
            return "tests" if name else "library"
        # The solution has its own copy of a given module that imports it, under a name that no program knows.
        origin = self._origin_of_file(vars(module).get("__file__") or "")
        return "solution" if origin == "given" and name.startswith("_solution.") else origin

    def is_callback(self, value: Any) -> bool:
        """Whether it stays here, for the program to call."""
        if type(value) is FunctionType:
            is_known_there = self.origin(value) in ("library", "given") and _is_importable(value)
            return not (is_known_there or NOT_SECRET in vars(value))
        return type(value) in (MethodType, partial) or issubclass(type(value), NonCallableMock)

    def is_authors(self, function: FunctionType) -> bool:
        """Unlike the methods that `dataclass` and decorators write."""
        return self._origin_of_file(function.__code__.co_filename) != "library"

    def require_sendable(self, kind: type) -> None:
        origin = self.origin(kind)
        if origin == "solution":
            raise Unsendable(f"Your solution's {kind.__name__} cannot be passed to a student's code.")
        if origin != "tests" or NOT_SECRET in vars(kind) or any(stood_for(each) is not None for each in kind.__mro__):
            return
        if any(type(each) is FunctionType and self.is_authors(each) for each in map(_unwrapped, vars(kind).values())):
            raise Unsendable(
                f"The code of the class {kind.__name__} would have to go to the student's process. "
                "If it gives nothing away, mark it with `@grader.testing.not_secret`."
            )

    def is_mirrored(self, value: object) -> bool:
        """Whether it is an object that a program may well change, and that is nothing but its attributes."""
        kind: Any = type(value)
        if kind in (SimpleNamespace, Namespace):
            return True
        in_torch = [each for each in kind.__mro__ if each.__module__ in _TORCH_BASES]
        others = [each for each in kind.__mro__[:-1] if each not in in_torch]
        has_own_form = any(
            {"__new__", "__getstate__", "__reduce__", "__reduce_ex__"} & {*vars(each)} for each in others
        )
        has_slots = any(vars(each).get("__slots__") for each in others)
        return bool(in_torch or self.origin(kind) != "library") and not (has_own_form or has_slots)

    def _origin_of_file(self, file: str) -> Origin:
        return next((origin for folder, origin in self._folders.items() if file.startswith(folder)), "library")


def _is_importable(function: FunctionType) -> bool:
    found: Any = sys.modules.get(function.__module__)
    for name in function.__qualname__.split("."):
        found = getattr(found, name, None)
    # Some of PyTorch's functions are chosen among by a wrapper that has taken their name.
    return found is function or vars(sys.modules.get(function.__module__, sys)).get(function.__name__) is function


def _unwrapped(member: Any) -> Any:
    while type(member) in (staticmethod, classmethod, property, FunctionType):
        if (inner := getattr(member, "__wrapped__", None) or getattr(member, "fget", None)) is None:
            break
        member = inner
    return member
