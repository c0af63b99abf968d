"""The ways in which courses write their tests. Each must fail a wrong program, as well as pass a right one."""

import pytest

from grader.course.settings import AssignmentError

RIGHT, WRONG = "def f(x):\n    return x + x\n", "def f(x):\n    return x + 1\n"
SOLUTION = "def f(x):\n    return 2 * x\n"
STYLES = """
    import importlib, unittest
    import hypothesis, pytest
    import work
    from checks import doubles
    from work import *

    def weight(points):
        return lambda test: vars(test).update(__weight__=points) or test

    def test_a_star():
        assert f(3) == 6

    def test_a_module():
        assert work.f(3) == 6

    def test_by_name():
        assert importlib.import_module("work").f(3) == 6

    def test_a_module_beside_the_tests():
        assert doubles(3)

    def test_a_fixture(six):
        assert six == 6

    def test_a_given_module():
        from training import four_times
        assert four_times(3) == 12

    def test_the_solution_stays_the_solution(reference):
        assert work.f(3) * 2 == reference.through_a_given_module(3)

    @hypothesis.settings(max_examples=5)
    @hypothesis.given(hypothesis.strategies.integers(2, 10**9))
    def test_a_property(x):
        assert work.f(x) == 2 * x

    class TestCase(unittest.TestCase):
        @weight(11)
        def test_a_method(self):
            self.assertEqual(f(3), 6)

        def test_subtests(self):
            for x in (3, 1):
                with self.subTest(x=x):
                    self.assertEqual(f(x), 2 * x)
"""
BESIDE = {
    "reference/lab/tests/checks.py": "from work import f\ndef doubles(x):\n    return f(x) == 2 * x\n",
    "reference/lab/tests/conftest.py": "import pytest, work\n@pytest.fixture\ndef six():\n    return work.f(3)\n",
    "assignments/lab/starter/training.py": "import work\ndef four_times(x):\n    return work.f(work.f(x))\n",
}


def test_every_style_tests_the_students_program_and_never_the_solution(course):
    through = "def through_a_given_module(x):\n    import training\n    return training.four_times(x)\n"
    course.set(STYLES, SOLUTION + through, files=BESIDE)
    assert course.grade(RIGHT).points == 10
    wrong, again = (course.grade(WRONG).result for _ in range(2))
    assert [(each.verdict, each.max_points) for each in wrong.tests] == [
        *[("wrong", 0.5)] * 8,
        ("wrong", 5.5),
        ("wrong", 0.5),
    ]
    assert wrong.message == again.message


def test_a_second_module_is_the_students_and_costs_only_the_tests_that_use_it(course):
    tests = """
        from other import g
        def test_own(student):
            assert student.f(3) == 6
        def test_both(student):
            assert student.f(g()) == 2
    """
    parts = "code: {kind: code, points: 10, file: work.py, defines: f}, "
    parts += "more: {kind: code, points: 1, file: other.py, defines: g}"
    files = {
        "assignments/lab/q.md": f"---\ntitle: Q\nparts: {{{parts}}}\n---\nWrite q.code and q.more.",
        "assignments/lab/starter/other.py": "def g():\n    raise NotImplementedError\n",
        "reference/lab/solutions/other.py": "def g():\n    return 1\n",
    }
    course.set(tests, SOLUTION, files=files)
    assert course.grade({"work.py": RIGHT, "other.py": "def g():\n    return +1\n"}).points == 10
    assert course.grade({"work.py": RIGHT, "other.py": "def g(:\n"}).points == 5


def test_a_given_package_leads_to_the_students_modules_in_it(course):
    files = {
        "assignments/lab/starter/nn/__init__.py": "from . import base, work\n",
        "assignments/lab/starter/nn/base.py": "TWO = 2\n",
    }
    tests = "import nn\ndef test_it(reference):\n    assert nn.work.f(nn.base.TWO) == reference.f(2)\n"
    course.set(tests, "from .base import TWO\ndef f(x):\n    return TWO * x\n", file="nn/work.py", files=files)
    assert [course.grade({"work.py": each}).verdict for each in (RIGHT, WRONG)] == ["correct", "wrong"]


def test_a_call_outside_any_test_stops_at_load(course):
    with pytest.raises(AssignmentError, match="only in a test or a fixture"):
        course.set("from work import f\nSIX = f(3)\ndef test_it():\n    assert SIX == 6\n", SOLUTION)


def test_what_a_shared_fixture_lacks_sends_all_its_tests_to_a_person(course):
    tests = """
        import pytest
        @pytest.fixture(scope="module")
        def six(student):
            return student.f(3)
        @pytest.mark.parametrize("case", [1, 2])
        def test_one(six, case):
            assert six == 6
        def test_other(six):
            assert six == 6
    """
    result = course.set(tests, SOLUTION).grade("def f(x):\n    import absent\n    return absent.twice(x)\n").result
    assert [each.verdict for each in result.tests] == ["review", "review"]
