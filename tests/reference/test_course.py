"""The written assignments as a whole: their parts, solutions, mistakes, statements and figures."""

import re
import runpy
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

from grader.authoring.solutions import worked_solutions
from grader.checks.checker import Checker
from grader.course.loading import load_assignment

HERE = Path(__file__).parent
PARTS = yaml.safe_load((HERE / "parts.yaml").read_text(encoding="utf-8"))
MISTAKES = [
    pytest.param(f"{file.stem}.{part}", name, id=f"{file.stem}.{part}-{name}")
    for assignment in PARTS
    for file in sorted((HERE.parents[1] / "reference" / assignment).glob("*.yaml"))
    for part, secret in yaml.load(file.read_text(encoding="utf-8"), yaml.BaseLoader).items()
    for name in secret.get("mistakes", ())
]

# The statements have to give the width, a coalition's value, the key-value heads and a random pull's reward.
KEYS_THAT_ARE_GIVENS = {"a03.variance", "p06.phi1", "p21.gqa_factor", "p25.greedy"}
# These keys are the question itself, which earns nothing as an answer.
KEYS_THAT_STATE_THE_TASK = {"bayes.rule", "family.hessian", "mle.late"}

# Students bring these from the course's notes, so each must get feedback of its own.
CIRCULATING = [
    ("p06.phi2", "4583.33", "circulating-value"),
    ("p06.phi3", "416.67", "circulating-value"),
    ("p15.credit", "0.230", "split-information"),
    ("p19.prenorm", "Sublayer(x_l) + x_l", "norm-unstated"),
    ("p19.prenorm", "LayerNorm(Sublayer(x_l) + x_l)", "norm-after-the-sum"),
    ("p20.g3", "G(X_i W_Q) W_K^T X_j^T / sqrt(d_k)", "gate-on-the-query"),
    ("a01.output", r"\frac{\sum_j e^{q_i k_j^T / \sqrt d} v_j}{\sum_j e^{q_i k_j^T / \sqrt d}}", "no-mask"),
    ("a03.formula", "softmax(Q K^T) V / sqrt(d_k)", "scale-outside"),
    ("a03.formula", r"softmax(\frac{Q K^\top}{\sqrt{d_k}})", "values-left-out"),
    ("a03.formula", r"softmax(\frac{Q K^\top}{d_k}) V", "variance-for-deviation"),
    ("a04.cosine", r"q \cdot k", "bare-dot-product"),
]


def gives_away(course, part, text):
    """Whether a text holds the key as it is written, or any formula or number that would earn the points."""
    text = re.sub(r"\*\*.*?\*\* \(.*?\)|\]\(.*?\)", "", text)
    if course.parts[part].kind == "number":
        quoted = re.findall(r"(?<![\w.])\d+(?:\.\d+)?", text)
    else:
        quoted = re.findall(r"\$\$?([^$]+)\$", text)
    key, squeezed = (re.sub(r"[\s{}\\]", "", each) for each in (course.key_text(part) or "\0", text))
    return key in squeezed or any(course.result(part, each).verdict == "correct" for each in set(quoted))


@pytest.mark.parametrize("name", PARTS)
def test_parts_keep_the_ids_kinds_and_points_that_submissions_rely_on(course, name):
    found = [(part.id, [part.kind, part.points]) for part in course.assignments[name].parts]
    assert found == list(PARTS[name].items())


def test_every_key_is_derived_by_some_test(course):
    """A derivation has no key. Its worked solution tests its start, its definitions and a milestone."""
    derived = {
        part
        for file in HERE.glob("test_*_keys.py")
        for test in runpy.run_path(str(file)).values()
        for mark in getattr(test, "__dict__", {}).get("pytestmark", ())
        if mark.name == "derives"
        for part in mark.args
    }
    assert derived == {name for name, part in course.parts.items() if part.kind not in ("text", "derivation")}


@pytest.mark.parametrize(
    ("name", "score", "in_review", "out_of"),
    [("ml-exam", 96, 4 + 10, 100), ("attention", 26, 4, 30), ("problem-set", 50, 0, 50)],
)
def test_the_worked_solutions_earn_every_automatic_point(course, name, score, in_review, out_of):
    checker = Checker(load_assignment(course.root / "assignments" / name))
    report = worked_solutions(checker).report(checker.check)
    assert {part.id: part.verdict for part in report.parts} == {
        part: "review" if kind == "text" else "correct" for part, (kind, _) in PARTS[name].items()
    }
    assert (report.score, report.awaiting_review, report.max_score) == (score, in_review, out_of)
    assert not report.warnings
    unmet = [item for part in report.parts for item in part.result.rubric if not item.sentences]
    # No cue can tell whether the essay's pairs fit.
    assert len(unmet) == (name == "ml-exam"), unmet


@pytest.mark.parametrize(("part", "name"), MISTAKES)
def test_a_named_mistake_gets_its_own_feedback_which_keeps_the_key_secret(course, part, name):
    mistake = course.parts[part].secret.values["mistakes"][name]
    result = course.result(part, mistake["answer"])
    assert (result.verdict, result.mistake) == ("partial" if "points" in mistake else "wrong", name)
    assert mistake["feedback"] in result.message
    assert not gives_away(course, part, result.message)


@pytest.mark.parametrize(("part", "answer", "name"), CIRCULATING)
def test_a_circulating_mistake_is_known_in_another_spelling(course, part, answer, name):
    assert course.result(part, answer).mistake == name


def test_a_statement_shows_a_key_only_where_that_is_also_a_given(course):
    shown = {
        part.id
        for problem in course.problems.values()
        for part in problem.parts
        if part.kind not in ("text", "derivation", "choice") and gives_away(course, part.id, problem.statement)
    }
    assert shown == KEYS_THAT_ARE_GIVENS | KEYS_THAT_STATE_THE_TASK


def test_a_statement_prints_the_points_that_each_part_is_worth(course):
    for problem in course.problems.values():
        printed = re.findall(r"\*\*(\S+)\*\* \(([\d.]+) (bonus )?points?\)", problem.statement)
        assert [(name, float(points), bool(bonus)) for name, points, bonus in printed] == [
            (part.id, part.points, part.bonus) for part in problem.parts
        ]


@pytest.mark.slow
def test_the_script_draws_just_the_figures_that_are_linked_and_they_are_up_to_date(course, tmp_path):
    def labels(file):
        texts = ElementTree.parse(file).iter("{http://www.w3.org/2000/svg}text")
        return ["".join(map(str.strip, text.itertext())) for text in texts]

    linked = {
        assignment.folder / link
        for assignment in course.assignments.values()
        for problem in assignment.problems
        for link in re.findall(r"!\[.*?\]\((.*?)\)", problem.statement)
    }
    shutil.copytree(course.root / "reference", tmp_path / "reference")
    runpy.run_path(str(tmp_path / "reference/figures.py"), run_name="__main__")
    drawn = {course.root / file.relative_to(tmp_path): labels(file) for file in tmp_path.rglob("*.svg")}
    assert drawn == {file: labels(file) for file in linked}
