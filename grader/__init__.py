"""An autograder for machine-learning courses. The names in `__all__` are the public interface."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.comparing import compare
    from grader.course.settings import AssignmentError
    from grader.grading import grade
    from grader.report import Report
    from grader.selfcheck.notebook import check

__all__ = ["AssignmentError", "Report", "check", "compare", "grade"]

_HOMES = {
    "AssignmentError": "course.settings",
    "Report": "report",
    "check": "selfcheck.notebook",
    "compare": "comparing",
    "grade": "grading",
}


def __getattr__(name: str) -> object:
    # On demand, since a student's process imports this package and needs none of them.
    if name not in _HOMES:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    return getattr(import_module(f"grader.{_HOMES[name]}"), name)
