"""What a machine needs before it can run an assignment's code."""

import platform
import sys
from importlib.util import find_spec

from grader.course.model import Assignment
from grader.course.settings import AssignmentError
from grader.course.suites import package_name
from grader.sandbox.system import NEEDS_WSL, can_run_code


def uses_torch(assignment: Assignment) -> bool:
    return assignment.has_kernels or "torch" in map(package_name, assignment.packages)


def why_no_code_runs(assignment: Assignment) -> str:
    """One line with the cure, or nothing where its code can be run."""
    if not (assignment.has_kernels or assignment.tested):
        return ""
    if not can_run_code():
        return NEEDS_WSL
    if uses_torch(assignment) and find_spec("torch") is None:
        if sys.platform == "darwin" and platform.machine() == "x86_64":
            return "Code cannot be run here: PyTorch has no build for Intel Macs. Use Colab or a Linux machine."
        if assignment.has_kernels:
            return "Code cannot be run without PyTorch. Install requirements.txt, or the extra `mlgrader[kernels]`."
    # Without one of its other packages, only the programs that import it go to review.
    needed = ["pytest", "numpy", "cloudpickle"] * bool(assignment.tested) + ["torch"] * uses_torch(assignment)
    if absent := [each for each in needed if find_spec(each) is None]:
        return f"Code cannot be run without {' and '.join(absent)}. Run: pip install {' '.join(absent)}"
    return ""


def require_packages(assignment: Assignment) -> None:
    """On a system that can run no code, it is left to review, unless there is no PyTorch either."""
    if assignment.has_kernels and find_spec("torch") is None:
        extra = f"{assignment.name} grades code, which needs the extra `mlgrader[kernels]`."
        raise AssignmentError(extra if can_run_code() else NEEDS_WSL)
    if can_run_code() and (obstacle := why_no_code_runs(assignment)):
        raise AssignmentError(f"{assignment.name}: {obstacle}")
