"""An export has the stored marks, on the right students, or says why not."""

import io
import json
import re
import tarfile
from urllib.parse import urlencode
from urllib.request import urlopen

import pytest

from grader.review.claims import Marker
from grader.review.desk import Desk
from grader.review.rendering import Redirect
from grader.review.views import Views

SHEET = "Student,ID,Quiz (7)\nPoints Possible,,10\nCareful,101,\nRushed,102,\n"
CAREFUL, RUSHED = "careful_101_9001_answers.md", "rushed_102_9002_"


@pytest.fixture
def graded(term):
    term.grade({CAREFUL: term.work(), f"{RUSHED}answers.md": term.work("x")})
    return term


def test_a_decision_that_never_reached_the_gradebook_is_exported(graded):
    graded.mark("careful_101", 7, publish=False)
    output, marks = graded.export("canvas", SHEET)
    assert marks == ["9", "0"] and "lag behind these marks" in output


def test_the_page_after_a_save_says_that_the_gradebook_could_not_be_written(graded, served):
    address = served(graded.out)[1]
    page = urlopen(f"{address}part/q.why").read().decode()
    form = {"script": re.findall(r'name="script" value="(.*?)"', page), "points": 7, "action": "mark", "seen": 0}
    # In the way of the file that the new gradebook is first written to.
    (graded.out / ".gradebook.csv.part").mkdir()
    page = urlopen(f"{address}part/q.why", urlencode(form, doseq=True).encode()).read().decode()
    assert "could not be written" in page and "gradebook.csv" in page
    assert graded.scores() == {"careful_101": 2, "rushed_102": 0}
    assert graded.export("canvas", SHEET)[1] == ["9", "7"]


def test_the_desk_catches_up_once_the_disk_has_room(graded, monkeypatch):
    def full(file, content):
        raise OSError(28, "No space left on device")

    desk = Desk(graded.out)
    graded.mark("careful_101", 7, publish=False)
    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.write_bytes", full)
        desk.publish(all_decided=True)
    assert "No space left" in Views(desk, Marker("marker", False), "/").overview()
    desk.publish()
    assert not desk.fault and graded.scores()["careful_101"] == 9
    assert json.loads((graded.out / "careful_101/results.json").read_bytes())["score"] == 9


def test_an_export_is_set_aside_by_a_decision_and_not_by_a_run_that_changes_nothing(graded):
    graded.export("canvas", SHEET)
    assert "out of date" not in graded.grade() and (graded.out / "canvas.csv").exists()
    graded.mark("careful_101", 7)
    assert not (graded.out / "canvas.csv").exists() and len(list(graded.out.glob("canvas-outdated-*.csv"))) == 1
    assert "canvas.csv is out of date" in (graded.out / "index.html").read_text("utf-8")


def test_an_export_outside_the_results_is_named_and_left_alone(graded):
    sheet, copy = graded.out / "canvas.csv", graded.folder / "upload.csv"
    sheet.write_text(SHEET)
    assert graded.command("export", graded.out, "--canvas", sheet, "--out", copy).exit_code == 0
    graded.set_key("x")
    assert "upload.csv is out of date" in graded.grade() and copy.exists() and sheet.read_text() == SHEET


def test_an_export_says_that_a_key_has_changed_since_the_run(graded):
    assert "files have changed" not in graded.export("canvas", SHEET)[0]
    graded.set_key("x")
    assert "files have changed" in graded.export("canvas", SHEET)[0]


def test_an_edited_gradebook_counts_until_the_stored_marks_move(graded):
    book = graded.out / "gradebook.csv"
    book.write_text(book.read_text("utf-8-sig").replace(",2,10,", ",6.5,10,"))
    output, marks = graded.export("canvas", SHEET)
    assert marks == ["6.5", "0"] and "careful_101 (2 -> 6.5)" in output
    graded.mark("rushed_102", 7, publish=False)
    output, marks = graded.export("canvas", SHEET)
    assert marks is None and "was edited" in output


def test_decisions_without_the_stored_results_are_not_exported(graded):
    graded.mark("careful_101", 7, publish=False)
    (graded.out / ".progress.sqlite").unlink()
    assert graded.export("canvas", SHEET)[1] is None


@pytest.mark.parametrize("file", ["scan.pdf", "work.zip", "answers.ipynb"])
def test_a_student_whose_file_was_not_read_is_held_back_until_a_person_has_looked(term, file):
    term.grade({CAREFUL: term.work(), RUSHED + file: b"\x00\xff cut short"})
    output, marks = term.export("canvas", SHEET)
    assert marks == ["2", ""] and "(1): rushed_102, since a file could not be read" in output
    term.mark("rushed_102", 6)
    assert term.export("canvas", SHEET)[1] == ["2", ""]
    desk = Desk(term.out)
    (alias,) = (alias for alias, (upload, _) in desk.scripts().items() if upload.name == "rushed_102")
    views = Views(desk, Marker("marker", False), "/")
    form = {name: [value] for name, value in re.findall(r'name="(seen|script)" value="(.*?)"', views.script(alias))}
    assert "have changed" in views.close_unread(alias, form | {"script": ["another"]})
    assert isinstance(views.close_unread(alias, form), Redirect)
    assert term.export("canvas", SHEET)[1] == ["2", "6"]


def test_an_archive_that_canvas_has_renamed_is_graded(term):
    content, text = io.BytesIO(), term.work().encode()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        entry = tarfile.TarInfo("answers.md")
        entry.size = len(text)
        archive.addfile(entry, io.BytesIO(text))
    term.grade({f"{RUSHED}work.tar-1.gz": content.getvalue()})
    assert term.export("canvas", SHEET)[1] == ["", "2"]


def test_the_files_of_a_plus_reach_their_student_numbers(term):
    term.grade({"100001_file1_submission1": term.work(), "100002_file1_submission1": term.work("x")})
    sheet = "Student,ID,SIS User ID,Quiz (7)\nRushed,1,100002,\nCareful,2,100001,\n"
    assert term.export("canvas", sheet)[1] == ["0", "2"]


def test_a_namesake_on_the_sheet_does_not_get_the_mark(term):
    who = "submission_{0}:\n  :submitters:\n  - {{':name': {1}, ':sid': {0}, ':email': s{0}@example.edu}}\n"
    files = {f"submission_{number}/answers.md": term.work() for number in (1001, 1002)}
    term.grade(files | {"submission_metadata.yml": who.format(1001, "Careful") + who.format(1002, "Rushed Student")})
    sheet = (
        "Student,ID,SIS User ID,SIS Login ID,Quiz (7)\n"
        'Careful,1,1001,s1001@example.edu,\n"Student, Rushed",2,2077,s2077@example.edu,\n'
    )
    output, marks = term.export("canvas", sheet)
    assert marks == ["2", ""] and "the row with that name has another address" in output


def test_a_mark_above_moodles_maximum_is_capped_and_one_above_canvass_is_kept(term):
    term.grade({"careful.md": term.work()})
    term.mark("careful", 8)
    output, marks = term.export("moodle", "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Careful,,9.50\n")
    assert marks == ["9.5"] and "Capped at 9.5" in output and "careful (10)" in output
    output, marks = term.export("canvas", SHEET.replace(",10\n", ",9.5\n"))
    assert marks == ["10", ""] and "Above the sheet's maximum" in output
    assert "Matched by name alone, so check them (1): careful -> Careful (101)" in output


def test_canvass_sheet_with_two_columns_for_the_name_is_filled(graded):
    sheet = "LastName,FirstName,ID,Quiz (7)\n    Points Possible,,,20\nRushed,A,102,\nCareful,B,101,\n"
    assert graded.export("canvas", sheet, "--scale")[1] == ["0", "4"]


def test_an_anonymous_download_is_exported_if_it_has_user_ids_and_explained_if_not(term):
    term.grade({"anon_102_9002_answers.md": term.work()})
    assert term.export("canvas", SHEET)[1] == ["", "2"]
    term.grade({"anon_aB3xZ_9001_answers.md": term.work(), "anon_101_9003_answers.md": term.work()})
    output, marks = term.export("canvas", SHEET)
    assert marks is None and "anonymous download" in output and "this class's" not in output


@pytest.mark.parametrize("files", [["answers.md", "plot.png"], ["answers.md", "figures/plot.png", "notes.txt"], []])
def test_prairielearns_folder_is_one_submission_whatever_lies_in_it(term, files):
    term.class_.mkdir()
    term.write({f"class/{name}": term.work() if name == "answers.md" else "x" for name in files})
    result = term.folder / "results.json"
    run = term.command(
        "grade", term.folder / "assignments/quiz", term.class_, "--out", term.out, "--prairielearn", result
    )
    assert run.exit_code == 0 and result.exists()
    assert list(term.scores().values()) == [2 if files else 0]
