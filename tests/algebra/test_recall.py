import pytest

from grader.algebra import recall, simple_points
from grader.algebra.budget import OutOfSteps, most_steps, one_budget
from grader.algebra.equality import Key, compare
from grader.algebra.evaluator import Evaluator
from grader.algebra.points import Point
from grader.expr.arithmetic import TooLarge
from grader.expr.balls import PRECISION, precision
from grader.limits import Limits
from tests.notation import tree

SUM = r"\sum_i x_i^T x_i"


@pytest.fixture(autouse=True)
def fresh():
    recall.forget()
    with precision(PRECISION):
        yield


def seen(text, point, limits=Limits()):  # noqa: B008
    evaluator = Evaluator(point, limits)
    try:
        value = str(evaluator.value(tree(text)))
    except TooLarge:
        value = None
    return value, evaluator.steps, evaluator.terms, list(evaluator.read), len(evaluator.gaps)


def test_a_sum_that_another_tree_had_is_not_computed_again():
    seen(f"a + {SUM}", Point(1))
    seen(f"2 {SUM}", point := Point(1))
    assert not point.cells


@pytest.mark.parametrize("text", [SUM, rf"{SUM} + \sum_i |x_i^T x_i - 2|", rf"\sum_{{k=1}}^3 k {SUM}"])
@pytest.mark.parametrize("limits", [Limits(), Limits(sum_terms=5)])
def test_nothing_but_the_time_depends_on_what_came_before(text, limits):
    alone = seen(text, Point(1), limits)
    for earlier in (SUM, text, rf"\sum_i |x_i^T x_i - 2| + {SUM}"):
        recall.forget()
        seen(earlier, Point(1))
        seen(earlier, Point(1), limits)
        assert seen(text, Point(1), limits) == alone


def test_points_that_differ_in_any_way_share_nothing():
    cell = seen(SUM, start := Point(1))[3][-1]
    points = [start, Point(2), Point(1, 3), Point(1, 0, 5), start.moved({cell: start.cell(cell) + 1})]
    points += [start.redrawn([cell[0]], seed) for seed in (1, 2)]
    assert len({seen(SUM, point)[0] for point in points}) == len(points)


def test_a_value_is_kept_only_for_its_precision():
    rough = seen(r"\sum_i \exp(x_i^T x_i)", Point(1))
    with precision(2 * PRECISION):
        assert len(seen(r"\sum_i \exp(x_i^T x_i)", Point(1))[0]) > 1.5 * len(rough[0])


def compared(spent=0, **options):
    with one_budget() as budget:
        budget.spent = spent
        try:
            return compare(Key(tree("a"), **options), tree(r"e^{\log a} + \sum_i 0")), budget.spent
        except OutOfSteps:
            return None, budget.spent


@pytest.mark.parametrize("left", [0, 200, 1000, 100_000])
def test_a_comparison_that_was_made_before_costs_the_same_and_runs_out_alike(left):
    spent = most_steps(Limits()) - left
    alone = compared(spent, partial=True)
    recall.forget()
    for earlier in (most_steps(Limits()) - 500, 0):
        compared(earlier, partial=True)
        assert compared(spent, partial=True) == alone


def test_a_comparison_is_made_once_and_only_for_its_own_domain():
    assert compared()[0] is compared()[0]
    assert compared()[0] != compared(partial=True)[0]


def test_a_simple_counterexample_is_searched_for_once(monkeypatch):
    key, answer, searches = Key(tree("a + b")), "a - b", []
    search = simple_points.first_simple
    monkeypatch.setattr(simple_points, "first_simple", lambda *given: searches.append(given) or search(*given))
    with one_budget():
        first, second = (simple_points.simplified(compare(key, tree(answer)), key, tree(answer)) for _ in range(2))
        other = simple_points.simplified(compare(key, tree("a b")), key, tree("a b"))
    assert first == second != other and len(searches) == 2
