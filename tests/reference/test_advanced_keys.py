"""p10 to p16: kernels, support vector machines and trees."""

import math
from collections import Counter
from itertools import combinations, combinations_with_replacement, product

import numpy as np
import pytest
import torch
from torch.autograd.functional import hessian, jacobian
from torch.nn import functional as F

derives = pytest.mark.derives


def peak(parabola, start):
    """The stationary point of a quadratic function: one Newton step from anywhere."""
    return start - torch.linalg.solve(hessian(parabola, start), jacobian(parabola, start))


def hinge(w, b, x, y):
    return F.margin_ranking_loss(x @ w + b, torch.zeros(len(y)), y, margin=1, reduction="none")


@derives("p10.map")
def test_the_feature_map_gives_the_kernel_and_the_check_wants_no_other(key, seeded):
    x, z, c = torch.randn(2), torch.randn(2), torch.rand(())
    assert key("p10.map", x=x, c=c) @ key("p10.map", x=z, c=c) == pytest.approx(float(x @ z + c) ** 2)
    # The kernel is a plain square once √c is appended, so all products of two entries make a map.
    products = [f"{a} {b}" for a, b in product(["x_1", "x_2", r"\sqrt{c}"], repeat=2)]
    assert key.accepts("p10.map", f"({', '.join(products)})")
    assert not key.accepts("p10.map", f"({', '.join(products[:-1])})")


@derives("p10.dimension")
def test_the_dimension_counts_the_monomials_of_the_expanded_kernel(key):
    for d in range(1, 8):
        key.equals("p10.dimension", len({frozenset(pair) for pair in product(range(d + 1), repeat=2)}), d=d)


@derives("p10.cost_features", "p10.cost_kernel", "p10.ratio")
def test_the_orders_are_those_of_the_operations_counted_in_a_pass(key, flops):
    def explicit(x, y):
        rows = [[a * b for a, b in combinations_with_replacement([*row, y[0]], 2)] for row in x]
        features = np.array(rows)
        return (features @ features[0] - y) @ features

    def with_features(n, d):
        return flops(explicit, (n, d), n)

    def with_kernel(n, d):
        return flops(lambda x, y, weights: (x @ x.T + 1) ** 2 @ weights - y, (n, d), n, n)

    key.grows_as("p10.cost_features", with_features, n=8, d=32)
    key.grows_as("p10.cost_kernel", with_kernel, n=8, d=32)
    key.grows_as("p10.ratio", lambda n, d: with_features(n, d) / with_kernel(n, d), n=8, d=32)


@derives("p11.relation")
@pytest.mark.parametrize("y", [-1, 1])
def test_the_margin_relation_holds_for_the_distance_to_the_nearest_boundary_point_alone(key, seeded, y):
    w, b, x = torch.randn(3), torch.randn(()), torch.randn(3)
    step = torch.linalg.pinv(w[None]) @ -(w @ x + b)[None]
    functional = y * (w @ x + b)
    geometric = step.norm() * functional.sign()
    key.equals("p11.relation", 0, w=w, gamma=geometric, hatgamma=functional)
    for other in (-geometric, 2 * geometric):
        assert abs(key("p11.relation", w=w, gamma=other, hatgamma=functional)) > 1e-6


@derives("p12.lagrangian", "p12.w", "p12.constraint", "p12.dual")
def test_the_dual_is_what_is_left_of_the_lagrangian_at_its_stationary_point(key, seeded):
    x, y = torch.randn(5, 3), torch.tensor([1.0, -1, 1, -1, -1])
    w, b, alpha = torch.randn(3), torch.randn(()), torch.rand(5)

    def lagrangian(w, b, alpha):
        return w @ w / 2 + alpha @ (1 - y * F.linear(x, w[None], b[None])[:, 0])

    key.equals("p12.lagrangian", lagrangian(w, b, alpha), w=w, b=b, alpha=alpha, x=x, y=y)
    slope = jacobian(lambda b: lagrangian(w, b, alpha), b)
    assert abs(key("p12.constraint", alpha=alpha, y=y)) == pytest.approx(abs(float(slope)))
    alpha[y > 0] *= alpha[y < 0].sum() / alpha[y > 0].sum()
    best = peak(lambda w: lagrangian(w, b, alpha), w)
    key.equals("p12.w", best, alpha=alpha, x=x, y=y)
    key.equals("p12.dual", lagrangian(best, b, alpha), alpha=alpha, x=x, y=y)


@derives("p12.w", "p12.constraint", "p12.dual")
def test_the_dual_meets_the_primal_at_the_solution_of_the_quadratic_programme(key, seeded):
    y = torch.tensor([1.0, -1, 1, -1, -1, 1])
    x = torch.rand(6, 2) + y[:, None]
    rows, curvature = y[:, None] * F.pad(x, (0, 1), value=1), torch.diag(torch.tensor([1.0, 1, 0]))

    def solutions():
        """Of each set of active constraints whose equations give a feasible point and multipliers."""
        for active in map(list, [*combinations(range(6), 2), *combinations(range(6), 3)]):
            top = torch.cat([curvature, -rows[active].T], 1)
            system = torch.cat([top, F.pad(rows[active], (0, len(active)))])
            found = torch.linalg.solve(system, F.pad(torch.ones(len(active)), (3, 0)))
            if (rows @ found[:3] > 1 - 1e-9).all() and (found[3:] >= 0).all():
                yield found[:2], torch.zeros(6).index_put((torch.tensor(active),), found[3:])

    w, alpha = next(solutions())
    key.equals("p12.w", w, alpha=alpha, x=x, y=y)
    key.equals("p12.constraint", 0, alpha=alpha, y=y)
    key.equals("p12.dual", w @ w / 2, alpha=alpha, x=x, y=y)


@derives("p13.objective", "p13.constraints")
def test_the_smallest_slacks_allowed_turn_the_objective_into_the_hinge_loss(key, seeded):
    x, y, w, b = torch.randn(16, 3), torch.randn(16).sign(), torch.randn(3), torch.randn(())
    losses = hinge(w, b, x, y)
    assert 0 < losses.count_nonzero() < 16
    key.equals("p13.objective", w @ w / 2 + 1.7 * losses.sum(), w=w, xi=losses, C=1.7)
    for i, change in product(range(1, 17), (-1e-9, 1e-9, 5)):
        assert key("p13.constraints", w=w, b=b, x=x, y=y, xi=losses + change, i=i) is (change > 0)


@derives("p13.objective")
def test_the_penalty_may_be_written_as_a_norm_since_no_slack_is_negative(key):
    assert key.accepts("p13.objective", r"\frac12 \|w\|^2 + C \sum_i |\xi_i|")


@derives("p13.constraints")
def test_a_sample_exactly_on_the_margin_needs_no_slack(key):
    assert key("p13.constraints", w=[1, 2], b=-2, x=[[1, 1]], y=[1], xi=[0], i=1)


@derives("p14.eta", "p14.unclipped")
@pytest.mark.parametrize("labels", list(product([-1.0, 1.0], repeat=2)), ids=str)
def test_the_unclipped_step_is_the_peak_of_the_dual_along_its_constraint(key, seeded, labels):
    x, y, alpha, b = torch.randn(5, 3), torch.tensor([*labels, 1, -1, 1]), torch.rand(5), torch.randn(())

    def dual(second):
        first = (alpha[:2] @ y[:2] - second * y[1]) / y[0]
        new = torch.cat([first, second, alpha[2:]])
        return new.sum() - (new * y) @ x @ x.T @ (new * y) / 2

    errors = x @ x.T @ (alpha * y) + b - y
    given = {"alpha": alpha[:2], "x": x[:2], "y": y[:2], "E": errors[:2]}
    key.equals("p14.eta", -hessian(dual, alpha[1:2]).squeeze(), **given)
    key.equals("p14.unclipped", peak(dual, alpha[1:2])[0], **given)


@derives("p14.bounds_differ", "p14.bounds_same")
def test_the_bounds_are_the_ends_of_the_feasible_points_found_by_search(key):
    box = list(product(range(6), repeat=2))
    for (part, sign), old in product([("p14.bounds_differ", -1), ("p14.bounds_same", 1)], box):
        feasible = [second for first, second in box if first + sign * second == old[0] + sign * old[1]]
        key.equals(part, (min(feasible), max(feasible)), alpha=old, C=5)


@derives("p14.clipped")
def test_the_clipped_value_is_the_highest_allowed_point_of_the_parabola(key):
    for (low, high), u in product(combinations_with_replacement(range(-2, 3), 2), range(-3, 4)):
        _, best = max((-((alpha - u) ** 2), alpha) for alpha in range(low, high + 1))
        key.equals("p14.clipped", best, u=u, L=low, H=high)


@derives("p15.entropy", "p15.age", "p15.job", "p15.house", "p15.credit", "p15.best")
def test_gain_ratios_are_mutual_information_over_the_features_entropy(key, course):
    def entropy(samples):
        return sum(math.log2(len(samples) / Counter(samples)[each]) for each in samples) / len(samples)

    applications, feature = {}, ""
    for name, value, refused, approved in course.table(course.problems["p15"].statement)[1:]:
        feature = name or feature
        applications.setdefault(feature, []).extend([(value, 0)] * int(refused) + [(value, 1)] * int(approved))
    ratios = {}
    for feature, pairs in applications.items():
        values, decisions = zip(*pairs, strict=True)
        ratios[feature] = (entropy(values) + entropy(decisions) - entropy(pairs)) / entropy(values)
        key.equals("p15.entropy", entropy(decisions))
        key.equals(f"p15.{feature}", ratios[feature])
    assert key.accepts("p15.best", max(ratios, key=ratios.get))


@derives("p16.taylor")
def test_the_expansion_misses_a_logistic_loss_by_the_cube_of_the_step(key, seeded):
    old = torch.randn(())
    given = {
        "l": [F.softplus(old)],
        "g": [jacobian(F.softplus, old)],
        "h": [hessian(F.softplus, old)],
        "i": 1,
    }
    for step in (-1e-3, 1e-3):
        key.equals("p16.taylor", F.softplus(old + step), within=abs(step) ** 3 / 10, f_t=[step], **given)


@derives("p16.leaf", "p16.weight")
def test_a_leafs_share_and_weight_are_exact_for_a_tree_with_quadratic_losses(key, seeded):
    leaves, targets, old = torch.tensor([0, 1, 1, 2, 0, 1]), torch.randn(6), torch.randn(6)
    importance, penalty, w = torch.rand(6), 0.8, torch.randn(3)

    def loss(predictions):
        return importance @ (predictions - targets) ** 2

    def objective(w):
        return loss(old + w[leaves]) + penalty * w @ w / 2

    given = {"g": jacobian(loss, old), "h": hessian(loss, old).diag(), "I": F.one_hot(leaves).T}
    for leaf, best in enumerate(peak(objective, w)):
        key.equals("p16.weight", best, j=leaf + 1, lambda_=penalty, **given)
        share = objective(w) - objective(w * (torch.arange(3) != leaf))
        key.equals("p16.leaf", share, j=leaf + 1, lambda_=penalty, w=w, **given)
