from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from grader.checks.written import WrittenChecks
from grader.course.drawing import choice_of
from grader.course.filling import filled
from grader.course.loading import load_assignment
from grader.course.parameters import Parameters
from grader.course.settings import AssignmentError, Fields
from grader.limits import Limits

FIELDS = Fields(Path("q.md"), (), {})


def parameters(written, **others):
    return Parameters("q", Fields(Path("q.md"), (), {"parameters": written, **others}), "", Limits())


def test_draws_are_those_that_handouts_already_hold():
    drawn = parameters({"L": "11..999", "p": "0.10..0.90", "A": "matrix 2, 2 of -3..3", "d": "one of 512, 768, 1024"})
    assert drawn.drawn("s1") == {"L": "936", "p": "0.29", "A": "[[0, 3], [0, 1]]", "d": "512"}


@pytest.mark.parametrize(
    ("written", "options"),
    [
        ("-1..1", "-1 0 1"),
        ("0.9 .. 1.1", "0.9 1 1.1"),
        ("80..110 step 10", "80 90 100 110"),
        ("-0.5..0.6 step 0.5", "-0.5 0 0.5"),
        (r"one of 1/2, \pi, [1,2]", r"1/2 \pi [1,2]"),
        (["2", "3"], "2 3"),
        ("vector 2 of 0..1", "[0,0] [0,1] [1,0] [1,1]"),
    ],
)
def test_every_option_is_drawn_about_equally_often(written, options):
    counts = Counter(choice_of(written).drawn(student).replace(" ", "") for student in range(600))
    assert set(counts) == set(options.split()) and max(counts.values()) < 1.5 * min(counts.values())


def test_every_draw_meets_the_conditions():
    drawn = parameters({"A": "matrix 2, 2 of 0..1", "n": "1..4"}, conditions=[r"\det(A) \ne 0", "1 / (n - 2) > 0"])
    for student in range(20):
        values = drawn.given(drawn.drawn(str(student))).for_python
        (a, b), (c, d) = values["A"]
        assert a * d != b * c and values["n"] > 2


@pytest.mark.parametrize(
    ("text", "in_notation", "expected"),
    [
        ("{{ n }}, {{n}} and {{ 2 n }}", False, "12, 12 and 24"),
        (r"{{ n / 7 }} {{ n / 8 }} {{ n / 7 to 2 places }} {{ \sqrt{n} }}", False, "12/7 1.5 1.71 3.4641"),
        (r"{{ \eta to 0 places }} {{ \eta / 1000 to 2 places }} {{ n to 1 place }}", False, "-1 0.00 12.0"),
        (
            r"$x^{{ n }} \frac{{ n }}{{ n }} \frac{{{ n }}}{2} {{x}}^{{2}}$",
            False,
            r"$x^{12} \frac{12}{12} \frac{12}{2} {{x}}^{{2}}$",
        ),
        ("_{{ n }}_ layers", False, "_12_ layers"),
        ("${{ v }}$", False, r"$\begin{pmatrix} 1 \\ 2 \end{pmatrix}$"),
        (r"2 {{ n }} - {{ \eta }} + {{ v }}", True, "2 (12) - (-0.5) + [1, 2]"),
        ("vector {{ n }}", True, "vector 12"),
    ],
)
def test_values_are_filled_in(text, in_notation, expected):
    given = parameters({"n": "1..20", r"\eta": "-1.0..1", "v": "vector 2 of 1..2"}).given(
        {"n": "12", r"\eta": "-0.5", "v": "[1, 2]"}
    )
    assert filled(text, given, FIELDS, in_notation=in_notation) == expected
    assert given.for_python == {"n": 12, "eta": Fraction(-1, 2), "v": [1, 2]}


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("11..999", "11-999", "parameters.L: write it in one of these forms"),
        ("11..999", "999..11", "parameters.L: it must go from the lower"),
        ("one of 512, 768, 1024", "one of wide, narrow", "parameters.d"),
        ("L > heads", "L > 1000", "conditions: none of"),
        ("L > heads", "L > n", "conditions"),
        ("{{ d }}", "{{ width }}", "the statement: in `{{ width }}`"),
        ("{x: real}", "{x: real, d: size}", "`d` is declared as a symbol"),
        ("symbols:", "common: {L: 3}\nsymbols:", "common: it must give each of L, d"),
    ],
)
def test_an_authors_fault_names_its_field(term, old, new, words):
    term.change("assignments/quiz/q.md", old, new)
    with pytest.raises(AssignmentError) as error:
        load_assignment(term.folder)
    assert words in str(error.value)


def test_every_kind_of_key_gets_the_parameters(term):
    term.write(
        "assignments/quiz/q.md",
        r"""---
title: Kinds
parameters: {n: 3..40, s: 2..9, A: 'matrix 2, 2 of 1..9'}
symbols: {x: real, f: = n x^2}
parts:
  time: {kind: number, points: 1, unit: s}
  twice: {kind: number, points: 1, follows: [q.time]}
  trace: {kind: number, points: 1}
  slope: {kind: formula, points: 1, barred: [f, n]}
  where: {kind: relation, points: 1, subject: x}
  root: {kind: witness, points: 1, witness: w, length: 2}
---
q.time q.twice q.trace q.slope q.where q.root
""",
    )
    term.write(
        "reference/quiz/q.yaml",
        r"""
time: {key: n}
trace: {key: tr(A)}
slope: {key: '\frac{d f}{d x}'}
where: {key: x > n}
root: {example: '[{{ n }}, 0]', conditions: [{holds: w_1 + w_2 = n, otherwise: No.}]}
""",
    )
    term.write("reference/quiz/q.py", "def twice(time, n, s):\n    return s * (n if time is None else time)\n")
    term.change("assignments/quiz/assignment.yaml", "show_solutions: true", "")
    assignment = load_assignment(term.folder)
    checks = WrittenChecks(assignment)

    def answers(owner):
        values = assignment.with_variant(assignment.variant_of(owner)).problems[0].given.for_python
        n, matrix = values["n"], values["A"]
        own = [f"{n} s", n * values["s"], matrix[0][0] + matrix[1][1], f"{2 * n} x", f"x > {n}", f"[1, {n - 1}]"]
        return {part.id: str(each) for part, each in zip(assignment.parts, own, strict=True)}

    own = checks.with_variant(assignment.variant_of("s1"))
    assert {own.result(part.id, answers("s1")).verdict for part in assignment.parts} == {"correct"}
    assert {own.result(part.id, answers("s2")).verdict for part in assignment.parts} == {"wrong"}


@pytest.fixture
def validated(term, monkeypatch):
    monkeypatch.setattr("grader.authoring.draws.DRAWS", 24)
    return lambda: " ".join(term.command("validate", term.folder).output.split())


def test_validate_says_how_often_answers_are_shared(validated):
    said = validated()
    assert "no faults found" in said and "q.slope: two students share an answer in about 1 of 3 pairs" in said
    assert "q.size: two students share an answer in no pair" in said and "q.grows" not in said


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("reference/quiz/q.yaml", "key: 2Ld", "key: 2Ld (d - {other}) / (d - {other})", "size.key"),
        ("reference/quiz/q.yaml", "answer: L d", "answer: 2 L {other}", "keys-only: for L ="),
        ("reference/quiz/solutions/q.md", "{{ heads }} x", "{heads} x", "the worked answer is graded wrong"),
        ("assignments/quiz/q.md", "conditions:", "  total: = 2 L d\nconditions:", "the parameter `total`"),
    ],
)
def test_validate_finds_what_goes_wrong_on_some_draws(term, validated, file, old, new, words):
    width = int(load_assignment(term.folder).problems[0].given.values["d"])
    term.change(file, old, new.format(other=512 if width != 512 else 768, heads=width // 64))
    assert words in validated()


def test_a_parameter_is_not_taken_for_a_unit(term):
    problem = "---\ntitle: Q\nparameters: {B: 2..9}\nparts:\n  a: {kind: number, points: 1, unit: B}\n---\nq.a"
    term.write("assignments/quiz/q.md", problem)
    term.write("reference/quiz/q.yaml", "a: {key: 4 B}")
    term.write("reference/quiz/solutions/q.md", "")
    assignment = load_assignment(term.folder)
    right = 4 * assignment.problems[0].given.for_python["B"]
    results = (WrittenChecks(assignment).result("q.a", {"q.a": f"{each} B"}) for each in (right, 4))
    assert [each.verdict for each in results] == ["correct", "wrong"]
