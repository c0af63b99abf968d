"""The forms in which students hand in modules."""

import json

import pytest

TESTS = "def test_double(student):\n    assert student.f(4) == 8\n"
RIGHT = "def f(x):\n    return 2 * x\n"
STARTER = "def f(x):\n    # Your code here.\n    return x\n\ndef g():\n    raise NotImplementedError\n"
GIVEN = {"assignments/lab/starter/work.py": STARTER, "assignments/lab/starter/given.py": "TWO = 2\n"}
USES = "def f(x):\n    return TWO * x\n"


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": each} for each in cells]})


RIGHT_FORMS = {
    "in a folder": {"my hw.v2/work.py": RIGHT},
    "a numbered copy": {"Work (1).py": RIGHT},
    "under another name": {"homework_1.py": RIGHT},
    "with a given module that is not handed in": {"work.py": f"from given import TWO\n{USES}"},
    "with a module of their own": {"work.py": f"from mine import TWO\n{USES}", "mine.py": "TWO = 2"},
    "as Canvas numbers a resubmission": {"work-1.py": f"from mine import TWO\n{USES}", "mine-1.py": "TWO = 2"},
    "with a relative import": {"work.py": f"from .mine import TWO\n{USES}", "mine.py": "TWO = 2"},
    "in a package of their own": {
        "hw/ml/__init__.py": "",
        "hw/ml/work.py": f"from ml.parts.mine import TWO\n{USES}",
        "hw/ml/parts/mine.py": "from ..base import ONE\nTWO = 2 * ONE",
        "hw/ml/base.py": "ONE = 1",
    },
    "imported from another file": {"work.py": "from mine import f\n", "mine.py": RIGHT},
    "with a star": {"work.py": "from mine import *\n", "mine.py": RIGHT},
    "beside scratch work that fails": {"work.py": f"import os, seaborn_absent\n{RIGHT}\nprint(f(open('x').read()))\n"},
    "beside scratch work in a module of their own": {
        "work.py": f"from mine import TWO\n{USES}",
        "mine.py": "TWO = 2\nprint(TWO / 0)",
    },
    "annotated with a package that is missing": {
        "work.py": "from absent import (\n    Float,\n    Int,\n)\n"
        "def f(x: Float[int, 'n'] | Int) -> Float:\n    return 2 * x\n"
    },
    "with a magic": {"work.py": f"!pip install numpy\n{RIGHT}"},
    "in a notebook": {"work.py": STARTER, "a.ipynb": notebook("TWO = 2\nimport absent", "def f(x): 1", USES, "1/0")},
    "written by a notebook": {
        "work.py": STARTER,
        "a.ipynb": notebook("%%writefile mine.py\nTWO = 2", f"%%writefile work.py\nfrom mine import TWO\n{USES}"),
    },
    "tried out in a notebook": {"work.py": RIGHT, "a.ipynb": notebook("from work import f", "f(1)")},
    "beside the notebook's starter": {"work.py": RIGHT, "a.ipynb": notebook(f"%%writefile work.py\n{STARTER}")},
}


def test_right_code_earns_its_points_in_every_form(course):
    course.set(TESTS, RIGHT, files=GIVEN)
    parts = {form: course.grade(files) for form, files in RIGHT_FORMS.items()}
    assert {form: part.result.message for form, part in parts.items() if part.verdict != "correct"} == {}


@pytest.mark.parametrize("path", ["nn/work.py", "hw1/nn/work.py", "work.py"])
def test_a_packages_module_is_put_back_among_the_given_ones(course, path):
    source = f"from .given import TWO\nimport nn.given\n{USES}"
    given = {"assignments/lab/starter/nn/given.py": "TWO = 2\n", "assignments/lab/starter/nn/__init__.py": ""}
    course.set(TESTS, source, file="nn/work.py", files=given)
    assert course.grade({path: source}).verdict == "correct"


@pytest.mark.parametrize(
    ("files", "verdict", "words"),
    [
        ({"work.py": STARTER}, "missing", "No answer"),
        ({"work.py": STARTER.replace("raise NotImplementedError", "return 1")}, "missing", "No answer"),
        ({"work.py": "def F(x):\n    return 2 * x\n"}, "unreadable", "It has `F`"),
        ({"work.py": f"{RIGHT}\ndef g(:\n"}, "unreadable", "line 4"),
        ({"a.ipynb": notebook(RIGHT, "def f(x):\nreturn 2 * x")}, "unreadable", "cell 2"),
        ({"work.py": RIGHT, "old/work.py": "def f(x):\n    return 3 * x\n"}, "unreadable", "different answers"),
        ({"work.pdf": "%PDF-1.4"}, "review", "work.pdf"),
    ],
)
def test_what_cannot_be_run_says_why(course, files, verdict, words):
    part = course.set(TESTS, RIGHT, files=GIVEN).grade(files)
    assert part.verdict == verdict and words in part.result.message


def test_a_line_keeps_its_number_when_scratch_work_is_left_out(course):
    source = "import os, sys\n\n1 / 0\n\ndef f(x):\n    return os.sep + x\n"
    assert "work.py, line 6" in course.set(TESTS, RIGHT).grade(source).result.message


def test_a_missing_package_that_nothing_uses_is_no_cause_for_doubt(course):
    source = "from absent import (\n    a,\n    b,\n)\nimport os, gone as c\ndef f(x):\n    return os.sep + x\n"
    result = course.set(TESTS, RIGHT).grade(source).result
    assert result.verdict == "wrong" and "work.py, line 7" in result.message


def test_a_notebook_keeps_the_other_definitions_that_the_tests_use(course):
    inverse = "def g(x):\n    return x / 2\n"
    course.set("def test_undone(student):\n    assert student.g(student.f(4)) == 4\n", RIGHT + inverse)
    assert course.grade({"a.ipynb": notebook(inverse, RIGHT, "1 / 0")}).verdict == "correct"
