"""An exception of a student's code: described in its process, and raised again in the test."""

import contextlib
import re
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.kernels.gpu_only import asked_for_a_gpu
from grader.sandbox.process import Message
from grader.submissions.modules import FROM_A_NOTEBOOK

_LONGEST = 1500
_MOST_ARGUMENTS = 5
# PyTorch refuses these from its C++, so only the words tell.
_OTHER_DEVICES = re.compile(r"(?i)\b(?:mps|xpu|xla)\b")
# Their exceptions end or skip a test.
_RUNNERS = ("unittest", "_pytest", "hypothesis", "grader", "bdb")


class Raised(Exception):
    """It is also of the original's type, so that `pytest.raises(ValueError)` and `hasattr` work."""

    words = ""
    told = ""
    """For the student: their line, the type and the words."""
    lacking = ""

    def __str__(self) -> str:
        return self.words


def lineage(kind: type) -> list[Any]:
    bases = [lineage(each) for each in kind.__bases__ if issubclass(each, Exception)]
    return [str(kind.__module__), kind.__name__, bases]


def imported_class(module: str, name: str) -> type | None:
    """The class that a program names, if this process has it already. Nothing is imported on a program's word."""
    found: Any = vars(sys.modules[module]).get(name) if module in sys.modules else None
    return found if issubclass(type(found), type) and found.__module__ == module else None


class Exceptions:
    """The test's counterparts of a program's exception classes. One that is imported here too is itself."""

    def __init__(self) -> None:
        self._made: dict[str, type] = {}

    def class_of(self, own_lineage: Any) -> type:
        module, name, parents = own_lineage
        if (known := imported_class(module, name)) and issubclass(known, Exception):
            return Exception if any(each.__module__.startswith(_RUNNERS) for each in known.__mro__) else known
        if (key := repr(own_lineage)) not in self._made:
            bases = [each for each in dict.fromkeys(map(self.class_of, parents)) if each is not Exception]
            self._made[key] = type(name[:100], (*bases, Exception), {})
        return self._made[key]

    def raised_again(self, description: Message) -> Raised:
        base, error = self.class_of(description["lineage"]), Raised()
        # A few built-in exceptions cannot be made without arguments of their own.
        with contextlib.suppress(TypeError):
            bases = (Raised,) if base is Exception else (base, Raised)
            kind: Any = type(base.__name__, bases, {"__str__": Raised.__str__})
            error = kind.__new__(kind)
            # Python's C code counts on this, as for the value of a StopIteration.
            built_in: Any = next(each for each in base.__mro__ if each.__module__ == "builtins")
            built_in.__init__(error, *description["arguments"])
        vars(error).update({name: each for name, each in description["fields"].items() if not hasattr(error, name)})
        error.words, error.told = (str(description[field])[: 2 * _LONGEST] for field in ("words", "told"))
        error.lacking = str(description["lacking"])[:200]
        return error


def described(error: BaseException, workspace: Path) -> Message:
    words = "".join(traceback.format_exception_only(error)).strip()
    words = words if len(words) < _LONGEST else f"{words[: _LONGEST // 2]}\n…\n{words[-_LONGEST // 2 :]}"
    own = [each for each in traceback.extract_tb(error.__traceback__) if _is_in(each.filename, workspace)]
    place = f"{_place(own[-1])}, `{own[-1].line}`: " if own else ""
    return {
        "lineage": lineage(type(error)),
        "fields": {name: each for name, each in vars(error).items() if _is_short(each)},
        "arguments": [each if _is_short(each) else None for each in error.args[:_MOST_ARGUMENTS]],
        "words": str(error)[:_LONGEST],
        "told": (place + words).replace(f"{Path.cwd()}/", ""),
        "lacking": _lacking(error, workspace, own[-1].filename if own else ""),
    }


def _is_short(value: Any) -> bool:
    return type(value) in (bool, float) or (type(value) in (int, str) and sys.getsizeof(value) < _LONGEST)


def _place(frame: traceback.FrameSummary) -> str:
    file = Path(frame.filename).name
    return "In your notebook" if file == FROM_A_NOTEBOOK else f"{file}, line {frame.lineno}"


def _is_in(file: str | None, workspace: Path) -> bool:
    return Path(file or "").is_relative_to(workspace)


def _is_a_library(module: object, workspace: Path) -> bool:
    return isinstance(module, ModuleType) and not _is_in(vars(module).get("__file__"), workspace)


def _library_that_refused(error: BaseException, workspace: Path) -> str:
    """A library tells of a name that it has dropped from its module's `__getattr__`."""
    for frame, _ in list(traceback.walk_tb(error.__traceback__))[-1:]:
        own = frame.f_globals.get("__getattr__")
        if getattr(own, "__code__", None) is frame.f_code and not _is_in(frame.f_code.co_filename, workspace):
            return str(frame.f_globals["__name__"])
    return ""


def _lacking(error: BaseException, workspace: Path, file: str) -> str:
    """What the grading machine may lack, where the student's has it. The failure then says nothing of the code."""
    for each in filter(None, (error, error.__cause__, error.__context__)):
        match each:
            case ModuleNotFoundError(name=str(name)):
                return f"the module `{name}`"
            case ImportError(name=str(name)) if _is_a_library(sys.modules.get(name), workspace):
                return f"a release of `{name}` that has what it imports"
            case AttributeError(obj=ModuleType() as module, name=str(name)) if _is_a_library(module, workspace):
                return f"a release of `{module.__name__}` that has `{name}`"
            case AttributeError() if library := _library_that_refused(each, workspace):
                return f"a release of `{library}` that has what it uses"
            case RuntimeError() if device := _OTHER_DEVICES.search(str(each)):
                return f"a device of the type `{device[0].lower()}`"
            case OSError():
                return "a file, a permission or a connection"
    if Path(file).is_file() and asked_for_a_gpu(error, file, Path(file).read_text(encoding="utf-8")):
        return "a GPU"
    return ""
