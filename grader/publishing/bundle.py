"""The zip that Gradescope builds an autograder from."""

import json
import shlex
from collections.abc import Iterator, Mapping

from grader.checks.checker import Checker
from grader.checks.needs import uses_torch
from grader.course.files import packed
from grader.course.model import Assignment
from grader.course.suites import package_name
from grader.platforms.autograder import MARGIN_SECONDS, SETTINGS, fallback_results, seconds_a_task
from grader.publishing.engine import wheel, zipped
from grader.publishing.templates import rendered

_SCRIPTS = ("setup.sh", "run_autograder")
_BASE_IMAGE = "Ubuntu 22.04"


def bundle(checker: Checker, minutes: int, owners: Mapping[str, str] | None = None) -> bytes:
    """`owners` says whose numbers each of a roster's ids and addresses gets."""
    assignment = checker.assignment
    wheel_name, engine = wheel({})
    # A CPU needs Triton too, whose interpreter checks the kernels that are written in it.
    extra = "[gpu]" if checker.tasks else "[tests]" if checker.tested else ""
    values = {
        "requirement": shlex.join([f"./{wheel_name}{extra}", *assignment.packages]),
        "image": _BASE_IMAGE,
        "code": bool(checker.tasks),
        "torch": uses_torch(assignment),
        "pins_torch": all(each == "torch" for each in assignment.packages if package_name(each) == "torch"),
        "gpu": checker.device == "cuda",
        "seconds": 60 * minutes - MARGIN_SECONDS,
    }
    settings: dict[str, object] = {
        "format": 1,
        "assignment": assignment.name,
        "device": checker.device,
        "minutes": minutes,
    }
    settings["owners"] = owners
    course = packed(assignment.course, assignment.folder, assignment.reference)
    files = {
        **{name: rendered(f"bundle/{name}", **values) for name in (*_SCRIPTS, "constraints.txt")},
        wheel_name: engine,
        SETTINGS: json.dumps(settings).encode(),
        "fallback.json": fallback_results(assignment).encode(),
        **{f"course/{name}": content for name, content in course.items()},
    }
    return zipped(files, _SCRIPTS)


def instructions(assignment: Assignment, device: str, minutes: int) -> Iterator[str]:
    """What the instructor must set on Gradescope."""
    yield f"Base image: {_BASE_IMAGE}, variant Base."
    automatic = [part for part in assignment.parts if part.kind != "text"]
    yield f"Autograder points: {sum(part.points for part in automatic if not part.bonus):g}."
    if manual := [part for part in assignment.parts if part.kind == "text"]:
        yield "Enable manual grading and add these questions, which carry no autograder points:"
        for part in manual:
            yield f"  {part.id}: {part.points:g} point{'s' * (part.points != 1)}{' (bonus)' * part.bonus}"
        if assignment.late:
            yield "The late penalty cannot reach those questions. A late submission's output says what to take off."
    tasks = [problem.code for problem in assignment.problems if problem.code]
    if not tasks and assignment.tested:
        yield f"Container: 2 CPUs and 3 GB, or more if the tests need it. Timeout: {minutes} minutes."
        return
    if not tasks:
        yield f"Container: the smallest (0.5 CPU, 768 MB) is enough. Timeout: {minutes} minutes."
        return
    yield f"Container: 4 CPUs and 6 GB. With less than a whole CPU no timing holds. Timeout: {minutes} minutes."
    if device == "cpu":
        yield "With no GPU, Triton kernels are checked but not timed: their speed earns 0 until you decide it."
    if (share := seconds_a_task(assignment, minutes)) < max(task.seconds for task in tasks):
        yield f"To fit that timeout, each task gets {share:g} seconds. Raise both it and --minutes to give more."
