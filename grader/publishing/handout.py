"""All that a student needs, and nothing secret."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace

from grader.checks.checker import Checker
from grader.checks.previews import Disclosure, disclosure
from grader.checks.written import CODE_KINDS
from grader.course.files import packed
from grader.publishing.engine import wheel
from grader.publishing.requirements import requirements
from grader.publishing.sheets import latex_sheet, markdown_sheet, notebook_sheet
from grader.publishing.templates import rendered
from grader.report import Variant
from grader.reports.pages import statements_page
from grader.selfcheck.finding import MANIFEST
from grader.submissions.names import HANDOUT_FOLDER
from grader.submissions.owners import stamp_of

Files = dict[str, bytes]
"""By their paths."""

_SAMPLED = 25
_TEMPLATES = {
    "README.md": "handout/README.md",
    "Makefile": "handout/Makefile",
    "test_answers.py": "handout/test_answers.py",
    ".gitignore": "handout/gitignore",
    ".github/workflows/check.yml": "handout/github.yml",
    ".gitlab-ci.yml": "handout/gitlab.yml",
}


def handout(checker: Checker, *, practice: bool) -> Files:
    """One for the whole class. For `practice` it includes the keys."""
    files, (wheel_name, engine) = _shared(checker, practice=practice, is_personal=False)
    return files | _own(checker, None, disclosure(checker)) | {f"{HANDOUT_FOLDER}/{wheel_name}": engine}


def personal_handouts(checker: Checker, owners: Mapping[str, str], *, practice: bool) -> Iterator[tuple[str, bytes]]:
    """A folder for each student, and one engine beside them. `owners` has each folder's owner of its numbers.

    Raises AssignmentError.
    """
    files, engine = _shared(checker, practice=practice, is_personal=True)
    yield engine
    assignment = checker.assignment
    variants = {
        folder: assignment.variant_of(owner) if assignment.has_parameters else None for folder, owner in owners.items()
    }
    # It takes a student's keys to know their answers' shapes, which is slow, and the shapes seldom differ.
    usual = disclosure(checker)
    is_usual = all(disclosure(checker, each) == usual for each in list(variants.values())[:_SAMPLED])
    for folder, variant in variants.items():
        own = _own(checker, variant, usual if is_usual else disclosure(checker, variant))
        yield from ((f"{folder}/{name}", content) for name, content in (files | own).items())


def _manifest(checker: Checker, variant: Variant | None, known: Disclosure) -> bytes:
    fields = {"format": 1, "assignment": checker.assignment.name, "parts": known}
    # A grader that knows only version 1 would check against other numbers.
    fields |= {"format": 2, "variant": asdict(variant)} if variant else {}
    return json.dumps(fields, ensure_ascii=False).encode()


def _shared(checker: Checker, *, practice: bool, is_personal: bool) -> tuple[Files, tuple[str, bytes]]:
    """What is the same for everyone, and the engine's wheel with its name."""
    assignment = checker.assignment
    course = packed(assignment.course, assignment.folder, *[assignment.reference] * practice)
    wheel_name, engine = wheel(course | {MANIFEST: _manifest(checker, None, disclosure(checker))})
    sources = {"assignment.yaml", *(f"{problem.id}.md" for problem in assignment.problems)}
    files = {
        name: content
        for name, content in packed(assignment.folder, assignment.folder).items()
        if name not in sources and not name.startswith(("starter/", "public/"))
    }
    files |= {f"{HANDOUT_FOLDER}/{name}": content for name, content in course.items()}
    packages = ["pytest", *["numpy", "cloudpickle"] * bool(checker.tested), *assignment.packages]
    place = wheel_name if is_personal else f"./{HANDOUT_FOLDER}/{wheel_name}"
    files["requirements.txt"] = requirements(place, packages, kernels=bool(checker.tasks))
    values = {
        "assignment": assignment,
        "written": [part for part in assignment.parts if part.kind not in CODE_KINDS],
        "functions": [problem.code.function for problem in assignment.problems if problem.code],
        "modules": list(dict.fromkeys(part.suite.file for part in assignment.parts if part.suite)),
        "practice": practice,
        "is_personal": is_personal,
        "wheel": wheel_name,
    }
    files |= {name: rendered(template, **values) for name, template in _TEMPLATES.items()}
    return files | _starters(checker), (wheel_name, engine)


def _starters(checker: Checker) -> Files:
    folder = checker.assignment.folder / "starter"
    return packed(folder, folder)


def _own(checker: Checker, variant: Variant | None, known: Disclosure) -> Files:
    """What shows a student's numbers. A starter file of the same name takes a sheet's place."""
    assignment, starters = checker.assignment.worded_for(variant), _starters(checker)
    owner = variant.owner if variant else ""
    if owner:
        assignment = replace(assignment, introduction=f"{assignment.introduction}\n\n{stamp_of(owner)}".strip())
    files = {
        f"{HANDOUT_FOLDER}/{MANIFEST}": _manifest(checker, variant, known),
        "statements.html": statements_page(assignment).encode(),
        "answers.ipynb": notebook_sheet(assignment, starters, owner),
    }
    if any(part.kind not in CODE_KINDS for part in assignment.parts):
        files |= {"answers.md": markdown_sheet(assignment), "answers.tex": latex_sheet(assignment, owner)}
    return files | starters
