import re
from dataclasses import replace

import pytest

from grader.checks.written import WrittenChecks
from grader.course.loading import load_assignment

SLOPE = r"\sum_i (h_\theta(x^{(i)}) - y^{(i)})"
CHAIN = (
    r"\nabla_\theta J = \sum_i \nabla_\theta \frac12 (h_\theta(x^{(i)}) - y^{(i)})^2"
    rf" = {SLOPE} \nabla_\theta h_\theta(x^{{(i)}}) = 2 {SLOPE} x^{{(i)}}"
)


@pytest.mark.parametrize(
    ("part", "answer", "words"),
    [
        ("p05.eta", r"-\log \lambda", "opposite sign"),
        ("p05.eta", r"3 \log \lambda", "constant factor"),
        ("p05.eta", r"1 + \log \lambda", "constant term"),
        ("p14.clipped", r"\min(H, u)", r"does not depend on \$L\$|right for some values"),
        ("p09.theta", r"\mu_1 - \mu_0", r"does not depend on \$\\Sigma\$"),
        ("p09.theta", r"(\mu_1 - \mu_0)^T \Sigma^{-1}", "a row of length d.*transposed"),
        ("p19.post_jacobian", "(I + F^T) N^T", "It is transposed"),
        ("p01.steps", CHAIN, r"Link 3.*first that is broken. At \$n = 2.*x\^\{\(1\)\} = "),
        ("p13.objective", r"\|w\|^2 / 2 + C \sum_i \zeta_i", r"zeta_i\n +\^\n.*Did you mean `\\xi`"),
        ("p13.objective", "1/w", "Did you mean its norm"),
        ("p03.density", r"e^{-y^2/2\sigma^2}", "can be read as .* or as "),
        ("p08.loglik", r"\sum_i y_i \log\phi + (1 - y_i) \log(1 - \phi)", "outside its sum"),
    ],
)
def test_feedback_names_the_fault(judge, part, answer, words):
    result = judge({"part": part, "answer": answer})
    assert result.share == 0
    assert re.search(words, result.message), result.message


def test_a_named_mistake_gets_its_own_feedback(judge):
    assert judge({"part": "p06.phi2", "answer": "4583.33"}).mistake
    assert not judge({"part": "p06.phi2", "answer": "4000"}).mistake


def test_an_assignment_can_turn_diagnoses_off():
    checks = WrittenChecks(replace(load_assignment("ml-exam"), diagnoses=False))
    result = checks.result("p05.eta", {"p05.eta": r"-\log \lambda"})
    assert result.verdict == "wrong" and "sign" not in result.message


@pytest.mark.parametrize(("part", "answer"), [("p05.a", r"\eta^2"), ("p06.phi2", "1"), ("p15.best", "age")])
def test_only_the_instructor_sees_the_key_or_its_value(judge, part, answer):
    result = judge({"part": part, "answer": answer})
    key, _, value = result.instructor_note.removeprefix("Key: ").partition("\n")
    assert key and key not in result.message
    assert not value or value.split()[-1] not in result.message


def test_a_right_answer_says_whether_it_was_proved_or_tested(judge):
    case = {"part": "p09.theta", "answer": r"\Sigma^{-1}\mu_1 - \Sigma^{-1}\mu_0"}
    proving = WrittenChecks(replace(load_assignment("ml-exam"), proofs=True))
    assert "proved for d = 2" in proving.result(case["part"], {case["part"]: case["answer"]}).message
    assert "tested at" in judge(case).message
    assert "tested at" in judge({"key": "(x - a)^{5000}", "answer": "(a - x)^{5000}"}).message
