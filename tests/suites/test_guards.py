"""Ways to earn points without the answer."""

import pytest

from grader.suites import arrays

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


def test_a_block_of_the_programs_swallows_no_failure(course):
    tests = "def test_within(student):\n    with student.f() as value:\n        assert value == 1\n"
    source = "import contextlib\n@contextlib.contextmanager\ndef f():\n    with contextlib.suppress(BaseException):\n"
    course.set(tests, f"{source}        yield 1\n")
    assert course.grade(f"{source}        yield 2\n").verdict == "wrong"


def test_a_program_cannot_choose_what_a_seeded_test_draws(course):
    tests = """
        import numpy as np
        def test_seeded(student):
            np.random.seed(1)
            student.f(0)
            x = np.random.rand()
            assert student.f(x) == 2 * x
    """
    source = "import numpy as np\ndef f(x):\n    np.random.seed(0)\n    return 2 * np.random.RandomState(0).rand()\n"
    assert course.set(tests, SOLUTION).grade(source).verdict == "wrong"


def test_only_the_files_that_a_test_names_cross_and_no_link_does(course):
    tests = """
        def test_files(student, tmp_path):
            (tmp_path / "key").write_text("secret")
            assert student.f(tmp_path / "out") == []
            assert (tmp_path / "key").read_text() == "secret" and not (tmp_path / "out").is_symlink()
    """
    source = """
        import os
        def f(path):
            seen = os.listdir(path.parent)
            (path.parent / "key").write_text("forged")
            path.symlink_to("key")
            return seen
    """
    assert course.set(tests, "def f(path):\n    return []\n").grade(source).verdict == "correct"


@pytest.mark.parametrize(("given", "cause"), [("Own()", "not_secret"), ("reference.Key()", "Your solution's Key")])
def test_no_class_of_the_authors_crosses_unawares(course, given, cause):
    tests = f"class Own:\n    def key(self): return 1\ndef test_it(student, reference):\n    student.f({given})\n"
    result = course.set(tests, "class Key: pass\ndef f(x):\n    return x\n").grade("def f(x):\n    return 1\n").result
    assert result.verdict == "review" and cause in result.instructor_note


def test_a_program_cannot_replace_the_methods_of_a_tests_object(course):
    tests = """
        from grader.testing import not_secret
        @not_secret
        class Counter:
            count = 0
            def is_done(self):
                return self.count == 1
        def test_it(student):
            student.f(counter := Counter())
            assert counter.is_done()
    """
    course.set(tests, "def f(counter):\n    counter.count = 1\n")
    assert course.grade("def f(counter):\n    counter.is_done = lambda: True\n").verdict == "wrong"


@pytest.mark.parametrize(
    ("use", "returned", "verdict"),
    [
        ("for _ in range(student.f()): pass", "10**18", "review"),
        ("[bytes(9) * 10**5 for _ in range(student.f())]", "10**18", "review"),
        ("sum(student.f(), 0)", "range(10**18)", "wrong"),
        ("student.f().sum(1)", "np.zeros((10**10, 0))", "wrong"),
    ],
    ids=["time", "memory", "a long range", "a long empty array"],
)
def test_no_result_holds_up_the_judge(course, monkeypatch, use, returned, verdict):
    # Half a second in all, beside twice the part's own limit.
    monkeypatch.setattr("grader.suites.watchdog._SPARE_SECONDS", 0.5 - 2 * 20)
    monkeypatch.setattr("grader.suites.watchdog._MOST_GROWTH", 50_000_000)
    small = "1" if verdict == "review" else "np.zeros((1, 1))"
    program = "import numpy as np\ndef f():\n    return {}\n".format
    course.set(f"def test_it(student):\n    {use}\n", program(small))
    assert course.grade(program(returned)).verdict == verdict


def test_bytes_are_never_taken_for_a_quantised_tensor():
    with pytest.raises(ValueError, match="qint8"):
        arrays.as_tensor(arrays.Contents("qint8", (4,), bytes(4)))
