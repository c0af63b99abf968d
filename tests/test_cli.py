import csv
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from grader import grading
from grader.cli import app

QUIZ = Path(__file__).parent / "course" / "quiz" / "assignments" / "quiz"
SHEET = "### Answer q1.slope\n2·x\n### Answer q1.value\n9\n"


def grade(*arguments):
    return CliRunner().invoke(app, ["grade", *map(str, arguments)], catch_exceptions=False)


def gradebook(out, *columns):
    with (out / "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        return [tuple(row[column] for column in columns) for row in csv.DictReader(file)]


def contents(folder):
    return {
        file.relative_to(folder): file.read_bytes()
        for file in folder.rglob("*")
        if file.is_file() and file.name[0] != "."
    }


@pytest.fixture
def handed_in(tmp_path):
    folder = tmp_path / "class"
    (folder / "empty").mkdir(parents=True)
    (folder / "李 雷.md").write_text(SHEET, encoding="utf-8")
    (folder / "=1+1.ipynb").write_text('{"cells": [')
    return folder


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def test_a_class_is_graded_whatever_is_in_it_and_left_as_it_was(handed_in, out):
    before = contents(handed_in)
    run = grade(QUIZ, handed_in, "--out", out)
    assert run.exit_code == 0
    assert gradebook(out, "submission", "score") == [("'=1+1", "0"), ("empty", "0"), ("李 雷", "3")]
    own = {Path(name, file) for name in ("=1+1", "empty", "李 雷") for file in ("results.json", "report.html")}
    assert contents(out).keys() == own | {Path("gradebook.csv"), Path("index.html"), Path("=1+1/files/=1+1.ipynb")}
    assert "cut short" in json.loads((out / "=1+1" / "results.json").read_bytes())["output"]
    assert "=1+1.ipynb could not be read" in run.output
    assert contents(handed_in) == before


def test_several_jobs_in_an_ascii_locale_write_the_same_files_without_torch(handed_in, out, tmp_path):
    (tmp_path / "torch.py").write_text("raise SystemExit('torch was imported')")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run(
        [
            sys.executable,
            "-m",
            "grader",
            "grade",
            QUIZ,
            handed_in,
            "--out",
            tmp_path / "again",
            "--jobs",
            "2",
        ],
        env={**os.environ, **ascii_only, "PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])},
        check=True,
    )
    grade(QUIZ, handed_in, "--out", out, "--jobs", 1)
    assert contents(tmp_path / "again") == contents(out)


def test_a_canvas_zip_brings_names_ids_and_late_marks_to_the_gradebook(tmp_path, out):
    with zipfile.ZipFile(tmp_path / "submissions.zip", "w") as archive:
        archive.writestr("ann_11_501_answers.md", SHEET)
        archive.writestr("bo_LATE_12_502_answers-1.md", "### Answer q1.value\n9")
    assert grade(QUIZ, tmp_path / "submissions.zip", "--out", out).exit_code == 0
    assert gradebook(out, "name", "id", "late", "score") == [
        ("ann", "11", "no", "3"),
        ("bo", "12", "yes", "1"),
    ]


def test_one_file_is_a_class_of_one(handed_in, out):
    assert grade(QUIZ, handed_in / "李 雷.md", "--out", out).exit_code == 0
    assert gradebook(out, "submission", "score") == [("李 雷", "3")]


def test_results_never_land_on_the_submissions(handed_in):
    (handed_in / "class.md").write_text(SHEET, encoding="utf-8")
    before = contents(handed_in)
    assert grade(QUIZ, handed_in, "--out", handed_in.parent).exit_code == 0
    assert contents(handed_in) == before


def test_a_fault_of_the_graders_exits_1_with_the_results_written(handed_in, out, monkeypatch):
    monkeypatch.setattr(grading, "read_submission", lambda *_: 1 / 0)
    assert grade(QUIZ, handed_in, "--out", out, "--jobs", 1).exit_code == 1
    assert gradebook(out, "errors") == [("3",)] * 3


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("nothing class --out out", "built-in assignment"),
        ("broken class --out out", "assignment.yaml: format"),
        ("QUIZ nowhere --out out", "nowhere"),
        ("QUIZ class/empty --out out", "holds no submissions"),
        ("QUIZ cut.zip --out out", "cut.zip could not be read"),
        ("QUIZ class --out class/out", "outside the submissions"),
        ("QUIZ class --out cut.zip/out", "Not a directory"),
        ("QUIZ class --out out --jobs 0", "jobs"),
        ("QUIZ class", "out"),
        ("QUIZ class --out out --junit class/李雷.md", "among the submissions"),
        ("QUIZ class --out out --markdown out/gradebook.csv", "or the results"),
        ("QUIZ class --out out --scheduler nonsense://", "not a scheduler's address"),
    ],
)
def test_bad_usage_exits_2_with_the_cause_and_writes_nothing(command, words, handed_in, out, monkeypatch):
    monkeypatch.chdir(handed_in.parent)
    Path("cut.zip").write_bytes(b"PK\x03\x04")
    Path("broken").mkdir()
    Path("broken/assignment.yaml").write_text("format: 9")
    run = grade(*(QUIZ if word == "QUIZ" else word for word in command.split()))
    assert (run.exit_code, out.exists()) == (2, False)
    assert words in run.output


def test_grading_code_without_torch_names_the_extra(handed_in, out, monkeypatch):
    monkeypatch.setattr("grader.checks.needs.find_spec", lambda name: None)
    run = grade("kernels", handed_in, "--out", out)
    assert run.exit_code == 2
    assert "mlgrader[kernels]" in run.output


def test_the_doctor_reports_layers_devices_and_compilers():
    output = CliRunner().invoke(app, ["doctor"], catch_exceptions=False).output
    for words in ("Landlock, for files: ", "seccomp", "read the built-in keys", "cpu: ", "cuda: ", "c++: "):
        assert words in output


def rows_for(command, files, tmp_path, zipped=False):
    for name, text in files.items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    source = shutil.make_archive(tmp_path / "in", "zip", tmp_path / "in") if zipped else tmp_path / "in"
    command("grade", QUIZ, source, "--out", tmp_path / "out", "--jobs", 1)
    return gradebook(tmp_path / "out", "submission", "score", "unreadable")


@pytest.mark.parametrize(
    ("files", "zipped", "rows"),
    [
        (["hw_1_2031_a.md", "hw_1_2039_b.md"], False, ["hw_1_2031_a", "hw_1_2039_b"]),
        (["project_1_2031_a.md", "project_1_2039_b.md"], True, ["project_1_2031_a", "project_1_2039_b"]),
        (["answers-2031.md", "answers-2039.md"], True, ["answers-2031", "answers-2039"]),
        (["answers.md", "a/answers.md", "b/answers.md"], True, ["a", "answers", "b"]),
        (["answers.md", "_grader/handout.json", "requirements.txt"], False, ["in"]),
    ],
)
def test_students_are_neither_merged_nor_split(command, tmp_path, files, zipped, rows):
    assert rows_for(command, dict.fromkeys(files, SHEET), tmp_path, zipped) == [(row, "3", "0") for row in rows]


def test_an_answer_that_was_typed_into_canvas_is_read(command, tmp_path):
    html = '<h3>Answer q1.slope</h3><p><img data-equation-content="2x"></p>'
    html += "<p>### Answer q1.value<br>3<sup>2</sup>&nbsp;</p>"
    assert rows_for(command, {"typist_104_text.html": html}, tmp_path) == [("typist_104", "3", "0")]


def test_an_untouched_sheet_does_not_hide_that_the_other_could_not_be_read(command, tmp_path):
    files = {"a/answers.md": SHEET.encode("utf-16"), "a/answers.json": '{"q1.slope": ""}'}
    assert rows_for(command, files, tmp_path) == [("a", "0", "3")]
