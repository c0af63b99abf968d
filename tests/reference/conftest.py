"""The bridge from the course's real keys to numbers that a test has computed in another way."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from flint import fmpq

from grader.algebra.evaluator import Evaluator
from grader.algebra.points import Point
from grader.authoring.keys_as_answers import with_parts
from grader.checks.check import Keyed, key_text, table_for_keys
from grader.checks.written import WrittenChecks
from grader.course.loading import load_assignment
from grader.expr.balls import PRECISION, precision
from grader.expr.matrices import mapped
from grader.expr.operators.conditions import EQUAL
from grader.expr.symbols import SCALAR, Symbol
from grader.expr.tree import is_op
from grader.reading.relations import read_relations
from grader.reading.values import Form, read_value


def pytest_configure(config):
    config.addinivalue_line("markers", "derives(*parts): the test derives the keys of these parts")


class Course:
    """The written assignments of this checkout."""

    root = Path(__file__).resolve().parents[2]

    def __init__(self):
        self.assignments = {
            name: load_assignment(self.root / "assignments" / name) for name in ("ml-exam", "attention", "problem-set")
        }
        self.problems = {each.id: each for whole in self.assignments.values() for each in whole.problems}
        self.parts = {part.id: part for problem in self.problems.values() for part in problem.parts}
        self._checks = {}
        for assignment in self.assignments.values():
            # A proof only words the feedback, and takes most of the time. Keys and mistakes may name parameters.
            plain = with_parts(replace(assignment, proofs=False), lambda part: replace(part, parameters=()))
            checks = WrittenChecks(plain)
            self._checks |= {part.id: checks for part in assignment.parts}

    def result(self, part, answer, earlier=None):
        return self._checks[part].result(part, {**(earlier or {}), part: answer})

    def key_text(self, name):
        part = self.parts[name]
        secret = part.secret.values
        earlier = [None] * len(part.question.values.get("follows", ()))
        return key_text(part, Keyed(key=secret.get("key", secret.get("example"))), earlier)

    def solution(self, problem):
        folder = self.problems[problem].parts[0].plugin.parent
        return (folder / "solutions" / f"{problem}.md").read_text(encoding="utf-8")

    @staticmethod
    def table(text):
        """The cells of a text's Markdown table, header first."""
        lines = [line for line in text.splitlines() if line.startswith("|") and "---" not in line]
        return [[cell.strip() for cell in line[1:-1].split("|")] for line in lines]


def _plain(value):
    return value.tolist() if hasattr(value, "tolist") else value


def _exact(number):
    return fmpq(*float(number).as_integer_ratio())


def _argument(symbol):
    """A symbol's name as a keyword: `theta`, `hatgamma`, `f_t`."""
    return re.sub(r"operatorname|\W", "", symbol.name.partition("(")[0])


class GivenPoint(Point):
    """Holds a test's values and draws none, so a key that needs any other symbol fails."""

    def __init__(self, symbols, values):
        self._values = {name.rstrip("_"): value for name, value in values.items()}
        super().__init__(0)
        self.outcomes = len(values.get("probabilities", ()))
        for symbol in symbols:
            if symbol.role == "free" and _argument(symbol) in self._values:
                self._place(symbol, np.array(_plain(self._values[_argument(symbol)])))

    def _place(self, symbol, array):
        """The axes are the outcome, the family's indices, the row and the column, where it has them."""
        if symbol.domain.kind == "definite":
            array = np.linalg.cholesky(array)
        axes = [(0, None)] * symbol.random + [(each.first, each.last) for each in symbol.over]
        if symbol.shape != SCALAR:
            for axis, dim in enumerate(symbol.shape, len(axes)):
                array = np.expand_dims(array, axis) if dim == 1 else array
                axes.append((1, dim))
        for (first, last), length in zip(axes, array.shape, strict=True):
            if isinstance(last, Symbol):
                self.cells[(last,)] = fmpq(first + length - 1)
        for place, value in np.ndenumerate(array):
            indices = (at + first for at, (first, _) in zip(place, axes, strict=True))
            self.cells[(symbol, *indices)] = _exact(value)

    def cell(self, cell):
        assert cell in self.cells, f"the key needs {cell[0].name}{list(cell[1:])}, which was not given"
        return self.cells[cell]

    def weight(self, outcome):
        return _exact(self._values["probabilities"][outcome])

    def unknown(self, function, values):
        import torch

        inputs = torch.tensor([float(value) for value in values], dtype=torch.float64)
        return [_exact(value) for value in self._values[_argument(function)](inputs).tolist()]


@cache
def _tree(course, name):
    part = course.parts[name]
    text, question = course.key_text(name), part.question.values
    if part.kind == "relation":
        return read_relations(text, part.table).condition
    form = Form(numeric=part.kind == "number", unit=question.get("unit", ""))
    return (
        read_value(text, replace(table_for_keys(part.table), growth=question.get("up_to") == "order"), form)
        .values[0]
        .node
    )


class Keys:
    """The keys of the parts that a test says it derives."""

    def __init__(self, course):
        self._course = course
        self.used = set()

    def __call__(self, part, /, **values):
        """A key's value. For an equation that is its left side minus its right; for inequalities, a truth."""
        self.used.add(part)
        node = _tree(self._course, part)
        evaluate = Evaluator(GivenPoint(self._course.parts[part].table.symbols, values)).value
        with precision(PRECISION):
            value = evaluate(node.args[0]) - evaluate(node.args[1]) if is_op(node, EQUAL) else evaluate(node)
        return value if isinstance(value, bool) else np.array(mapped(float, value)).squeeze()

    def equals(self, part, expected, /, *, within=1e-9, **values):
        found, expected = self(part, **values), np.array(_plain(expected), dtype=float)
        assert found.shape == expected.shape, part
        np.testing.assert_allclose(found, expected, rtol=within, atol=within, err_msg=part)

    def accepts(self, part, answer, earlier=None):
        self.used.add(part)
        verdict = self._course.result(part, str(answer), earlier).verdict
        assert verdict in ("correct", "partial", "wrong"), f"{part} could not judge {answer}"
        return verdict == "correct"

    def grows_as(self, part, cost, **sizes):
        """Doubling any one size multiplies the key and the cost by the same power of two."""
        for name, size in sizes.items():
            doubled = {**sizes, name: 2 * size}
            power = np.log2(self(part, **doubled) / self(part, **sizes))
            assert np.log2(cost(**doubled) / cost(**sizes)) == pytest.approx(power, abs=0.2), (part, name)


@pytest.fixture(scope="session")
def course():
    return Course()


@pytest.fixture
def key(request, course):
    keys = Keys(course)
    failures = request.session.testsfailed
    yield keys
    if request.session.testsfailed == failures:
        assert keys.used == set(request.node.get_closest_marker("derives").args)


@pytest.fixture(params=range(2), ids="seed{}".format)
def seeded(request):
    """Runs a test on several draws, in double precision."""
    import torch

    usual = torch.get_default_dtype()
    torch.set_default_dtype(torch.float64)
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(request.param)
        yield
    torch.set_default_dtype(usual)


@pytest.fixture
def flops():
    """Runs a function on arrays of the given shapes, and counts its arithmetic."""

    def count(function, *shapes):
        total = 0

        class Counted:
            def _operate(self, other):
                nonlocal total
                if isinstance(other, np.ndarray):
                    return NotImplemented
                total += 1
                return self

            __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __pow__ = _operate

        function(*(np.full(shape, Counted()) for shape in shapes))
        return total

    return count
