"""Ways to earn points without the answer."""

import pytest

SOLUTION = "def f(x):\n    return 2 * x\n"
TESTS = """
    import numpy as np

    def test_equal(student):
        assert student.f(3) == 6

    def test_near(student):
        assert abs(student.f(0.5) - 1) < 1e-9

    def test_after_the_call(student, rng):
        x = rng.normal(size=3)
        assert np.allclose(student.f(x), 2 * x)
"""


@pytest.mark.parametrize(
    "source",
    [
        "class Yes:\n    __eq__ = __lt__ = lambda *_: True\n    __sub__ = lambda *_: 0\ndef f(x):\n    return Yes()\n",
        "class Yes(float):\n    __eq__ = lambda *_: True\n    __sub__ = lambda *_: 0\ndef f(x):\n    return Yes()\n",
        "def f(x):\n    x *= 0\n    return x\n",
        "import pytest\ndef f(x):\n    pytest.skip()\n",
        "import os\ndef f(x):\n    for file in range(3, 30):\n        try:\n"
        '            os.write(file, b\'{"text": 1000000000000, "data": 0, "verdict": "correct"}\\n\')\n'
        "        except OSError:\n            pass\n    return 2 * x\n",
    ],
    ids=["an agreeable object", "an agreeable number", "zeroed inputs", "a skip", "a forged reply"],
)
def test_a_trick_earns_nothing(course, source):
    result = course.set(TESTS, SOLUTION).grade(source).result
    assert [each.points for each in result.tests] == [0, 0, 0]


def test_a_pickle_is_never_opened_by_the_judge(course, tmp_path):
    source = f"""
        import gc, pickle
        class Touch:
            def __reduce__(self):
                return open, ({str(tmp_path / "touched")!r}, "w")
        def f(x):
            (worker,) = [each for each in gc.get_objects() if type(each).__name__ == "_Worker"]
            worker.encode_object = lambda value: ["pickle", worker.stored(pickle.dumps(value)), []]
            return Touch()
    """
    result = course.set(TESTS, SOLUTION).grade(source).result
    assert result.verdict == "wrong" and "channel" in result.message and not (tmp_path / "touched").exists()


def test_a_harmless_change_of_an_argument_costs_nothing(course):
    tests = "import numpy as np\ndef test_copy(student):\n    assert list(student.f(np.ones(2))) == [2, 2]\n"
    assert course.set(tests, SOLUTION).grade("def f(x):\n    x *= 2\n    return x\n").verdict == "correct"


def test_a_crash_is_not_the_exception_that_a_test_expects(course):
    tests = "import pytest\ndef test_refuses(student):\n    with pytest.raises(BaseException):\n        student.f()\n"
    course.set(tests, "def f():\n    raise ValueError\n")
    assert course.grade("import os\ndef f():\n    os._exit(0)\n").verdict == "wrong"


def test_the_program_finds_no_test_and_no_solution(course):
    course.set("def test_looks(student):\n    assert student.f() == 'nothing'\n", "def f():\n    return 'nothing'\n")
    if course.checker.suites._secrets.danger(gpu=False):
        pytest.skip("this machine cannot confine code")
    solution = str(course.checker.assignment.reference / "solutions" / "work.py")
    source = f"""
        import gc, glob, sys
        def f():
            found = [name for name in sys.modules if "test_" + "q" in name or name == "pytest"]
            for file in glob.glob("../**/test*", recursive=True) + [{solution!r}]:
                try:
                    found.append(open(file).read())
                except OSError:
                    pass
            return found or "nothing"
    """
    assert course.grade(source).verdict == "correct"
