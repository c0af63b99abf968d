"""The gridworld, its values, and the optimal policy."""

from collections.abc import Callable, Iterable

Cell = tuple[int, int]

DISCOUNT = 0.9
MOVES = {"U": (0, 1), "D": (0, -1), "L": (-1, 0), "R": (1, 0)}
JUMPS = {(2, 5): ((2, 1), 10), (4, 5): ((4, 3), 5)}
CELLS = [(column, row) for row in range(5, 0, -1) for column in range(1, 6)]


def returns(cell: Cell, values: dict[Cell, float]) -> dict[str, float]:
    """Each action's reward plus the discounted value of where it leads."""
    found = {}
    for action, (across, up) in MOVES.items():
        target = (cell[0] + across, cell[1] + up)
        target, reward = JUMPS.get(cell, (target, 0) if target in values else (cell, -1))
        found[action] = reward + DISCOUNT * values[target]
    return found


def iterated_values(over_actions: Callable[[Iterable[float]], float]) -> dict[Cell, float]:
    values = dict.fromkeys(CELLS, 0.0)
    for _ in range(250):
        values = {cell: over_actions(returns(cell, values).values()) for cell in CELLS}
    return values


def policy() -> str:
    values = iterated_values(max)
    best = ["".join(a for a, worth in returns(cell, values).items() if worth > values[cell] - 1e-6) for cell in CELLS]
    return "\n".join(" ".join(best[start : start + 5]) for start in range(0, 25, 5))
