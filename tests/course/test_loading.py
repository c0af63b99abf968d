import re
import shutil
from pathlib import Path

import pytest
import yaml

import grader
from grader.checks.checker import Checker
from grader.course.loading import load_assignment

HERE = Path(__file__).parent
BROKEN = yaml.safe_load((HERE / "broken.yaml").read_text(encoding="utf-8"))


@pytest.fixture
def quiz(tmp_path):
    return shutil.copytree(HERE / "quiz", tmp_path / "course") / "assignments" / "quiz"


@pytest.fixture
def answers(tmp_path):
    file = tmp_path / "ann.json"
    file.write_text('{"q1.slope": "x + x", "q1.value": "9", "q1.convex": "yes"}')
    return file


def edit(quiz, name, old, new):
    [file] = quiz.parents[1].rglob(name)
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new, 1))


@pytest.mark.parametrize(("file", "old", "new", "words"), BROKEN.values(), ids=BROKEN)
def test_a_broken_assignment_stops_at_load_with_its_file_and_field(file, old, new, words, quiz):
    edit(quiz, file, old, new)
    with pytest.raises(grader.AssignmentError, match=re.escape(words)):
        Checker(load_assignment(quiz))


def test_a_course_anywhere_on_disk_is_graded(quiz, answers):
    assert grader.grade(quiz, answers).score == 4


def test_a_course_saved_on_windows_is_the_same_course(quiz, answers):
    for file in quiz.parents[1].rglob("*.*"):
        file.write_text(file.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert grader.grade(quiz, answers).score == 4


def test_a_file_of_keys_may_be_empty_where_python_computes_them(quiz, answers):
    reference = quiz.parents[1] / "reference" / "quiz"
    (quiz / "q1.md").write_text("---\ntitle: T\nparts: {value: {kind: number, points: 1}}\n---\nq1.value")
    (reference / "q1.yaml").write_text("# See q1.py.\n")
    assert grader.grade(quiz, answers).score == 1


def test_an_assignment_sets_its_own_limits(quiz, answers):
    edit(quiz, "assignment.yaml", "title:", "limits: {answer_characters: 4}\ntitle:")
    slope, value, _ = grader.grade(quiz, answers).parts
    assert (slope.verdict, value.verdict) == ("unreadable", "correct")
    assert "limit of 4 characters" in slope.result.message


def test_missing_keys_name_their_folder(quiz):
    shutil.rmtree(quiz.parents[1] / "reference")
    with pytest.raises(grader.AssignmentError, match=r"reference.quiz: the keys"):
        load_assignment(quiz)


def test_an_unknown_name_lists_the_built_in_ones():
    with pytest.raises(grader.AssignmentError, match="attention, kernels, ml-exam"):
        load_assignment("exam")


def test_the_documented_problem_loads_and_is_graded(tmp_path):
    page = (HERE.parents[1] / "docs" / "authoring.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```(?:yaml|markdown)\n(.*?)```", page, re.DOTALL)
    files = ("assignments/quiz/assignment.yaml", "assignments/quiz/q1.md", "reference/quiz/q1.yaml")
    for name, text in zip(files, blocks, strict=False):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert (
        grader.check("q1.gradient", "2*X.T @ (X@w - y)", assignment=tmp_path / "assignments/quiz").verdict == "correct"
    )
