import re

import pytest

from grader.reports.mathml import for_browsers

THIN = '<mspace width=".167em"/>'


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\cos a", f"<mi>cos</mi>{THIN}<mi>a</mi>"),
        (r"2\log_2 x", f"<mn>2</mn>{THIN}<msub><mi>log</mi><mn>2</mn></msub>{THIN}<mi>x</mi>"),
        (r"\operatorname{tr}(A)", '<mi>tr</mi><mo stretchy="false">(</mo>'),
        (r"\arg\max_a", f"<mi>arg</mi>{THIN}<msub><mi>max</mi>"),
        (r"\mathbf{1} \boldsymbol{\mu}", "<mi>𝟏</mi><mi>𝝁</mi>"),
        (r"y \sim p", "<mo>∼</mo>"),
        ("(-1)", '<mo form="prefix">−</mo>'),
        (r"\begin{bmatrix} a \\ b \end{bmatrix}^T", "</mtable><mo>]</mo></mrow><mi>T</mi></msup>"),
        ("a < b", "<mo>&lt;</mo>"),
    ],
)
def test_a_formula_is_set_as_tex_would_set_it(latex, expected):
    assert expected in for_browsers(latex)


def test_a_long_formula_is_cut_before_signs_outside_its_brackets_and_loses_nothing():
    latex = "y = " + " + ".join(["a (b + c)"] * 6)
    pieces = [re.sub("<.*?>", "", piece) for piece in for_browsers(latex).split("<wbr>")]
    assert len(pieces) > 2 and "".join(pieces) == latex.replace(" ", "")
    assert all(piece.startswith("+a") for piece in pieces[1:])


@pytest.mark.parametrize("latex", [r"\frac", "x^1^2"])
def test_what_is_no_mathml_is_refused(latex):
    assert for_browsers(latex) is None
