import numpy as np
import pytest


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
    assert list(student.evens(5)) == [0, 2, 4]


def test_arithmetic(student):
    x = student.Dual(3, 1)
    assert (2 * x * x).slope == 12


def test_many_calls(student):
    layer = student.Layer()
    assert sum(layer(np.full(2, number)) for number in range(300)) == 299 * 300
