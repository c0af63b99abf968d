"""What lay behind an exception in a student's process. Its type and where it was raised tell that, not its wording."""

import importlib.abc
import inspect
import sys
import traceback
from collections.abc import Sequence
from types import ModuleType
from typing import Literal

import torch

from grader.kernels.gpu_only import asked_for_a_gpu, with_causes

Cause = Literal["no gpu", "import", "interpreter", "gpu memory", "broken device", "container", "output"]
"""The last two are for a return value: several values or an array in place of a tensor, and any other fault of form."""


def causes_of(error: BaseException, file: str, source: str) -> list[Cause]:
    """`source` is the program's, and `file` is its name in tracebacks."""
    chain = with_causes(error)
    found: dict[Cause, bool] = {
        "no gpu": asked_for_a_gpu(error, file, source),
        "import": any(isinstance(each, ImportError) for each in chain),
        "interpreter": any("triton.runtime.interpreter" in _modules_under(each) for each in chain),
        "gpu memory": any(isinstance(each, torch.OutOfMemoryError) for each in chain),
        "broken device": _is_device_broken(),
    }
    return [cause for cause, holds in found.items() if holds]


def programs_not_found(error: BaseException) -> list[str]:
    return [
        str(each.filename)
        for each in with_causes(error)
        if isinstance(each, FileNotFoundError) and "subprocess" in _modules_under(each)
    ]


def watch_imports(file: str, not_found: list[str]) -> None:
    """Add to `not_found` each module that the file asks for in vain, even where it catches the error."""

    class LastResort(importlib.abc.MetaPathFinder):
        def find_spec(self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None) -> None:
            frames = (frame for frame, _ in traceback.walk_stack(inspect.currentframe()))
            next(frames)
            askers = (each for each in frames if "importlib" not in str(each.f_globals.get("__name__")))
            if next(askers).f_code.co_filename == file and fullname not in not_found:
                not_found.append(fullname)

    sys.meta_path.append(LastResort())


def _modules_under(error: BaseException) -> list[object]:
    return [frame.f_globals.get("__name__") for frame, _ in traceback.walk_tb(error.__traceback__)]


def _is_device_broken() -> bool:
    """A fault such as an illegal address stays with the process, and every later use of the GPU reports it."""
    try:
        if torch.cuda.is_initialized():
            torch.cuda.synchronize()
    except RuntimeError:
        return True
    return False
