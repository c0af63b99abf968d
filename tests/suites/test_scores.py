import pytest

import grader
from grader.authoring.validation import faults
from grader.course.settings import AssignmentError

DOUBLE = "def f(x):\n    return 2 * x\n"
TESTS = '''
    import pytest

    @pytest.mark.points(3)
    @pytest.mark.parametrize("x", [1, 2, -3])
    def test_small(student, x):
        """Small numbers."""
        assert student.f(x) == 2 * x

    def test_of_zero(student):
        assert student.f(0) == 0
'''
RANDOM = "def test_random(student, rng):\n    x = int(rng.integers(10**9))\n    assert student.f(x) == 2 * x\n"
PUBLIC = {"assignments/lab/public/test_q.py": "def test_five(student):\n    assert student.f(5) == 10\n"}


def test_tests_share_the_points_by_weight_and_cases_share_their_tests(course):
    part = course.set(TESTS, DOUBLE).grade("def f(x):\n    return 2 * abs(x)\n")
    assert (part.verdict, part.points) == ("partial", 7.5)
    assert [(each.name, each.points, each.max_points) for each in part.result.tests] == [
        ("Small numbers", 5, 7.5),
        ("of zero", 2.5, 2.5),
    ]
    assert "[-3] assert 6 == " in part.result.message and "where" not in part.result.message


def test_public_tests_count_too_and_a_part_may_name_its_own(course):
    course.set(TESTS, DOUBLE, files=PUBLIC, fields="tests: ['test_q.py::test_five', 'test_q.py::test_of_zero']")
    assert course.grade("def f(x):\n    return x\n").points == 5


def test_the_same_file_meets_the_same_values_and_another_file_meets_others(course):
    course.set(RANDOM, DOUBLE)
    first, again, other = (course.grade(f"def f(x):\n    return x  # {note}\n").result.message for note in "aab")
    assert first == again != other


def test_an_exception_comes_with_the_students_line(course):
    part = course.set(TESTS, DOUBLE).grade("def f(x):\n    print('at', x)\n    return 2 * x * x // x\n")
    assert part.points == 7.5
    assert "work.py, line 3, `return 2 * x * x // x`: ZeroDivisionError" in part.result.message
    assert "at 0" in part.result.message


def test_a_call_that_does_not_fit_shows_the_signature(course):
    assert "Yours takes (x, y)." in course.set(TESTS, DOUBLE).grade("def f(x, y):\n    return 2 * x\n").result.message


def test_a_result_that_the_test_cannot_use_is_described(course):
    course.set("def test_pair(student):\n    low, high = student.f()\n", "def f():\n    return 1, 2\n")
    result = course.grade("def f():\n    x = 1\n").result
    assert result.verdict == "wrong" and "returned None" in result.message


@pytest.mark.parametrize("end", ["os._exit(3)", "os.abort()", "exit()", "while True: pass"])
def test_a_crash_or_a_loop_costs_its_own_test_alone(course, end):
    course.set(TESTS, DOUBLE, fields="seconds: 1")
    result = course.grade(f"import os\ndef f(x):\n    if x == 2:\n        {end}\n    return 2 * x\n").result
    # On a busy machine a loop gets too little of the processor for its time to count against it.
    assert [each.points for each in result.tests] == [5, 2.5]
    assert result.verdict == "partial" or (end.startswith("while") and "processor time" in result.alert)


@pytest.mark.parametrize(
    ("line", "lacking"),
    [
        ("import not_installed_here", "`not_installed_here`"),
        ("from numpy import gone_in_this_release", "a release of `numpy`"),
        ("import numpy; numpy.gone_in_this_release", "a release of `numpy`"),
        ("import numpy; numpy.float", "a release of `numpy`"),
        ("raise RuntimeError('PyTorch is not linked with support for mps devices')", "`mps`"),
        ("open('my_table.json')", "a file"),
        ("import time; time.sleep(60)", "processor time"),
    ],
)
def test_what_the_machine_may_lack_goes_to_a_person(course, line, lacking):
    result = course.set(RANDOM, DOUBLE, fields="seconds: 1").grade(f"def f(x):\n    {line}\n    return 2 * x\n").result
    assert result.verdict == "review" and lacking in result.alert


def test_a_package_that_is_missing_at_import_goes_to_a_person(course):
    result = course.set(RANDOM, DOUBLE).grade("from absent import twice\ndef f(x):\n    return twice(x)\n").result
    assert result.verdict == "review" and "`absent`" in result.alert


def test_a_test_that_the_solution_fails_counts_against_nobody(course):
    course.set(f"{TESTS}\n    def test_slip(student):\n        assert student.f(1) == 3\n", DOUBLE)
    result = course.grade("def f(x):\n    return x + x\n").result
    assert result.verdict == "review" and "test_slip" in result.instructor_note and "validate" in result.alert
    assert "your solution does not pass" in "".join(faults(course.checker))


def test_validate_finds_tests_that_the_starter_passes(course):
    course.set(RANDOM, DOUBLE, files={"assignments/lab/starter/work.py": DOUBLE})
    assert "the starter passes" in "".join(faults(course.checker))


def test_validate_finds_tests_that_never_use_the_program(course):
    course.set("def test_slip(reference):\n    assert reference.f(1) == 2\n", DOUBLE)
    assert "an empty file passes" in "".join(faults(course.checker))


@pytest.mark.parametrize(
    ("tests", "fields", "cause"),
    [
        ("def test_x(student):\n    (\n", "", "SyntaxError"),
        ("import absent\n", "", "absent"),
        (RANDOM, "tests: 'test_q.py::test_other'", "there is no test"),
        (RANDOM, "tests: test_other.py", "they belong in"),
        ("import pytest\n@pytest.mark.points('two')\ndef test_x(): pass\n", "", "one number"),
        ("import pytest\n@pytest.mark.point(2)\ndef test_x(): pass\n", "", "point"),
        (RANDOM, "second: 3", "no such field"),
    ],
)
def test_an_authors_fault_stops_at_load(course, tests, fields, cause):
    with pytest.raises(AssignmentError, match=cause):
        course.set(tests, DOUBLE, fields=fields)


def test_a_figure_is_kept_for_a_person(course):
    tests = "from grader.testing import keep_figure\ndef test_plot(student):\n    keep_figure(student.f(), 'A line')\n"
    draws = "from matplotlib import pyplot\ndef f():\n    pyplot.plot([1, 2])\n"
    result = course.set(tests, draws).grade(draws).result
    assert result.verdict == "review" and not result.alert
    assert [(each.caption, each.png[:5]) for each in result.pictures] == [("A line", "iVBOR")]
    assert course.grade(f"{draws}    pyplot.close()\n    return pyplot\n").result.pictures == result.pictures
    assert course.grade("import matplotlib\ndef f():\n    return None\n").verdict == "wrong"


def test_a_handout_runs_the_public_tests_and_holds_no_others(course, command, tmp_path, monkeypatch):
    starter = {"assignments/lab/starter/work.py": "def f(x):\n    raise NotImplementedError\n"}
    course.set(TESTS, DOUBLE, files=PUBLIC | starter, settings="packages: [einops>=0.7]")
    handout = tmp_path / "handout"
    assert command("release", course.folder, "--out", handout).exit_code == 0
    assert not [file for file in handout.rglob("*") if file.is_file() and b"test_of_zero" in file.read_bytes()]
    requirements = (handout / "requirements.txt").read_text()
    assert "einops>=0.7" in requirements and "torch" not in requirements and "kernels" not in requirements

    assert "Missing (1)" in command("check", handout).output
    (handout / "work.py").write_text("def f(x):\n    return x\n")
    checked = command("check", handout)
    assert checked.exit_code == 1 and "assert 5 == 10" in checked.output
    monkeypatch.chdir(handout)
    assert grader.check("q.code").verdict == "wrong"
    right = grader.check("q.code", DOUBLE)
    assert right.verdict == "unchecked" and "1 of 1 public tests pass" in right.message


def test_a_problems_parameters_reach_its_tests_as_plain_numbers(course):
    tests = "def test_it(student, parameters):\n    assert repr(student.f(parameters['rate'])) == '0.5'\n"
    parts = "parts: {code: {kind: code, points: 10, file: work.py, defines: f}}"
    numbers = "parameters: {rate: 0.10..0.90}\ncommon: {rate: 0.25}"
    statement = f"---\ntitle: Q\n{numbers}\n{parts}\n---\nWrite q.code for {{{{ rate }}}}."
    assert course.set(tests, DOUBLE, files={"assignments/lab/q.md": statement}).grade(DOUBLE).verdict == "correct"


def test_a_test_may_try_another_way_where_the_first_fails(course):
    tests = "def test_either(student):\n    assert student.f(1) == 2 or student.g(1) == 2\n"
    assert course.set(tests, DOUBLE).grade("def f(x):\n    return x\ndef g(x):\n    return 2 * x\n").points == 10
