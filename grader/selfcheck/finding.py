"""Which assignment a student is working on, and whether its keys are at hand."""

import json
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from grader.checks.checker import Checker, CodeOptions, Examiner
from grader.checks.previews import Previews
from grader.course.files import text_of
from grader.course.loading import builtin_names, load_assignment
from grader.course.settings import AssignmentError
from grader.grading import outline_of
from grader.report import Variant
from grader.submissions.model import Upload
from grader.submissions.names import HANDOUT_FOLDER
from grader.submissions.owners import owner_of
from grader.submissions.reading import read_submission

MANIFEST = "handout.json"
_VERSIONS = (1, 2)
"""A handout of version 2 has one student's numbers."""
IN_THE_WHEEL = "handout"
"""A handout's wheel carries its assignment in this folder of the package, so that Colab needs one upload."""


def handout_near(path: Path) -> Path | None:
    folders = [folder / HANDOUT_FOLDER for start in (path.resolve(), Path.cwd()) for folder in (start, *start.parents)]
    folders.append(Path(__file__).parents[1] / IN_THE_WHEEL)
    return next((folder for folder in folders if (folder / MANIFEST).is_file()), None)


def for_submission(
    upload: Upload, near: Path, assignment: str | None, device: str = "auto", student: str | None = None
) -> Examiner:
    if assignment:
        return _with_keys(assignment, device, student)
    if handout := handout_near(near):
        return _of_handout(handout, device, student)
    count, name = max(_answers_to_each(upload), default=(0, ""))
    if not count:
        raise AssignmentError(f"No handout was found near {near}. Run this in its folder, or pass --assignment.")
    return _with_keys(name, device, student)


def for_part(part: str, assignment: str | Path | None, student: str | None = None) -> Examiner:
    if assignment:
        return _with_keys(str(assignment), "auto", student)
    if handout := handout_near(Path.cwd()):
        return _of_handout(handout, "auto", student)
    for name in builtin_names():
        if any(each.id == part for each in load_assignment(name).parts):
            return _with_keys(name, "auto", student)
    raise AssignmentError(f"No handout was found here, and no built-in assignment has a part `{part}`.")


def _answers_to_each(upload: Upload) -> Iterator[tuple[int, str]]:
    for name in builtin_names():
        assignment = load_assignment(name)
        found = read_submission(upload.sources, outline_of(assignment), assignment.limits)
        yield len(found.answers) + len(found.programs), name


def _with_keys(name: str, device: str, student: str | None, variant: Variant | None = None) -> Checker:
    assignment = load_assignment(name)
    own = assignment.with_variant(assignment.variant_of(owner_of(student)) if student else variant)
    return Checker(own, CodeOptions(device, unconfined=True, plots=False, needs_packages=False))


@lru_cache(maxsize=4)
def _examiner(handout: Path, manifest: str, device: str, student: str | None) -> Examiner:
    try:
        fields = json.loads(manifest)
        version, folder, known = fields["format"], handout / "assignments" / fields["assignment"], fields["parts"]
        variant = Variant(**fields["variant"]) if version == 2 else None
    except (ValueError, LookupError, TypeError):
        raise AssignmentError(f"{handout / MANIFEST} is damaged. Get the handout again.") from None
    if version not in _VERSIONS:
        raise AssignmentError(f"{handout} is from a later grader. Install the wheel that lies in it.")
    if (handout / "reference").is_dir():
        return _with_keys(str(folder), device, student, variant)
    return Previews(folder, known, device, runs_tests=True, variant=owner_of(student) if student else variant)


def _of_handout(handout: Path, device: str, student: str | None) -> Examiner:
    return _examiner(handout, text_of(handout / MANIFEST), device, student)
