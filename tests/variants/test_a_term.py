import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import grader
from grader.platforms import autograder
from grader.submissions.owners import stamp_of


def test_each_student_is_graded_on_the_numbers_of_their_handout(term):
    term.release()
    assert len({term.numbers(each) for each in ("s1", "002", "s3", "s4")}) == 3
    assert term.numbers("s3") == term.numbers("s4")
    for folder, student in (("S1", "s1"), ("2", "002"), ("s4", "s4")):
        term.hand_in(folder, term.numbers(student))
    assert set(term.grade("--roster", term.roster).values()) == {(4, 0)}
    layers, width = term.numbers("s1")
    variant = {"owner": "s1", "values": {"q": {"L": str(layers), "d": str(width)}}}
    assert term.results("S1")["extra_data"]["variant"] == variant
    page = (term.out / "S1" / "report.html").read_text(encoding="utf-8")
    assert f"There are {layers} layers" in page and str(2 * layers * width) in page and "{{" not in page


def test_the_handouts_share_one_engine_and_each_checks_itself(term):
    term.release()
    handouts = term.root / "handouts"
    assert [file.parent for file in handouts.rglob("*.whl")] == [handouts]
    assert not [file for file in handouts.rglob("*") if file.is_file() and b"2Ld" in file.read_bytes()]
    sheet = handouts / "s1" / "answers.md"
    sheet.write_text(sheet.read_text().replace("*Your answer here.*", "7", 1))
    checked = term.command("check", sheet.parent, "--only", "q.size")
    assert checked.exit_code == 0 and "unchecked" in checked.output


@pytest.mark.slow
def test_a_personal_handout_sets_itself_up(term):
    term.release()
    command = ["make", "check", f"PYTHON={sys.executable}"]
    run = subprocess.run(command, cwd=term.root / "handouts" / "s1", capture_output=True, text=True)
    assert "Missing (3)" in run.stdout, run.stderr


def test_an_answer_for_a_classmates_numbers_is_wrong_and_is_pointed_out_to_the_instructor_alone(term):
    term.release()
    term.hand_in("s1", term.numbers("002"))
    term.hand_in("s3", term.numbers("s3"))
    term.grade("--roster", term.roster)
    assert term.results("s1")["tests"][0]["tags"] == ["wrong"]
    fact = "not right for this student's numbers, but right for those of 2 (1 of 2 other handouts)"
    assert fact in term.said and "but right for those of 2" in (term.out / "index.html").read_text(encoding="utf-8")
    assert "right for those" not in (term.out / "s1" / "report.html").read_text(encoding="utf-8")


def test_a_named_mistake_is_known_on_every_draw(term):
    term.release()
    for student in ("s1", "002"):
        layers, width = term.numbers(student)
        term.write(f"class/{student}/answers.md", f"### Answer q.size\n{layers * width}")
    term.grade("--roster", term.roster)
    test = term.results("002")["tests"][0]
    assert test["extra_data"]["mistake"] == "keys-only" and f"Each of the {layers} layers" in test["output"]


def test_the_formula_alone_is_no_number(term):
    term.write("class/s1/answers.md", "### Answer q.size\n2 L d")
    assert grader.grade(term.folder, term.root / "class" / "s1", student="s1").parts[0].points == 0


def test_an_unknown_student_waits_for_a_person_where_the_numbers_matter(term):
    term.release()
    for folder in ("s1", "stranger"):
        term.hand_in(folder, term.numbers("s1"))
    assert term.grade("--roster", term.roster) == {"s1": (4, 0), "stranger": (1, 3)}
    assert term.grade() == {"s1": (1, 3), "stranger": (1, 3)} and "Pass the --roster" in term.said


def test_a_sheet_is_believed_only_about_its_own_student(term):
    term.release()
    for folder in ("s1", "002"):
        term.hand_in(folder, term.numbers("s1"), before=stamp_of("s1"))
    assert term.grade() == {"s1": (4, 0), "002": (1, 3)}
    term.grade("--roster", term.roster)
    assert term.results("002")["tests"][0]["tags"] == ["review"]


def test_common_numbers_need_no_roster_and_are_never_called_wrong_with_one(term):
    assert term.command("release", term.folder, "--out", term.root / "one").exit_code == 2
    term.change("assignments/quiz/q.md", "symbols:", "common: {L: 24, d: 768}\nsymbols:")
    assert term.command("release", term.folder, "--out", term.root / "handouts" / "all").exit_code == 0
    assert term.numbers("all") == (24, 768)
    for folder in ("s1", "002"):
        term.hand_in(folder, (24, 768))
    assert term.grade()["s1"] == (4, 0)
    assert sum(term.grade("--roster", term.roster)["s1"]) == 4 and "--common-numbers" in term.said
    assert term.grade("--roster", term.roster, "--common-numbers")["s1"] == (4, 0)


def test_new_students_and_problems_change_nobodys_numbers_and_a_new_range_is_warned_of(term):
    term.release()
    for student in ("s1", "002"):
        term.hand_in(student, term.numbers(student))
    term.grade("--roster", term.roster)
    term.change("roster.csv", "s1,", "s0,New,,\ns1,")
    term.change("assignments/quiz/assignment.yaml", "[q]", "[p, q]")
    term.write(
        "assignments/quiz/p.md",
        "---\ntitle: P\nparameters: {L: 1..9}\nparts:\n  a: {kind: number, points: 1}\n---\np.a",
    )
    term.write("reference/quiz/p.yaml", "a: {key: L}")
    assert term.grade("--roster", term.roster)["s1"] == (4, 0) and "other numbers" not in term.said
    term.change("assignments/quiz/q.md", "11..999", "11..99")
    term.grade("--roster", term.roster)
    assert "graded on other numbers than in the last run" in term.said


def test_a_changed_derived_value_is_checked_again(term):
    term.release()
    for student in ("s1", "002"):
        term.hand_in(student, term.numbers(student))
    term.grade("--roster", term.roster)
    term.change("assignments/quiz/q.md", "d / 64", "d / 128")
    assert term.grade("--roster", term.roster)["s1"] == (3, 0)


def test_one_submission_is_graded_for_the_student_who_is_named(term):
    term.release()
    term.hand_in("", term.numbers("s3"))
    assert list(term.grade("--student", "s4", "--roster", term.roster).values()) == [(4, 0)]
    term.hand_in("", term.numbers("s1"))
    assert list(term.grade("--student", "s1").values()) == [(4, 0)]
    assert grader.grade(term.folder, term.root / "class", student="S1").score == 4
    assert grader.check("q.size", "1", assignment=term.folder, student="s1").verdict == "wrong"


@pytest.mark.parametrize(
    ("has_roster", "users", "student", "score"),
    [
        (False, [{"sid": "s1"}], "s1", 4),
        (False, [{"sid": None, "email": "careful@example.edu"}], "s1", 1),
        (False, [{"sid": "s3"}, {"sid": "s4"}], "s3", 1),
        (True, [{"sid": None, "email": "Careful@example.edu"}], "s1", 4),
        (True, [{"sid": 2}], "002", 4),
        (True, [{"sid": "s3"}, {"sid": "s4"}], "s3", 4),
        (True, [{"sid": "s1"}, {"sid": "s4"}], "s1", 1),
    ],
)
def test_gradescope_knows_the_numbers_from_the_submitter(term, has_roster, users, student, score):
    term.release()
    root = term.root / "autograder"
    term.command("bundle", term.folder, "--out", term.root / "b.zip", *["--roster", term.roster] * has_roster)
    zipfile.ZipFile(term.root / "b.zip").extractall(root / "source")
    (root / "results").mkdir()
    (root / "submission_metadata.json").write_text(json.dumps({"users": users}))
    term.hand_in("", term.numbers(student))
    (term.root / "class").rename(root / "submission")
    autograder.run(root)
    results = json.loads((root / "results" / "results.json").read_bytes())
    assert results["score"] == score and bool(results["extra_data"]["needs_a_person"]) == (score < 4)


def test_a_stored_handout_of_version_2_keeps_its_own_numbers(term, monkeypatch):
    term.command("release", term.folder, "--roster", term.roster, "--practice", "--out", term.root / "handouts")
    monkeypatch.chdir(term.root / "handouts" / "s1")
    shutil.copy(Path(__file__).parents[1] / "formats" / "handout-2.json", "_grader/handout.json")
    assert grader.check("q.size", "30720").verdict == "correct"


@pytest.mark.parametrize("roster", ["id\ns1\n002\n", "\ufeffSpring term\r\n\r\nStudent ID\r\nS1\r\n2\r\n"])
def test_a_roster_of_ids_alone_will_do(term, roster):
    term.release()
    for student in ("s1", "002"):
        term.hand_in(student, term.numbers(student))
    term.write("roster.csv", roster)
    assert set(term.grade("--roster", term.roster).values()) == {(4, 0)}
