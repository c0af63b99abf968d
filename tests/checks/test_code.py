"""The judge of a class's kernels, with made-up findings in place of programs."""

from dataclasses import replace
from pathlib import Path

import pytest

from grader.checks import code
from grader.checks.pinning import pin_of
from grader.course.settings import AssignmentError
from grader.course.tasks import CodeTask, Scale
from grader.kernels import tools
from grader.kernels.findings import Findings
from grader.kernels.roofline import Timing
from grader.limits import Limits
from grader.sandbox.secrets import Secrets

TASK = """
import torch
from grader.kernels.task import Case, KernelTask
cases = [Case("a case", lambda random: [(torch.randn({length}, generator=random),)])]
TASK = KernelTask(lambda x: x, cases, {workloads})
"""
CODE = CodeTask(function="same")


def at(efficiency, **rest):
    timing = Timing("shape", 1e6, 1e9, [1 / efficiency] * 4, [1e-12] * 4, [1e-9] * 4)
    return Findings({"a case": None}, timings=[timing], **rest)


class Course:
    """A program's source is the name of its findings."""

    def __init__(self, folder):
        self.findings = {"tuned": at(0.5), "plain": at(0.1), "student": at(0.255)}
        self.examined = []
        self.plugin = folder / "same.py"
        self.write_task()
        for name, source in (("cpu", "tuned"), ("plain", "plain")):
            (folder / name).mkdir()
            (folder / name / "same.py").write_text(source)

    def write_task(self, length="4", workloads="lambda device, dtype: []"):
        self.plugin.write_text(TASK.format(length=length, workloads=workloads))

    def examine(self, program, *arguments, **options):
        self.examined.append(program.source)
        return self.findings[program.source]

    def judge(self, **options):
        return code.CodeJudge("cpu", Limits(), Secrets(()), unconfined=True, plots=False, **options)

    def check(self, judge=None, task=CODE, pinned=""):
        return (judge or self.judge()).check(task, self.plugin, "student", pinned)


@pytest.fixture
def course(tmp_path, monkeypatch):
    course = Course(tmp_path)
    monkeypatch.setattr(code, "examine", course.examine)
    return course


def test_the_references_are_timed_once_and_set_the_scale(course):
    judge = course.judge()
    assert [course.check(judge)[1].share for _ in range(2)] == pytest.approx([0.5, 0.5])
    assert course.examined == ["student", "tuned", "plain", "student"]


def test_a_later_run_or_another_machine_keeps_the_classs_scale(course):
    pinned = pin_of(course.check()[1])
    course.findings["tuned"] = at(0.6)
    assert course.check(pinned=pinned)[1].share == pytest.approx(0.5) != course.check()[1].share


@pytest.mark.parametrize(
    ("findings", "cause"),
    [
        (Findings(failure="It could not be loaded."), "could not be loaded"),
        (Findings({"timed sizes": "element [0] is off."}), "is off"),
        (Findings(doubt="The time limit ran out."), "time limit"),
        (at(0.2, missing=[tools.COMPILER]), "Install g++"),
    ],
)
@pytest.mark.parametrize("reference", ["tuned", "plain"])
def test_a_reference_that_fails_sets_no_scale_and_is_tried_only_a_few_times(course, reference, findings, cause):
    course.findings[reference] = findings
    judge = course.judge()
    for correct, speed in [course.check(judge) for _ in range(5)]:
        assert (correct.verdict, speed.verdict, pin_of(speed)) == ("correct", "review", "")
        assert cause in speed.alert
    assert course.examined.count(reference) == 3


@pytest.mark.parametrize(("reference", "verdict"), [("tuned", "review"), ("plain", "partial")])
def test_a_noisy_timing_may_set_the_floor_and_not_the_target(course, reference, verdict):
    course.findings[reference] = replace(course.findings[reference], doubt="Too noisy.")
    assert course.check()[1].verdict == verdict


def test_without_a_tuned_reference_a_promised_scale_holds_and_otherwise_a_person_decides(course):
    Path(course.plugin.parent, "cpu", "same.py").unlink()
    promised = CodeTask(function="same", speed={"cpu": Scale(floor=0.055, target=0.455)})
    assert course.check(task=promised)[1].share == pytest.approx(0.5)
    assert "same.py is missing" in course.check()[1].alert


def test_a_self_check_times_no_reference_and_fails_a_file_of_another_form(course):
    assert course.check(course.judge(self_check=True))[1].measurements["efficiency"] == 0.255
    assert course.examined == ["student"]
    course.findings["student"] = Findings({"a case": None}, misfit="It has another name.")
    assert course.check(course.judge(self_check=True))[0].verdict == "wrong"
    correct, speed = course.check()
    assert (correct.verdict, correct.suggested, speed.verdict) == ("review", "correct", "review")


def test_a_file_of_another_form_that_was_timed_leaves_both_parts_to_a_person_with_the_figures(course):
    course.findings["student"] = at(0.5, misfit="It has another name.")
    assert [(each.verdict, each.suggested, each.share) for each in course.check()] == [("review", "correct", 0)] * 2


def test_speed_that_was_never_measured_says_so(course):
    course.findings["student"] = Findings({"a case": "it is off."})
    speed = course.check()[1]
    assert speed.message.startswith("It was not timed") and speed.measurements["efficiency"] is None


def test_the_instructor_is_told_of_a_case_that_tests_something_else_each_time(course):
    course.findings["student"] = Findings({"a case": "it is off."})
    assert not course.check()[0].alert
    course.write_task(length="int(torch.randint(1, 99, (), generator=random))")
    assert "at random: a case" in course.check()[0].alert


def test_a_task_without_workloads_awaits_no_timing_and_cannot_have_points_for_speed(course):
    course.write_task(workloads=None)
    course.findings["student"] = replace(at(1), timings=())
    assert [result.verdict for result in course.check()] == ["correct", "unchecked"]
    with pytest.raises(AssignmentError, match="needs `workloads`"):
        course.judge().validate([course.plugin], timed=[course.plugin])
