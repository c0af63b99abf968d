"""The roofline of one timed shape, with the kernel as a point under it. No mark is told from another by colour."""

import io

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from grader.kernels.roofline import Timing, in_figures


def roofline_svg(timing: Timing, floor: float | None, target: float | None) -> str:
    """`floor` and `target` are the efficiencies that earn none of the points and all of them."""
    unit, size = timing.unit
    ridge = timing.peak / timing.bandwidth
    left, right = min(ridge, timing.intensity) / 3, max(ridge, timing.intensity) * 3
    corners = [left, ridge, right]
    roof = [min(timing.peak, each * timing.bandwidth) / size for each in corners]
    figure = Figure(figsize=(5.2, 4), layout="constrained")
    axes = figure.subplots()
    axes.loglog(corners, roof, color="black", linewidth=2, label=f"roof: {timing.rate(timing.roof)} at this shape")
    for share, style, words in ((target, "--", "all points"), (floor, ":", "no points")):
        if share:
            label = f"{words}: efficiency {share:.2f}"
            axes.plot(corners, [share * each for each in roof], style, color="#475569", label=label)
    label = f"yours: {timing.rate(timing.speed)}, efficiency {timing.efficiency:.2f}"
    point = timing.intensity, timing.speed / size
    axes.plot(*point, "o", markersize=8, color="#c2410c", markeredgecolor="black", label=label, gid="yours")
    axes.set(xlabel="FLOPs per byte", ylabel=unit, xlim=(left, right))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(LogLocator(subs=(1, 3)))
        axis.set_major_formatter(FuncFormatter(lambda value, _: in_figures(value)))
        axis.set_minor_formatter(NullFormatter())
    axes.grid(color="#e2e8f0")
    figure.legend(loc="outside lower center", ncols=2, frameon=False, fontsize=8, columnspacing=1)
    svg = io.StringIO()
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return svg.getvalue()
