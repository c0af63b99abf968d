"""The judge's end of the crossing: what a test may send, and what it makes of what comes back."""

import functools
import io
import pickle
import sys
import weakref
from collections.abc import Callable
from pathlib import Path, PurePath
from types import FunctionType, MethodType
from typing import Any

from grader.suites import arrays
from grader.suites.handles import Handle, Process, number_of, process_of
from grader.suites.sharing import Encoded, Side


class Unsendable(Exception):
    """A test has passed something that cannot cross. That is its author's fault."""


class _Pickler(pickle.Pickler):
    """For a library's objects, such as a random generator or an `nn.Linear`. Their arrays are still mirrored."""

    def __init__(self, file: io.BytesIO, side: "JudgesSide") -> None:
        super().__init__(file)
        self.shared: list[Encoded] = []
        self._side = side

    def persistent_id(self, value: Any) -> int | None:
        if type(value) is not Handle:
            if isinstance(value, type) and self._side.is_secret(value):
                raise Unsendable(
                    f"The class {value.__name__} is not known in the student's process. "
                    "Pass a dict or a SimpleNamespace, or make the object with a class of the student's module."
                )
            if not (arrays.is_tensor(value) or arrays.is_array(value) or self._side.stays_here(value)):
                return None
        self.shared.append(self._side.encode(value))
        return len(self.shared) - 1


class JudgesSide(Side):
    def __init__(self, process: Process, assignment: Path, *, isolated: bool) -> None:
        """Where it is `isolated`, the student's changes to a test's own values do not come back."""
        super().__init__(first_number=0)
        self.functions: list[Callable[..., object]] = []
        """The test's own that were passed. The student's process can call them, and no more."""
        self.was_changed = False
        self._process = process
        self._assignment = assignment
        self._isolated = isolated
        self._handles: weakref.WeakValueDictionary[int, Handle] = weakref.WeakValueDictionary()
        self._held_there: set[int] = set()

    def dropped(self) -> list[int]:
        """The objects whose handles have gone since this was last asked."""
        gone = self._held_there - set(self._handles)
        self._held_there -= gone
        return list(gone)

    def accepts_change(self, *, is_own: bool) -> bool:
        self.was_changed |= is_own
        return not (is_own and self._isolated)

    def is_secret(self, defined: Any) -> bool:
        """Whether a function or a class is the tests' or the solution's."""
        file = Path(getattr(sys.modules.get(defined.__module__), "__file__", None) or self._assignment)
        reference = self._assignment.parents[1] / "reference" / self._assignment.name
        return "<" in defined.__qualname__ or file.is_relative_to(self._assignment) or file.is_relative_to(reference)

    def stays_here(self, value: object) -> bool:
        kind = type(value)
        if kind is FunctionType:
            return bool(self.is_secret(value) and not value.__module__.startswith("builtins"))
        return kind in (MethodType, functools.partial)

    def encode(self, value: Any) -> Encoded:
        if type(value) is Handle:
            return self.encode_object(value)
        # The assignment's data lies in the student's folder under the same names.
        if issubclass(type(value), str | PurePath) and str(value).startswith(str(self._assignment / "data")):
            value = type(value)(str(value).removeprefix(f"{self._assignment}/"))
        return super().encode(value)

    def encode_object(self, value: Any) -> Encoded:
        if type(value) is Handle:
            if process_of(value) is not self._process:
                raise Unsendable("This object was lost when the student's process was started again.")
            return ["handle", number_of(value)]
        if self.stays_here(value):
            self.functions.append(value)
            return ["function", len(self.functions) - 1]
        pickler = _Pickler(file := io.BytesIO(), self)
        try:
            pickler.dump(value)
        except (pickle.PicklingError, TypeError, AttributeError) as error:
            raise Unsendable(f"A {type(value).__name__} cannot be passed to a student's code: {error}") from None
        return ["pickle", self.stored(file.getvalue()), pickler.shared]

    def decode_object(self, encoded: list[Any]) -> Any:
        match encoded:
            case ["handle", int(number), list(bases)]:
                self._held_there.add(number)
                return self._handles.setdefault(number, Handle(self._process, number, bases))
        raise ValueError("not a value")

    def origin_of(self, tensor: Any) -> Encoded:
        """Never its graph, whose leaves may be the solution's weights. Over there it is a leaf."""
        is_plain = tensor.is_sparse or tensor.is_contiguous()
        return [arrays.is_parameter(tensor), None if is_plain else tensor.stride()]

    def with_origin(self, tensor: Any, origin: Encoded) -> Any:
        if isinstance(origin, bool):
            return sys.modules["torch"].nn.Parameter(tensor, requires_grad=False) if origin else tensor
        from grader.suites.gradients import joined

        leaves, backward = self.decode(origin)
        return joined(tensor, leaves, lambda upstream: self._process.ask("call", backward, (upstream,), ()))
