"""What a question's own wording tells about where the answer is."""

import pytest

from tests.one_part import judge


def test_quantities_that_a_question_lists_label_the_entries(tmp_path):
    result = judge(tmp_path, "kind: number", "key: '(1/4, 3/4)'", statement="Give $P(y = 0)$ and $P(y = 1)$.")
    assert (
        result("Of $n = 8$ samples most are ones. So $P(y = 1) = 3/4$. Then $P(y = 0) = 1/4$. We used $k = 2$.").verdict
        == "correct"
    )
    assert result("$P(y = 1) = 1/4$ and $P(y = 0) = 3/4$").verdict != "correct"


def test_a_result_that_is_given_as_a_condition_is_not_called_wrong(tmp_path):
    result = judge(tmp_path, "kind: number, name: [p]", "key: 2/3", statement="Which $p$ is best?")
    page = "The slope vanishes twice. We drop $p = 0$. So $L$ is largest when $p = 2/3$."
    assert result(page).verdict in ("correct", "review")


def test_a_product_inside_a_size_is_no_shape(tmp_path):
    result = judge(tmp_path, "kind: number, dimensions: true", "key: '(5, 5)'")
    assert result(r"The sizes are: $\frac{10 + 2*0}{2} \times \frac{10 + 2*0}{2}$").verdict != "wrong"


def test_the_only_derivative_in_a_question_is_what_it_asks_for_in_any_language(tmp_path):
    result = judge(tmp_path, "kind: formula", "key: x w", statement=r"请写出 $\partial L / \partial v$。")
    page = r"$$\frac{\partial L}{\partial v} = %s$$ $$\frac{\partial L}{\partial w} = %s$$"
    assert result(page % ("x w", "x v")).verdict == "correct"
    assert result(page % ("x v", "x w")).verdict != "correct"


@pytest.mark.parametrize("page", ["If $x$ is 4, the loss is large.", "For $y$: 4", "When $x$ is 4, it is small."])
def test_a_value_that_is_only_supposed_or_given_for_another_symbol_earns_nothing(tmp_path, page):
    assert judge(tmp_path, "kind: number", "key: 4", statement="Find $x$.")(page).verdict != "correct"


@pytest.mark.parametrize("left", ["2p", "-p", "1/p", "p^{-1}", "1 - p", r"\log p", r"\sqrt{p}", "p^2"])
def test_an_equation_that_is_still_to_be_solved_earns_nothing(tmp_path, left):
    result = judge(tmp_path, "kind: number", "key: 4", statement="Find $p$.")
    assert result(f"${left} = 4$").verdict == "review"
    assert result(f"${left} = 9$, so $p = 4$.").verdict == "correct"


@pytest.mark.parametrize(
    ("question", "key", "answer", "expected"),
    [
        ("What percentage is misclassified?", "25", "25%", "review"),
        ("What percentage is misclassified?", "25", "35%", "wrong"),
        ("What is the accuracy?", "87", "87%", "review"),
        ("What is the entropy?", "1", r"-\frac12 \log \frac12 - \frac12 \log \frac12", "review"),
        ("What is the entropy?", "1", r"\ln 2", "wrong"),
        ("By what factor is it multiplied?", "0.25", "It shrinks by a factor of 4", "review"),
        ("What is the maximum of $f$?", "5", "f = 7 at x = 5", "review"),
        ("Where is $f$ largest?", "5", "f = 7 at x = 5", "correct"),
        ("What is the test error?", "0.3", "The training error is 0.3.", "review"),
        ("What is the recall?", "0.3", "precision = 0.3", "review"),
        ("What is the recall?", "0.3", "precision = 0.5, recall = 0.3", "correct"),
        ("By what factor does it grow?", "2", "by a factor of 0", "wrong"),
        ("Give an eigenvector.", "'(0, 1)'", "(0, -3)", "review"),
        ("Give an eigenvector.", "'(0, 1)'", "(3, 0)", "wrong"),
        ("Give an eigenvector.", "'(2, 3)'", r"\frac{1}{\sqrt{13}} (2, 3)", "review"),
        ("Give the output's shape.", "'(8, 8, 3)'", "8 × 8 × 3", "correct"),
        ("Give the output's shape.", "'(8, 8, 3)'", "(3, 8, 8)", "review"),
        ("Give the output's shape.", "'(8, 8, 3)'", "(8, 3, 3)", "wrong"),
        ("What is the angle between them?", "90", r"\pi/2", "review"),
        ("What is the angle between them?", r"\pi/2", "90", "review"),
        ("What is the angle between them?", "90", "45", "wrong"),
        ("How many of the 10 points are misclassified?", "2", "2/10", "review"),
        ("What is the error on the 10 points?", "0.2", "2 errors", "review"),
        ("What is the error on the 10 points?", "0.2", "3 errors", "wrong"),
        ("What is the variance?", "4", r"\sigma = 4", "review"),
        ("What is the variance?", "4", r"\sigma^2 = 4", "correct"),
        ("Give the posterior's parameters.", "'(3, 7)'", "Beta(3, 7)", "correct"),
        ("Give the posterior's parameters.", "'(3, 7)'", "Beta(7, 3)", "review"),
        ("Give the posterior's mean and mode.", "'(3, 7)'", "Beta(3, 7)", "unreadable"),
        ("How many are misclassified?", "2", "2 (20%)", "review"),
        ("What is $P(A|B)$?", "0.3", "P(B|A) = 0.3", "review"),
        ("What is $P(A|B)$?", "0.3", "1 - P(A|B) = 0.3", "review"),
        ("What is $P(A|B)$?", "0.3", "P(D|+) = 0.3", "correct"),
        ("Give the gradient of $L$.", "3", r"$-\nabla L = 3$", "review"),
        ("Give the gradient of $L$.", "3", r"$-\nabla L = -3$", "review"),
    ],
)
def test_another_convention_or_quantity_goes_to_a_person(tmp_path, question, key, answer, expected):
    assert judge(tmp_path, "kind: number", f"key: {key}", statement=question)(answer).verdict == expected


def test_two_named_results_are_no_hedge(tmp_path):
    result = judge(tmp_path, "kind: number", "key: 5", statement="What is the maximum of $f$?")
    assert result("min = 1, max = 5").verdict != "wrong"


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("It converges for $w < 2$.", "correct"),
        ("It diverges for $w < 2$.", "review"),
        ("Unstable for w ≥ 2", "review"),
    ],
)
def test_a_range_for_the_opposite_outcome_goes_to_a_person(tmp_path, answer, expected):
    result = judge(tmp_path, "kind: relation", "key: w < 2", statement="For which $w$ does it converge?")
    assert result(answer).verdict == expected


def test_a_boundary_that_is_given_as_a_bare_formula_goes_to_a_person(tmp_path):
    result = judge(tmp_path, "kind: relation", "key: x + 2 y = 3", statement="Give the decision boundary.")
    assert result("x + 2y - 3").verdict == "unreadable"


def test_an_upside_down_transpose_counts_only_before_a_factor(tmp_path):
    assert judge(tmp_path, "kind: formula", "key: w^T v")(r"w^\perp v").verdict == "correct"
    assert judge(tmp_path, "kind: formula", "key: w^T")(r"w^\perp").verdict == "unreadable"
