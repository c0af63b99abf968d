"""Several keys, points on a mistake, and points for each entry."""

import csv
import json
from pathlib import Path

import pytest
import yaml

import grader
from grader.checks.checker import Attempt, Checker
from grader.checks.previews import Previews, disclosure
from grader.course.loading import load_assignment
from tests import one_part

SCHEMES = yaml.safe_load((Path(__file__).parent / "schemes.yaml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("scheme", SCHEMES.values(), ids=SCHEMES)
def test_each_answer_earns_what_the_scheme_says(scheme, tmp_path):
    judge = one_part.judge(tmp_path, scheme["question"], scheme["secret"])
    results = {answer: judge(answer) for answer in scheme["answers"]}
    found = {
        answer: [each.verdict, round(4 * each.share, 4), *filter(None, [each.mistake])]
        for answer, each in results.items()
    }
    assert found == scheme["answers"]


@pytest.mark.parametrize(
    ("question", "secret", "words"),
    [
        ("kind: formula", "key: x, also_accepted: [y, x +]", "q.yaml: a.also_accepted.1: "),
        ("kind: number", "key: 1, also_accepted: [1/0]", "q.yaml: a.also_accepted.0: "),
        ("kind: number", "key: 1, also_accepted: ['(1, 2)']", "the shape of the key"),
        ("kind: choice, options: {red: [], blue: []}", "key: red, also_accepted: [pink]", "a.also_accepted.0: it must"),
        ("kind: number", "key: 1, mistakes: {m: {answer: 2, feedback: F., points: 4}}", "a.mistakes.m.points: it must"),
        ("kind: number", "key: 1, mistakes: {m: {answer: 2, feedback: F., points: -1}}", "a.mistakes.m.points"),
        ("kind: formula", "key: x, mistakes: {m: {answer: z, feedback: F., points: 1}}", "a.mistakes.m.answer: "),
        ("kind: number, entry_points: equal", "key: 1", "q.md: parts.a.entry_points: it goes with"),
        ("kind: formula, entry_points: equal", "key: w", "q.md: parts.a.entry_points: it goes with"),
        ("kind: number, entry_points: [1, 1, 2]", "key: '(1, 2)'", "it has 3 numbers, and the key has 2 entries"),
        ("kind: formula, entry_points: [1, 1]", "key: '(x, y)'", "they add up to 2, and `points` is 4"),
        ("kind: formula, entry_points: equal, up_to: sign", "key: '(x, y)'", "does not go with `up_to`"),
    ],
)
def test_a_faulty_scheme_stops_at_load_with_its_field(question, secret, words, tmp_path):
    with pytest.raises(grader.AssignmentError) as error:
        one_part.judge(tmp_path, question, secret)
    assert words in str(error.value)


def test_the_self_check_admits_the_shape_of_every_key(tmp_path):
    folder = one_part.write(tmp_path, "kind: formula", "key: 2 w, also_accepted: [2 w^T]")
    previews = Previews(folder, disclosure(Checker(load_assignment(folder))))
    assert {previews.check(Attempt("q.a", (answer,)))[0].verdict for answer in ("v", "v^T")} == {"unchecked"}


def test_entries_and_other_keys_follow_through(tmp_path):
    folder = one_part.write(tmp_path, "kind: number", "key: 1")
    (folder / "q.md").write_text(
        "---\ntitle: Q\nparts:\n  a: {kind: number, points: 1}\n"
        "  b: {kind: number, points: 2, follows: [q.a], entry_points: equal}\n---\nq.a, q.b"
    )
    (tmp_path / "reference/quiz/q.yaml").write_text("a: {key: 1, also_accepted: [5]}")
    (tmp_path / "reference/quiz/q.py").write_text("def b(a):\n    return [2 * (a or 1), 3 * (a or 1)]")
    checker = Checker(load_assignment(folder))
    shares = [checker.check(Attempt("q.b", texts))[0].share for texts in [("(10, 15)", "5"), ("(14, 0)", "7")]]
    assert shares == [1, 0.5]


def test_a_mended_key_costs_nobody_points_and_every_output_shows_the_scheme(command, tmp_path):
    (tmp_path / "class").mkdir()
    for name, answer in {"ann": "(1, 2)", "bob": "(3, 4)", "cat": "(3, 9)", "dan": "(4, 3)"}.items():
        (tmp_path / "class" / f"{name}.json").write_text(json.dumps({"q.a": answer}))

    def scores(question, secret):
        folder = one_part.write(tmp_path / "course", question, secret)
        run = command("grade", folder, tmp_path / "class", "--out", tmp_path / "out")
        assert run.exit_code == 0, run.output
        return [float(row["q.a"]) for row in csv.DictReader((tmp_path / "out/gradebook.csv").read_text().splitlines())]

    def entry(name):
        return json.loads((tmp_path / "out" / name / "results.json").read_text())["tests"][0]

    mended = "key: '(3, 4)', also_accepted: ['(1, 2)']"
    turned = f"{mended}, mistakes: {{turned: {{answer: '(4, 3)', feedback: Turned., points: %s}}}}"
    assert scores("kind: number", "key: '(1, 2)'") == [4, 0, 0, 0]
    assert scores("kind: number", mended) == [4, 4, 0, 0]
    assert scores("kind: number", turned % 1) == [4, 4, 0, 1]
    assert scores("kind: number, entry_points: [3, 1]", turned % 2) == [4, 4, 3, 2]
    assert entry("ann")["extra_data"]["other_key"] == 1
    assert (entry("cat")["score"], entry("cat")["extra_data"]["entry_1"]) == (3, 3)
    assert "Entry 1 is right, for 3 of 4 points." in entry("cat")["output"]
    assert (entry("dan")["score"], entry("dan")["tags"], entry("dan")["extra_data"]["mistake"]) == (
        2,
        ["partial"],
        "turned",
    )
    assert "By another key" in (tmp_path / "out/index.html").read_text("utf-8")
