import re
from pathlib import Path

import pytest

from grader.reports import mathml, typesetting
from grader.reports.mathml import for_browsers

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("assignments/*/*.md"), *ROOT.glob("reference/*/solutions/*.md")])
UNUSUAL = ["", "x^10", "x_1_2", "{x", "x}", r"\left(x}", r"{x\right)", r"\frac{1}", r"\sqrt[3]{x}", "f'", r"\thetax"]
UNUSUAL += ["{" * 30 + "x" + "}" * 30, r"a < b \text{<b>}", "a & b", r"\begin{matrix} a \end{cases}", "x^.5", "x^1.5"]


def test_a_formula_comes_out_as_the_converter_alone_would_make_it(monkeypatch):
    formulas = {
        each for file in PAGES for each in re.findall(r"\$([^$]+)\$", file.read_text("utf-8").replace("$$", "$"))
    }
    assert len(formulas) > 400
    symbols = [*typesetting._LETTERS, *typesetting._SIGNS, *typesetting._FUNCTIONS, *typesetting._BRACKETS]
    styled = [f"{style}{{{letter}}}" for style in typesetting._STYLES for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
    ours = {each: for_browsers(each) for each in [*formulas, *UNUSUAL, *(f"a {each} b" for each in symbols + styled)]}
    monkeypatch.setattr(mathml, "typeset", typesetting.converted)
    assert [each for each, made in ours.items() if made != for_browsers(each)] == []


@pytest.mark.parametrize("latex", [r"\left(\frac12 \hat y\right)_2^i", r"\begin{pmatrix} 1 & \theta \end{pmatrix}"])
def test_a_formula_of_common_symbols_does_not_reach_the_converter(latex, monkeypatch):
    monkeypatch.setattr(typesetting, "converted", None)
    assert for_browsers(latex).startswith("<math>")
