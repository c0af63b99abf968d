import contextlib
import json
import shutil
import sqlite3
import zipfile
from pathlib import Path

import pytest

from grader.classes import decisions
from grader.review.desk import Desk


@pytest.fixture(params=sorted(each.name for each in Path(__file__).parent.iterdir() if each.name.isdigit()))
def stored(request, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(Path(__file__).parent / request.param, tmp_path / "stored"))
    Path("out").mkdir()
    for dump, name in (("progress.sql", ".progress.sqlite"), ("decisions.sql", "decisions.sqlite")):
        with contextlib.closing(sqlite3.connect(Path("out", name))) as database:
            database.executescript(Path(dump).read_text("utf-8"))


def marks(file):
    return [(test["extra_data"]["part"], test["score"]) for test in json.loads(Path(file).read_bytes())["tests"]]


def test_the_desk_opens_a_stored_class_with_its_decisions(stored):
    Desk(Path("out")).publish(all_decided=True)
    assert marks("out/rushed/results.json") == marks("results.json")


def test_a_stored_assignment_and_decisions_give_the_same_marks_again(stored, command):
    roster = ["--roster", "roster.csv"] * Path("roster.csv").exists()
    assert "moved" not in command("grade", "assignments/quiz", "class", "--out", "out", *roster).output
    assert marks("out/rushed/results.json") == marks("results.json")


def test_a_stored_handout_is_still_checked(stored, command):
    shutil.copytree("assignments", "_grader/assignments")
    shutil.copy("handout.json", "_grader")
    assert "not checked for being right (2)" in command("check", "class/rushed.md").output


def test_a_stored_class_is_exported_with_its_decisions(stored, command):
    Path("sheet.csv").write_text("Student,ID,Quiz (7)\nRushed,102,\n")
    assert command("export", "out", "--canvas", "sheet.csv").exit_code == 0
    assert Path("out/canvas.csv").read_text().endswith(f",{sum(score for _, score in marks('results.json'))}\n")


def test_an_export_of_an_earlier_release_is_set_aside_when_the_marks_change(stored, command):
    if Path("exports.json").exists():
        shutil.copy("exports.json", "out/.exports.json")
    Path("out/canvas.csv").write_text("Student,ID,Quiz (7)\nRushed,102,3.5\n")
    Path("class/rushed.md").write_text("")
    assert "canvas.csv is out of date" in command("grade", "assignments/quiz", "class", "--out", "out").output


@pytest.mark.parametrize("stored", ["1", "2"], indirect=True)
def test_an_earlier_withdrawal_still_takes_back_every_mark_before_it(stored):
    with contextlib.closing(sqlite3.connect("out/decisions.sqlite")) as database, database:
        columns = ", ".join(row[1] for row in database.execute("PRAGMA table_info(decisions)") if row[1] != "id")
        for points in ("0.75", "NULL"):
            copy = f"SELECT {columns.replace('points', points)} FROM decisions WHERE id = 2"
            database.execute(f"INSERT INTO decisions ({columns}) {copy}")
    (entry,) = Desk(Path("out")).answers_to("q1.value")
    assert (entry.decision, entry.now.points) == (None, 0)
    history = decisions.history(Path("out")).decisions
    assert [(each.points, each.items) for each in history] == [(None, ()), (0.5, ()), (0.75, ()), (None, ())]


@pytest.mark.parametrize("stored", ["4"], indirect=True)
def test_a_stored_class_keeps_its_penalties_and_its_files_numbers(stored, command):
    Path("sheet.csv").write_text("Student,ID,Quiz (7)\nLate,103,\n")
    assert command("export", "out", "--canvas", "sheet.csv").exit_code == 0
    assert Path("out/canvas.csv").read_text().endswith("Late,103,1.6\n")
    assert zipfile.ZipFile("out/canvas-feedback.zip").namelist() == ["late_103_501_feedback.html"]
