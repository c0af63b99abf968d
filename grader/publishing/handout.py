"""All that a student needs, and nothing secret."""

import json

from grader.checks.checker import Checker
from grader.checks.previews import disclosure
from grader.checks.written import CODE_KINDS
from grader.course.files import packed
from grader.publishing.engine import wheel
from grader.publishing.requirements import requirements
from grader.publishing.sheets import latex_sheet, markdown_sheet, notebook_sheet
from grader.publishing.templates import rendered
from grader.reports.pages import statements_page
from grader.selfcheck.finding import FORMAT_VERSION, MANIFEST
from grader.submissions.names import HANDOUT_FOLDER

_TEMPLATES = {
    "README.md": "handout/README.md",
    "Makefile": "handout/Makefile",
    "test_answers.py": "handout/test_answers.py",
    ".gitignore": "handout/gitignore",
    ".github/workflows/check.yml": "handout/github.yml",
    ".gitlab-ci.yml": "handout/gitlab.yml",
}


def handout(checker: Checker, *, practice: bool) -> dict[str, bytes]:
    """Its files, by their paths. For `practice` they include the keys."""
    assignment = checker.assignment
    manifest = {"format": FORMAT_VERSION, "assignment": assignment.name, "parts": disclosure(checker)}
    course = packed(assignment.course, assignment.folder, *[assignment.reference] * practice)
    course[MANIFEST] = json.dumps(manifest, ensure_ascii=False).encode()
    wheel_name, engine = wheel(course)

    written = [part for part in assignment.parts if part.kind not in CODE_KINDS]
    starters = packed(assignment.folder / "starter", assignment.folder / "starter")
    sources = {"assignment.yaml", *(f"{problem.id}.md" for problem in assignment.problems)}
    files = {
        name: content
        for name, content in packed(assignment.folder, assignment.folder).items()
        if name not in sources and not name.startswith(("starter/", "public/"))
    }
    files |= {f"{HANDOUT_FOLDER}/{name}": content for name, content in {**course, wheel_name: engine}.items()}
    packages = ["pytest", *["numpy"] * bool(checker.tested), *assignment.packages]
    files["requirements.txt"] = requirements(f"./{HANDOUT_FOLDER}/{wheel_name}", packages, kernels=bool(checker.tasks))
    values = {
        "assignment": assignment,
        "written": written,
        "functions": [problem.code.function for problem in assignment.problems if problem.code],
        "modules": list(dict.fromkeys(part.suite.file for part in assignment.parts if part.suite)),
        "practice": practice,
        "wheel": wheel_name,
    }
    files |= {name: rendered(template, **values) for name, template in _TEMPLATES.items()}
    files["statements.html"] = statements_page(assignment).encode()
    files["answers.ipynb"] = notebook_sheet(assignment, starters)
    if written:
        files["answers.md"] = markdown_sheet(assignment)
        files["answers.tex"] = latex_sheet(assignment)
    return files | starters
