"""What a test can do with a student's module. The pairs of files in `crossing/` are an author's, and must all pass."""

from pathlib import Path

import pytest

FOLDER = Path(__file__).parent / "crossing"


@pytest.mark.parametrize("library", ["numpy", "torch", pytest.param("tables", marks=pytest.mark.slow)])
def test_a_test_works_as_it_would_in_one_process(course, library):
    for name in ("scipy", "pandas") * (library == "tables"):
        pytest.importorskip(name)
    tests, solution = ((FOLDER / f"{library}_{half}.py").read_text() for half in ("tests", "work"))
    course.set(tests, solution, files={"assignments/lab/data/points.csv": "1,2\n3,4\n"})
    result = course.grade(solution).result
    assert result.verdict == "correct", f"{result.message}\n{result.instructor_note}"
    assert len(result.tests) == tests.count("\ndef test_")
