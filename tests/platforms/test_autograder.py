"""The bundle's own `run_autograder`, in Gradescope's layout, with this Python in place of its environment."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import jsonschema
import pytest

SCHEMA = json.loads((Path(__file__).parents[1] / "reports" / "results.schema.json").read_text())
SHEET = "### Answer loss.value\n0.25\n### Answer loss.slope\n2(x\n### Answer walk.step\n{}\n### Answer walk.why\nSo."


@pytest.fixture
def gradescope(command, course_folder, tmp_path):
    def run(sheet, settings="", metadata=None, minutes=10, damage=lambda root: None):
        quiz, root = course_folder / "assignments" / "quiz", tmp_path / "autograder"
        with (quiz / "assignment.yaml").open("a") as file:
            file.write(settings)
        shutil.rmtree(root, ignore_errors=True)
        run.said = command("bundle", quiz, "--out", tmp_path / "quiz.zip", "--minutes", minutes).output
        with zipfile.ZipFile(tmp_path / "quiz.zip") as bundle:
            bundle.extractall(root / "source")
            assert all(bundle.getinfo(name).external_attr >> 16 & 0o111 for name in ("setup.sh", "run_autograder"))
        shutil.copy(root / "source" / "run_autograder", root)
        (root / "venv").symlink_to(sys.prefix)
        (root / "submission").mkdir()
        (root / "submission" / "answers.md").write_text(sheet)
        (root / "submission_metadata.json").write_text(json.dumps(metadata))
        damage(root)
        run.printed = subprocess.run(
            ["bash", root / "run_autograder"], check=True, capture_output=True, text=True
        ).stdout
        results = json.loads((root / "results" / "results.json").read_bytes())
        jsonschema.validate(results, SCHEMA)
        return results

    return run


def seen_at_once(results):
    return [results["output"], *(test for test in results["tests"] if test["visibility"] == "visible")]


def test_a_student_sees_readings_at_once_and_nothing_that_tells_right_from_wrong(gradescope):
    right, wrong = (gradescope(SHEET.format(option)) for option in ("downhill", "uphill"))
    assert (right["score"], wrong["score"]) == (2, 1)
    assert [each.replace("downhill", "uphill") for each in seen_at_once(right)] == seen_at_once(wrong)
    assert "Read as: uphill" in wrong["output"] and "loss.slope: unreadable" in wrong["output"]


def test_text_parts_are_left_to_manual_questions_and_the_instructor_is_told(gradescope):
    results = gradescope(SHEET.format("b"), "visibility: visible\n")
    assert sum(test["max_score"] for test in results["tests"]) == 10 and "2 of 10 points" in results["output"]
    assert "Autograder points: 10" in gradescope.said and "walk.why: 2 points" in gradescope.said
    assert "loss.slope: unreadable" in gradescope.printed and "walk.why: review" in gradescope.printed
    assert results["stdout_visibility"] == "hidden"


@pytest.mark.parametrize(
    ("handed_in", "users", "score"),
    [
        ("2026-03-01T12:04:00.000000-08:00", [], 2),
        ("2026-03-02T21:00:00.000000+00:00", [], 1.6),
        ("2026-04-01T12:00:00.000000-08:00", [], 1),
        ("2026-03-03T12:00:00.000000-08:00", [{"assignment": {"due_date": "2026-03-04T12:00:00-08:00"}}], 2),
    ],
    ids=["within grace", "into a second day", "capped", "extension"],
)
@pytest.mark.slow
def test_lateness_costs_what_the_assignment_says(gradescope, handed_in, users, score):
    metadata = {"created_at": handed_in, "assignment": {"due_date": "2026-03-01T12:00:00.000000-08:00"}, "users": users}
    late = "late: {percent_a_day: 10, most_percent: 50, grace_minutes: 5}\n"
    assert gradescope(SHEET.format("b"), late, metadata)["score"] == score


def test_a_late_submission_says_what_to_take_off_the_manual_questions(gradescope):
    metadata = {"created_at": "2026-03-03T11:00:00-08:00", "assignment": {"due_date": "2026-03-01T12:00:00-08:00"}}
    results = gradescope(SHEET.format("b"), "late: {percent_a_day: 10}\n", metadata)
    assert "walk.why: at most 1.6 of 2" in results["output"] and "walk.why: at most 1.6 of 2" in gradescope.printed
    assert "The late penalty cannot reach those questions" in gradescope.said


@pytest.mark.slow
def test_the_assignments_own_deadline_counts_with_gradescopes_extension(gradescope):
    usual = {"due_date": "2026-03-09T12:00:00-07:00"}
    metadata = {"created_at": "2026-03-03T11:00:00-08:00", "assignment": usual, "users": [{"assignment": usual}]}
    results = gradescope(SHEET.format("b"), "due: 2026-03-01 12:00 Pacific\nlate: {percent_a_day: 10}\n", metadata)
    assert (results["score"], results["extra_data"]["raw_score"]) == (1.6, 2) and "23 hours late" in results["output"]
    assert "but assignment.yaml's counts" in gradescope.printed and "extended_to" not in results["extra_data"]
    metadata["users"].append({"assignment": {"due_date": "2026-03-02T12:00:00-08:00"}})
    results = gradescope(SHEET.format("b"), "", metadata)
    assert (results["score"], results["extra_data"]["extended_to"]) == (1.8, "2026-03-02T12:00:00-08:00")


def test_a_student_is_told_at_once_that_answers_in_a_pdf_await_a_person(gradescope):
    def scan(root):
        (root / "submission" / "scan.pdf").write_bytes(b"%PDF-1.7")

    results = gradescope("### Answer loss.value\n0.25", damage=scan)
    assert "For review: loss.slope, " in results["output"] and "scan.pdf" in results["output"]
    assert "Missing" not in results["output"] and "loss.slope: review" in gradescope.printed


def test_a_result_is_written_when_python_does_not_even_start(gradescope):
    results = gradescope(SHEET, damage=lambda root: (root / "venv").unlink())
    assert results["score"] == 0 and {test["extra_data"]["verdict"] for test in results["tests"]} == {"error"}


@pytest.mark.slow
def test_a_run_that_overruns_is_stopped_in_time_and_keeps_what_it_had(gradescope):
    def hang(root):
        script = root / "run_autograder"
        script.write_text(script.read_text().replace("KILL 570 ", "KILL 12 "))
        plugin = "import time\nvalue = lambda: 0.25\nslope = lambda value: time.sleep(600 * bool(value)) or 'x'"
        (root / "source/course/reference/quiz/loss.py").write_text(plugin)
        (root / "source/course/reference/quiz/loss.yaml").write_text("minimum: {key: w = 1}\nsteps: {milestones: [w]}")
        problem = root / "source/course/assignments/quiz/loss.md"
        problem.write_text(
            problem.read_text().replace("formula, points: 2", "formula, points: 2, follows: [loss.value]")
        )

    results = gradescope(SHEET.replace("2(x", "y"), damage=hang)
    assert [test["extra_data"]["verdict"] for test in results["tests"][:2]] == ["correct", "error"]


def test_a_bundle_with_code_needs_a_device(command, tmp_path):
    assert "--device cpu" in command("bundle", "kernels", "--out", tmp_path / "k.zip").output
    assert "Container" in command("bundle", "kernels", "--out", tmp_path / "k.zip", "--device", "cpu").output


@pytest.mark.slow
def test_a_triton_kernel_earns_its_points_and_may_import_what_is_installed_beside_the_engine(command, tmp_path):
    pytest.importorskip("triton")
    command("bundle", "kernels", "--device", "cpu", "--out", tmp_path / "bundle.zip")
    shutil.unpack_archive(tmp_path / "bundle.zip", tmp_path / "source")
    (wheel,) = (tmp_path / "source").glob("*.whl")
    shutil.unpack_archive(wheel, tmp_path / "site-packages", "zip")
    (tmp_path / "site-packages" / "neighbour.py").touch()
    (tmp_path / "venv").symlink_to(sys.prefix)
    (tmp_path / "submission").mkdir()
    kernel = (Path(__file__).parents[2] / "reference" / "kernels" / "cuda" / "rmsnorm.py").read_text()
    (tmp_path / "submission" / "rmsnorm.py").write_text(f"import neighbour\n{kernel}")
    (tmp_path / "submission_metadata.json").write_text("{}")
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site-packages")}
    subprocess.run(["bash", tmp_path / "source" / "run_autograder"], env=environment, check=True)
    right, fast, *_ = json.loads((tmp_path / "results" / "results.json").read_bytes())["tests"]
    assert (right["score"], fast["tags"]) == (30, ["review"]), right["output"]
