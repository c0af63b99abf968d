"""LaTeX in the manner of equation editors and converters is read as it prints. The forms are model-written."""

from pathlib import Path

import pytest
import yaml

from tests.one_part import judge

FORMS = yaml.safe_load(Path(__file__).with_name("editors.yaml").read_text("utf-8"))
SYMBOLS = (
    "n: size, d: size, i: dummy 1..n, j: index 1..d, x_i: vector d, y_i: real, w: vector d, A: 'matrix d, d', "
    r"a: positive, b: positive, z: real, \sigma(t): '= 1/(1+e^{-t})', g(t): = t + 1, \lambda: positive, "
    "I: identity d, S: positive definite d"
)


@pytest.mark.parametrize("key", FORMS)
def test_every_form_of_a_key_is_correct(tmp_path, key):
    result = judge(tmp_path, "kind: formula", f"key: '{key}'", symbols=SYMBOLS)
    found = {form: result(f"$${form}$$") for form in FORMS[key]}
    assert found and {form: each.message for form, each in found.items() if each.verdict != "correct"} == {}
