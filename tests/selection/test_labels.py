import pytest

from grader.extraction.asked import Asked
from grader.extraction.extract import extract
from grader.lexing.answers import lex
from grader.selection.labels import Fit, label_of
from tests.notation import TABLE


def label(written, **asked):
    (statement,) = extract(lex(f"${written} = a$", TABLE.limits), TABLE).statements
    return label_of(statement, Asked(**asked), TABLE)


@pytest.mark.parametrize(
    "written",
    [
        r"\nabla_w L",
        r"\nabla_{\mathbf{w}} L(w)",
        r"\nabla L",
        r"\partial_w L",
        r"\frac{\partial}{\partial w} L(w, b)",
        r"\frac{dL}{dw}",
        "dL/dw",
        r"\frac{\delta L}{\delta w}",
        r"\frac{\partial J}{\partial w}",
    ],
)
def test_a_gradient_is_known_in_any_spelling(written):
    assert label(written, text=r"Give $\partial L / \partial w$.").fit > Fit.UNKNOWN


@pytest.mark.parametrize("written", [r"\nabla_v L", "L(w)", r"\nabla_w^2 L", r"\frac{\partial L}{\partial \hat w}"])
def test_another_derivative_is_something_else(written):
    assert label(written, text=r"Give $\partial L / \partial w$.").fit is Fit.OTHER


@pytest.mark.parametrize(
    ("written", "fit"),
    [
        (r"\mu_0", Fit.EXACT),
        (r"\hat\mu_0", Fit.LOOSE),
        (r"\mu_{0, MLE}", Fit.LOOSE),
        (r"\mu_1", Fit.OTHER),
        (r"2 \mu_0", Fit.OTHER),
        (r"\phi", Fit.OTHER),
        (r"\kappa", Fit.UNKNOWN),
    ],
)
def test_a_name_is_told_from_its_neighbours(written, fit):
    assert label(written, names=[r"\mu_0"], siblings=[Asked(names=[r"\phi"])]).fit is fit


def test_a_label_says_how_it_gives_the_value():
    assert label("H^T", names=["H"]).is_transposed
    assert label("H_{jk}", names=["H"]).indices == "jk"
    assert label(r"\frac{\partial^2 L}{\partial w_j \partial w_k}", text="Give the Hessian of $L$.").indices == "jk"


@pytest.mark.parametrize(
    ("question", "named"),
    [
        ("Give the vector $w$ in terms of $A$.", ["w"]),
        ("For $n = 3$, find the estimate of $p$.", ["p"]),
        ("Give the density of $y$.", []),
        ("Give leaf $j$'s share.", []),
        ("Give the $n$-th term.", []),
    ],
)
def test_what_is_asked_for_is_taken_from_the_question(question, named):
    assert [each.text for each in Asked(text=question).quantities] == named


@pytest.mark.parametrize(
    ("name", "others", "alike"),
    [
        (
            "P(A|B)",
            [r"P(\neg A|B)", r"P(A|\bar B)", "P(A^c|B)", "P(B)", r"P(A \cap B)", r"\log P(A|B)", "P(A|B) P(B)"],
            [r"\Pr[A \mid B]", "P(A=1|B=1)", r"1 - P(\neg A|B)", r"\frac{P(A, B)}{P(B)}"],
        ),
        ("P(y=1|x)", ["P(Y=0|X=x)", "P(y=-1|x)", r"P(y \ne 1|x)"], [r"p(Y=+1|X=x; \theta)", "1 - P(y=0|x)"]),
        ("P(X > 2)", ["P(X < 2)", "P(X = 2)", "P(2 > X)"], ["P(2 < X)", r"P(X \ge 3)", "P(Z > 1.5)"]),
        ("p", ["e^p", r"\sin p", r"\exp(p)"], [r"\hat p", r"\arg\max_p L"]),
        ("f(2)", ["f(-2)", "f(0.2)", "f(2)^2", "f(2) - f(1)"], ["f(x)", "y"]),
        (r"D_{KL}(p \| q)", [r"KL(q \| p)"], [r"KL(p \| q)"]),
        (r"\|w\|", [r"\|w\|^2", r"\frac{2}{\|w\|}"], [r"\|w\|_2"]),
        (r"\det(A)", [r"\operatorname{tr}(A)"], ["|A|"]),
        (r"Q(s, \text{left})", [r"Q(s, \text{right})"], ["Q(s, L)"]),
        (
            r"\partial L/\partial w",
            [r"\nabla_w \log L", r"\nabla_w (-L)", r"\eta \nabla_w L", r"w - \nabla_w L", r"(\nabla_w L)^2"],
            [r"(\nabla_w L)^T", r"\frac1n \sum_i \nabla_w L_i", r"\frac{\partial L}{\partial y} \frac{dy}{dw}"],
        ),
    ],
)
def test_what_is_built_from_a_name_or_has_other_arguments_is_something_else(name, others, alike):
    assert [each for each in [*others, *alike] if label(each, names=[name]).fit is Fit.OTHER] == others
