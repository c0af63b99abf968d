"""The same work for nbgrader and otter-grader: notebooks with 28 numbers, each checked by one assert."""

import csv
import json
import os
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook, new_raw_cell

QUESTIONS = [f"answer_{number}" for number in range(28)]
STUDENTS = 10
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}

Timer = Callable[[Sequence[str | Path], Path, dict[str, str]], float]
"""From a command, its folder and its environment to its CPU seconds."""


def _environment(tools: Path, folder: Path) -> dict[str, str]:
    folder.mkdir(parents=True)
    return {"PATH": f"{tools}{os.pathsep}{os.defpath}", "HOME": str(folder), "LANG": "C.UTF-8"}


def _save(cells: list[nbformat.NotebookNode], file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells, metadata=KERNEL), file)


def _hand_in(released: Path, file: Path, wrong: int) -> None:
    notebook = nbformat.read(released, 4)
    for cell in notebook.cells:
        for number, name in enumerate(QUESTIONS):
            if cell.source.startswith(f"# {name}\n"):
                cell.source = f"{name} = {number + (number < wrong)}"
    file.parent.mkdir(parents=True)
    nbformat.write(notebook, file)


def _expect(scores: list[float]) -> None:
    if scores != [len(QUESTIONS) - wrong for wrong in range(STUDENTS)]:
        raise SystemExit(f"A peer did not grade what it was given: {scores}")


def nbgrader(tools: Path, folder: Path, timed: Timer) -> tuple[list[float], float]:
    """CPU seconds for one submission, three times over, and for each in a batch."""
    environment = _environment(tools, folder)
    cells = []
    for number, name in enumerate(QUESTIONS):
        marks = {"schema_version": 3, "task": False, "grade": False, "solution": False, "locked": False}
        solution = f"# {name}\n### BEGIN SOLUTION\n{name} = {number}\n### END SOLUTION"
        test = marks | {"grade_id": f"test_{name}", "grade": True, "locked": True, "points": 1}
        cells.append(new_code_cell(solution, metadata={"nbgrader": marks | {"grade_id": name, "solution": True}}))
        cells.append(new_code_cell(f"assert abs({name} - {number}) < 1e-9", metadata={"nbgrader": test}))
    _save(cells, folder / "source" / "exam" / "exam.ipynb")
    (folder / "nbgrader_config.py").write_text("get_config().CourseDirectory.course_id = 'course'\n")
    timed(["nbgrader", "generate_assignment", "exam"], folder, environment)
    for student in range(STUDENTS):
        _hand_in(folder / "release/exam/exam.ipynb", folder / f"submitted/s{student}/exam/exam.ipynb", student)
    command = ["nbgrader", "autograde", "exam", "--force"]
    alone = [timed([*command, "--student", "s0"], folder, environment) for _ in range(3)]
    batch = timed(command, folder, environment)
    subprocess.run(["nbgrader", "export"], cwd=folder, env=environment, check=True, capture_output=True)
    with (folder / "grades.csv").open() as file:
        _expect([float(row["score"]) for row in sorted(csv.DictReader(file), key=lambda row: row["student_id"])])
    return alone, batch / STUDENTS


def otter(tools: Path, folder: Path, timed: Timer) -> tuple[list[float], float]:
    """Without Docker it has no batch, so a class is one run for each submission."""
    environment = _environment(tools, folder)
    cells = [new_raw_cell("# ASSIGNMENT CONFIG\ngenerate: true\nrun_tests: false\nexport_cell: false")]
    for number, name in enumerate(QUESTIONS):
        cells += [
            *map(new_raw_cell, (f"# BEGIN QUESTION\nname: {name}\npoints: 1", "# BEGIN SOLUTION")),
            new_code_cell(f"# {name}\n{name} = {number} # SOLUTION"),
            *map(new_raw_cell, ("# END SOLUTION", "# BEGIN TESTS")),
            new_code_cell(f"assert abs({name} - {number}) < 1e-9"),
            *map(new_raw_cell, ("# END TESTS", "# END QUESTION")),
        ]
    _save(cells, folder / "exam.ipynb")
    timed(["otter", "assign", "exam.ipynb", "dist"], folder, environment)
    autograder = next((folder / "dist" / "autograder").glob("*.zip"))
    seconds, scores = [], []
    for own in (folder / f"s{student}" for student in range(STUDENTS)):
        _hand_in(folder / "dist/student/exam.ipynb", own / "exam.ipynb", len(scores))
        seconds.append(timed(["otter", "run", "-a", autograder, "-o", own, own / "exam.ipynb"], folder, environment))
        scores.append(sum(test.get("score", 0) for test in json.loads((own / "results.json").read_text())["tests"]))
    _expect(scores)
    return seconds[-3:], sum(seconds) / STUDENTS
