"""p25 to p27: the bandit and the gridworld."""

from itertools import product

import numpy as np
import pytest

derives = pytest.mark.derives

DISCOUNT = 0.9
STEPS = {"U": (0, 1), "D": (0, -1), "L": (-1, 0), "R": (1, 0)}


@pytest.fixture(scope="module")
def gridworld():
    """Transitions by action, cell and next cell, and rewards by action and cell. Columns run slowest."""
    transitions, rewards = np.zeros((4, 5, 5, 5, 5)), np.zeros((4, 5, 5))
    for (action, step), cell in product(enumerate(STEPS.values()), np.ndindex(5, 5)):
        target = tuple(np.clip(np.add(cell, step), 0, 4))
        jumps = {(1, 4): ((1, 0), 10), (3, 4): ((3, 2), 5)}
        target, rewards[action][cell] = jumps.get(cell, (target, -(target == cell)))
        transitions[action][cell][target] = 1
    return transitions.reshape(4, 25, 25), rewards.reshape(4, 25)


@pytest.fixture(scope="module")
def optimal_returns(gridworld):
    """By policy iteration, for each action, with the rows as they are drawn."""
    (transitions, rewards), cells, policy = gridworld, np.arange(25), np.zeros(25, int)
    for _ in range(25):
        values = np.linalg.solve(np.eye(25) - DISCOUNT * transitions[policy, cells], rewards[policy, cells])
        returns = rewards + DISCOUNT * transitions @ values
        policy = returns.argmax(0)
    return np.rot90(returns.reshape(4, 5, 5), axes=(1, 2))


@derives("p25.best", "p25.greedy", "p25.eps001", "p25.eps01")
def test_the_long_run_rewards_are_those_of_a_simulated_and_of_a_settled_agent(key):
    random, runs = np.random.default_rng(1), np.arange(5000)
    means = random.normal(size=(len(runs), 10))
    estimates, pulls = np.zeros_like(means), np.zeros_like(means)
    for _ in range(200):
        pulled = runs, estimates.argmax(1)
        pulls[pulled] += 1
        estimates[pulled] += (random.normal(means[pulled]) - estimates[pulled]) / pulls[pulled]
    earned = {0: means[pulled].mean()}
    key.equals("p25.greedy", earned[0], within=0.03)

    arms = np.append(1.55, np.full(9, (10 - 1.55) / 9))
    for part, epsilon in [("p25.eps001", 0.01), ("p25.eps01", 0.1)]:
        earned[epsilon] = (epsilon / 10 + (1 - epsilon) * (arms == arms.max())) @ arms
        key.equals(part, earned[epsilon])
    assert key.accepts("p25.best", max(earned, key=earned.get))


@derives("p26.a", "p26.center", "p26.b", "p26.corner")
def test_each_bellman_equation_is_its_cells_row_of_the_markov_chain(key, gridworld):
    transitions, rewards = (each.mean(0) for each in gridworld)
    cells = {"p26.a": (2, 5), "p26.center": (3, 3), "p26.b": (4, 5), "p26.corner": (5, 1)}
    for values in np.random.default_rng(0).normal(size=(3, 25)):
        errors = (values - rewards - DISCOUNT * transitions @ values).reshape(5, 5)
        for part, (column, row) in cells.items():
            key.equals(part, errors[column - 1, row - 1], v=values.reshape(5, 5))


@derives("p27.policy")
def test_the_policy_holds_every_best_action_of_policy_iteration(key, optimal_returns):
    is_best = np.isclose(optimal_returns, optimal_returns.max(0)).transpose(1, 2, 0)
    actions = np.array(list(STEPS))
    assert key.accepts("p27.policy", "\n".join(" ".join("".join(actions[c]) for c in row) for row in is_best))


def test_the_printed_optimal_values_are_right_and_equal_only_where_they_look_so(course, optimal_returns):
    rows = course.table(course.problems["p27"].statement)[1:]
    printed = np.array([[float(cell.split()[0]) for cell in row[1:]] for row in rows])
    values = optimal_returns.max(0)
    assert printed.tolist() == values.round(1).tolist()
    assert len(np.unique(printed)) == len(np.unique(values.round(8)))
