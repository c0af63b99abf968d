"""The judge's end of the crossing: what a test may send, and what it makes of what comes back."""

import contextlib
import io
import pickle
import sys
import weakref
from collections.abc import Callable, Iterator
from pathlib import Path, PurePath
from types import FunctionType
from typing import Any

import cloudpickle

from grader.suites import arrays, callbacks, tables
from grader.suites.copies import Encoded
from grader.suites.errors import Exceptions, imported_class
from grader.suites.generators import Leading, is_generator
from grader.suites.handles import Handle, Nature, Process, number_of, process_of, stood_for
from grader.suites.secrecy import NOT_SECRET, Secrecy, Unsendable
from grader.suites.sharing import Side
from grader.suites.stand_ins import dotted_name

# Code that is told that a handle is one of these would take it for the thing itself.
_NEVER_A_HANDLES_BASE = {*sys.stdlib_module_names, "numpy", "pandas", "_pytest", "grader"}


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """For a library's objects, and for what a test may give away. The arrays in them are still mirrored."""

    def __init__(self, file: io.BytesIO, side: "JudgesSide", cleanup: contextlib.ExitStack) -> None:
        super().__init__(file)
        self.shared: list[Encoded] = []
        self._side, self._secrecy, self._cleanup = side, side.secrecy, cleanup
        self._opened: list[str] = []
        """The beginnings of the names of the functions that are sent with their class or function."""

    def persistent_id(self, value: Any) -> int | None:
        if issubclass(type(value), type) and (theirs := stood_for(value)) is not None:
            value = theirs
        elif not self._is_shared(value):
            return None
        self.shared.append(self._side.encode(value))
        return len(self.shared) - 1

    def _is_shared(self, value: Any) -> bool:
        if type(value) is Handle or dotted_name(value) or arrays.is_tensor(value) or arrays.is_array(value):
            return True
        if issubclass(type(value), type):
            self._secrecy.require_sendable(value)
        elif type(value) is not FunctionType:
            return self._secrecy.is_callback(value)
        elif self._stays_here(value):
            return True
        if self._secrecy.origin(value) == "tests":
            self._open(value)
        return False

    def _stays_here(self, function: FunctionType) -> bool:
        is_opened = function.__qualname__.startswith(tuple(self._opened))
        return not is_opened and self._secrecy.is_authors(function) and self._secrecy.is_callback(function)

    def _open(self, defined: Any) -> None:
        if isinstance(defined, type) or NOT_SECRET in vars(defined):
            self._opened.append(f"{defined.__qualname__}.")
        module = sys.modules.get(defined.__module__)
        if module and module.__name__ not in cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(module)
            self._cleanup.callback(cloudpickle.unregister_pickle_by_value, module)


class JudgesSide(Side):
    def __init__(self, process: Process, assignment: Path, temporary: Path, *, isolated: bool) -> None:
        """Where it is `isolated`, the student's changes to a test's own values do not come back."""
        super().__init__(0, temporary)
        self.functions: list[Callable[..., object]] = []
        """The test's own that were passed. The student's process can call them, and no more."""
        self.was_changed = False
        self.types: set[type] = set()
        """Of the values that have come back."""
        self.secrecy = Secrecy(assignment)
        self.generators = Leading()
        self.exceptions = Exceptions()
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

    def refill(self, value: Any, state: Any) -> None:
        if not self.secrecy.is_mirrored(value):
            super().refill(value, state)
            return
        # The program changes what a test's object holds, never what its methods do.
        methods = {name: each for name, each in vars(value).items() if callable(getattr(type(value), name, None))}
        super().refill(value, state)
        for name in [name for name in vars(value) if callable(getattr(type(value), name, None))]:
            del vars(value)[name]
        vars(value).update(methods)

    def encode(self, value: Any) -> Encoded:
        if type(value) is Handle:
            if process_of(value) is not self._process:
                raise Unsendable("This object was lost when the student's process was started again.")
            return ["handle", number_of(value)]
        if dotted := dotted_name(value):
            return ["named", dotted]
        if issubclass(type(value), str | PurePath):
            if (name := self.folder.within(str(value))) is not None:
                self.folder.share(name)
            # The assignment's data lies in the student's folder under the same names.
            if f"{value}/".startswith(f"{self._assignment}/data/"):
                value = type(value)(str(value).removeprefix(f"{self._assignment}/"))
        return super().encode(value)

    def encode_object(self, value: Any) -> Encoded:
        if self.secrecy.is_callback(value):
            self.functions.append(value)
            return ["function", len(self.functions) - 1]
        if issubclass(type(value), Iterator) and not issubclass(type(value), io.IOBase):
            return ["iterator", self.encode(callbacks.pulling(value))]
        if is_generator(value):
            self.generators.share(str(id(value)), value)
            return ["generator", str(id(value)), self.stored(pickle.dumps(value))]
        if self.secrecy.is_mirrored(value):
            return self.mirrored(value, "object", self._pickled(type(value)))
        return self._pickled(value)

    def decode(self, encoded: Encoded) -> Any:
        self.types.add(type(value := super().decode(encoded)))
        return value

    def decode_object(self, encoded: list[Any]) -> Any:
        match encoded:
            case ["handle", int(number), str(name), list(bases), bool(is_class), bool(has_equality), bool(has_repr)]:
                self._held_there.add(number)
                nature = Nature(name[:100], _known_base(bases), is_class, has_equality, has_repr)
                return self._handles.setdefault(number, Handle(self._process, number, nature))
            case ["exception", lineage]:
                return self.exceptions.class_of(lineage)
            case ["table", parts]:
                return tables.put_together(self.decode(parts))
            case ["function", int(number)]:
                return self.functions[number]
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

    def _pickled(self, value: object) -> Encoded:
        with contextlib.ExitStack() as cleanup:
            pickler = _Pickler(file := io.BytesIO(), self, cleanup)
            try:
                pickler.dump(value)
            except (pickle.PicklingError, TypeError, AttributeError) as error:
                raise Unsendable(f"A {type(value).__name__} cannot be passed to a student's code: {error}") from None
        return ["pickle", self.stored(file.getvalue()), pickler.shared]


def _known_base(bases: list[Any]) -> type | None:
    for module, name in bases:
        is_trusted = module.partition(".")[0] not in _NEVER_A_HANDLES_BASE and module not in ("torch", "torch._C")
        if is_trusted and (found := imported_class(module, name)):
            is_tensor = any(each.__name__ == "Tensor" for each in found.__mro__)
            return None if is_tensor or issubclass(found, BaseException) else found
    return None
