"""Draws the statements' figures: `python reference/figures.py`."""

import runpy
from itertools import pairwise
from pathlib import Path
from statistics import mean

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

COURSE = Path(__file__).resolve().parents[1]
WORLD = runpy.run_path(str(COURSE / "reference/ml-exam/p27.py"))
INK, ACCENT, PALE = "#0f172a", "#c2410c", "#e2e8f0"
CENTRED = {"ha": "center", "va": "center"}


def arrow(axes: Axes, start: tuple[float, float], end: tuple[float, float], bend: float = 0) -> None:
    style = {"arrowstyle": "-|>", "color": INK, "connectionstyle": f"arc3,rad={bend}"}
    axes.annotate("", end, start, arrowprops=style)


def grid(axes: Axes, title: str, values: dict[tuple[int, int], float]) -> None:
    axes.set(title=title, xlim=(0.5, 5.5), ylim=(0.5, 5.5), aspect="equal", xlabel="column", ylabel="row")
    axes.set(xticks=range(1, 6), yticks=range(1, 6))
    axes.tick_params(length=0)
    axes.hlines(np.arange(1.5, 5), 0.5, 5.5, color=INK, linewidth=0.6)
    axes.vlines(np.arange(1.5, 5), 0.5, 5.5, color=INK, linewidth=0.6)
    for (column, row), value in values.items():
        axes.text(column, row, f"{value:.1f}".replace("-", "−"), **CENTRED)
    for letter, (column, row) in zip("AB", WORLD["JUMPS"], strict=True):
        axes.text(column - 0.42, row + 0.42, letter, va="top", color=ACCENT, weight="bold")


def gridworld() -> Figure:
    figure = Figure(figsize=(7.4, 4.1), layout="constrained")
    left, right = figure.subplots(1, 2)
    grid(left, "The two jumps", {})
    for start, (end, reward) in WORLD["JUMPS"].items():
        arrow(left, start, end, bend=-0.2)
        left.text(start[0] - 0.15, start[1] - 1, f"+{reward}", color=ACCENT, weight="bold", **CENTRED)
    grid(right, "Values of the random policy", WORLD["iterated_values"](mean))
    return figure


def optimal_values() -> Figure:
    figure = Figure(figsize=(3.9, 3.8), layout="constrained")
    grid(figure.subplots(), "Optimal values", WORLD["iterated_values"](max))
    return figure


def bandit(runs: int = 4000, steps: int = 1000) -> Figure:
    """Arms' means and rewards' noise are standard normal, and estimates start at zero.

    A curve averages the pulled arms' means, which leaves out the noise and makes its level easier to read.
    """
    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes, random, each = figure.subplots(), np.random.default_rng(0), np.arange(runs)
    means = random.normal(size=(runs, 10))
    for epsilon, colour, dashes in ((0.1, "#1d4ed8", "solid"), (0.01, ACCENT, "dashed"), (0, "#15803d", "dotted")):
        totals, pulls, curve = np.zeros_like(means), np.zeros_like(means), []
        for _ in range(steps):
            best = (totals / np.maximum(pulls, 1)).argmax(1)
            arms = np.where(random.random(runs) < epsilon, random.integers(10, size=runs), best)
            rewards = means[each, arms] + random.normal(size=runs)
            totals[each, arms] += rewards
            pulls[each, arms] += 1
            curve.append(means[each, arms].mean())
        # Dashes, which tell the curves apart in print, would be lost in a line that jitters at every step.
        middles, levels = (np.reshape(values, (-1, 10)).mean(1) for values in (range(steps), curve))
        axes.plot([0, *middles], [curve[0], *levels], color=colour, linestyle=dashes, label=f"ε = {epsilon}")
    axes.set(xlabel="steps", ylabel="average reward", xlim=(0, steps), ylim=(0, 1.6))
    axes.grid(color=PALE)
    axes.legend(loc="lower right", handlelength=3)
    return figure


def gates() -> Figure:
    figure = Figure(figsize=(7.6, 2.7), layout="constrained")
    axes = figure.subplots()
    axes.set(xlim=(-0.5, 9.6), ylim=(-0.4, 2.3))
    axes.axis("off")
    boxes = {
        "tokens": (0, 1),
        "$W_Q$": (1.5, 2),
        "$W_K$": (1.5, 1),
        "$W_V$": (1.5, 0),
        "scaled\nscores": (4, 1.5),
    }
    boxes |= {"softmax": (5.5, 1.5), "weighted\nsum": (5.5, 0), "$W_O$": (8.1, 0), "$o_i$": (9.2, 0)}
    marks = {"G4": (2.6, 2), "G3": (2.6, 1), "G2": (2.6, 0), "G1": (7, 0)}
    drawn = {}
    for label, place in (boxes | marks).items():
        frame = (
            {"boxstyle": "circle", "fc": "#fed7aa", "ec": ACCENT}
            if label in marks
            else {"boxstyle": "round", "fc": PALE}
        )
        drawn[label] = axes.text(*place, label, bbox=frame, **CENTRED)
    for path in (
        ["tokens", "$W_Q$", "G4", "scaled\nscores", "softmax", "weighted\nsum", "G1", "$W_O$", "$o_i$"],
        ["tokens", "$W_K$", "G3", "scaled\nscores"],
        ["tokens", "$W_V$", "G2", "weighted\nsum"],
    ):
        for start, end in pairwise(path):
            ends = {"patchA": drawn[start].get_bbox_patch(), "patchB": drawn[end].get_bbox_patch()}
            style = {"arrowstyle": "-|>", "color": INK, **ends}
            axes.annotate("", drawn[end].get_position(), drawn[start].get_position(), arrowprops=style)
    return figure


def roofline() -> Figure:
    figure = Figure(figsize=(5.6, 3), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1, 2.6], [0, 1, 1], color=INK)
    axes.plot([1], [1], "o", color=ACCENT)
    axes.text(1, 1.07, "repeat = 32", ha="center", color=ACCENT)
    axes.text(0.6, 0.42, "slope: memory bandwidth")
    axes.text(2.55, 0.88, "peak FLOP/s", ha="right")
    axes.set(xlabel="operational intensity (FLOPs per byte)", ylabel="attainable FLOP/s", xticks=[], yticks=[])
    axes.set(xlim=(0, 2.6), ylim=(0, 1.3))
    return figure


def main() -> None:
    folder = COURSE / "assignments/ml-exam/figures"
    folder.mkdir(parents=True, exist_ok=True)
    with rc_context({"svg.hashsalt": "figures", "svg.fonttype": "none"}):
        for draw in (gridworld, optimal_values, bandit, gates, roofline):
            name = draw.__name__.replace("_", "-")
            draw().savefig(folder / f"{name}.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
