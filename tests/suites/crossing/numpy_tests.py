import copy
import io
import random
import tempfile
from dataclasses import dataclass
from unittest import mock

import numpy as np
import pytest
import work
from work import LIMIT, Layer, Negative, Stack, checked_root


@dataclass
class Settings:
    width: int = 4


class Shifted(Layer):
    def __call__(self, x):
        return super().__call__(x) + LIMIT


def test_plain_values(student, reference):
    assert student.fresh() == reference.fresh()
    assert student.fresh()[-2].high == 2 and student.fresh()[-1]["z"] == 0


def test_arrays(student, reference):
    for found, expected in zip(student.arrays(), reference.arrays(), strict=True):
        assert (found.dtype, found.shape, found.tolist()) == (expected.dtype, expected.shape, expected.tolist())


def test_a_large_array(student):
    array = np.arange(1_000_000.0)
    student.halve(array)
    assert array[-2] == 499_999


def test_identity(student):
    circle = []
    circle.append(circle)
    layer = student.Layer()
    assert student.f(circle) is circle and student.f(layer) is layer


def test_no_torch(student):
    assert not student.has_torch()


def test_changes_come_back(student):
    state = {}
    student.count_calls(state)
    student.count_calls(state)
    assert state == {"calls": 2}


def test_changes_go_there(student):
    layer = student.Layer()
    layer.params["w"] = np.array([2.0, 3.0])
    layer.params["w"][0] = 5
    assert layer(np.ones(2)) == 8


def test_exceptions(student):
    with pytest.raises(ValueError, match="-4"):
        student.checked_root(-4)
    with pytest.raises(UnicodeDecodeError):
        student.decode(b"\xff")
    assert not hasattr(student.Layer(), "bias")


def test_a_function_of_the_tests(student):
    assert student.descend(lambda x: 2 * (x - 3), np.zeros(1)) == pytest.approx(3)
    assert student.descend(lambda x: student.f(2 * x), 1.0) == pytest.approx(0)


def test_a_librarys_object(student):
    assert list(student.draw(np.random.default_rng(1))) == list(np.random.default_rng(1).integers(1000, size=3))


def test_data(student, data):
    assert student.total(data / "points.csv") == student.total("data/points.csv") == 10
    assert (data / "points.csv").is_file()


def test_iteration(student):
    def passed_on():
        yield from student.evens(5)

    assert list(student.evens(5)) == list(passed_on()) == [0, 2, 4]


def test_arithmetic(student):
    x = student.Dual(3, 1)
    assert (2 * x * x).slope == 12


def test_many_calls(student):
    layer = student.Layer()
    assert sum(layer(np.full(2, number)) for number in range(300)) == 299 * 300


@pytest.mark.parametrize("function", [checked_root, work.twice_the_root])
def test_imported_names(function):
    with pytest.raises(Negative):
        function(-1)
    assert LIMIT == 7 and function(0) == 0


def test_a_librarys_exception(student):
    with pytest.raises(np.linalg.LinAlgError):
        student.invert(np.zeros((2, 2)))


def test_classes(student):
    assert isinstance(Layer(), Layer) and not isinstance(Stack(), student.Layer) and not isinstance(3, Layer)
    assert issubclass(Layer, Layer) and not issubclass(Stack, Layer) and student.f(np.float32) is np.float32


def test_a_subclass_of_the_students():
    assert Shifted()(np.ones(2)) == 9 and isinstance(Shifted(), Layer)


def test_comparisons():
    assert Stack(1) == Stack(1) != Stack(2) and Layer() != Layer() and len({Stack(1), Stack(1)}) == 1
    assert list(map(repr, sorted([Stack(1, 2), Stack(3)]))) == ["Stack of 1", "Stack of 2"]
    assert 3 in Stack(3) and 4 not in Stack(3) and Stack(1, 2).items == [1, 2]


def test_a_with_block():
    with pytest.raises(KeyError), Stack() as stack:
        assert stack.is_open
        raise KeyError
    assert not stack.is_open


def test_a_deep_copy():
    layer = Layer()
    other = copy.deepcopy(layer)
    layer.params["w"] *= 0
    assert (layer(np.ones(2)), other(np.ones(2))) == (0, 2)


def test_a_seeded_generator_is_shared(student, reference):
    def drawn(module):
        np.random.seed(5)
        random.seed(5)
        return [np.hstack(each.noise(count)).tolist() for each in (module, reference) * 2 for count in (3, 2001)]

    assert drawn(student) == drawn(reference)


def test_a_passed_generator_moves_on(student, reference):
    own, other = np.random.default_rng(1), np.random.default_rng(1)
    assert [list(student.draw(own)) for _ in range(4)] == [list(reference.draw(other)) for _ in range(4)]
    assert own.random() == other.random()


def test_temporary_files(student, tmp_path):
    assert student.save(np.arange(3), tmp_path / "a") == tmp_path / "a"
    assert list(np.load(tmp_path / "a.npy")) == [0, 1, 2]
    with tempfile.NamedTemporaryFile("w") as file:
        print("1,2", file=file, flush=True)
        assert student.total(file.name) == 3


def test_a_file_in_memory(student):
    student.save(np.arange(3), file := io.BytesIO())
    file.seek(0)
    assert list(np.load(file)) == [0, 1, 2] and student.total(io.StringIO("4,5")) == 9


def test_what_it_prints(student, capsys):
    with pytest.warns(RuntimeWarning, match="late"):
        student.greet("you")
    assert capsys.readouterr().out == "Hello, you\n"


def test_a_patched_function(student, monkeypatch):
    with mock.patch("work.checked_root", return_value=5) as root:
        assert student.twice_the_root(4) == 10
    root.assert_called_once_with(4)
    assert student.twice_the_root(4) == 4
    monkeypatch.setattr(student, "checked_root", lambda x: 1)
    assert student.twice_the_root(4) == 2


def test_the_tests_own_settings(student):
    settings = Settings()
    assert student.grow(settings) is settings and settings == Settings(8)
