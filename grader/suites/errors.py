"""An exception of a student's code: described in its process, and raised again in the test."""

import builtins
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.kernels.gpu_only import asked_for_a_gpu
from grader.sandbox.process import Message
from grader.submissions.modules import FROM_A_NOTEBOOK

_LONGEST = 1500


class Raised(Exception):
    """It is also of the original's built-in type, so that `pytest.raises(ValueError)` and `hasattr` work."""

    words = ""
    told = ""
    """For the student: their line, the type and the words."""

    def __str__(self) -> str:
        return self.words


def raised_again(description: Message) -> Raised:
    base = vars(builtins).get(description["base"])
    bases = (Raised, base) if isinstance(base, type) and issubclass(base, Exception) else (Raised,)
    try:
        error: Raised = BaseException.__new__(type(str(description["name"])[:100], bases, {}))
    except TypeError:
        # Some built-in exceptions are made in a way of their own.
        error = _with_own_constructor(bases)
    error.words, error.told = (str(description[field])[: 2 * _LONGEST] for field in ("words", "told"))
    return error


def _with_own_constructor(bases: tuple[type, ...]) -> Raised:
    kind: Any = type(bases[-1].__name__, bases[::-1], {"__str__": Raised.__str__})
    try:
        error: Raised = kind()
    except TypeError:
        error = Raised()
    return error


def described(error: BaseException, workspace: Path) -> Message:
    words = "".join(traceback.format_exception_only(error)).strip()
    words = words if len(words) < _LONGEST else f"{words[: _LONGEST // 2]}\n…\n{words[-_LONGEST // 2 :]}"
    own = [each for each in traceback.extract_tb(error.__traceback__) if _is_in(each.filename, workspace)]
    place = f"{_place(own[-1])}, `{own[-1].line}`: " if own else ""
    return {
        "name": type(error).__name__,
        "base": next(each.__name__ for each in type(error).__mro__ if each.__module__ == "builtins"),
        "words": str(error)[:_LONGEST],
        "told": (place + words).replace(f"{Path.cwd()}/", ""),
        "lacking": _lacking(error, workspace, own[-1].filename if own else ""),
    }


def _place(frame: traceback.FrameSummary) -> str:
    file = Path(frame.filename).name
    return "In your notebook" if file == FROM_A_NOTEBOOK else f"{file}, line {frame.lineno}"


def _is_in(file: str | None, workspace: Path) -> bool:
    return Path(file or "").is_relative_to(workspace)


def _is_a_library(module: object, workspace: Path) -> bool:
    return isinstance(module, ModuleType) and not _is_in(vars(module).get("__file__"), workspace)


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
            case OSError():
                return "a file, a permission or a connection"
    if Path(file).is_file() and asked_for_a_gpu(error, file, Path(file).read_text(encoding="utf-8")):
        return "a GPU"
    return ""
