"""The roofline, with kernels as points on it."""

import io
from collections.abc import Mapping, Sequence

from matplotlib import rc_context
from matplotlib.figure import Figure

from grader.kernels.roofline import Timing, efficiency

_STYLES = (("o", "#c2410c", 70), ("s", "#64748b", 36), ("^", "#15803d", 42))


def roofline_svg(kernels: Mapping[str, Sequence[Timing]]) -> str:
    """The roof is the first kernel's. The others, timed at other moments, keep their efficiency under it."""
    own = next(iter(kernels.values()))
    peak, bandwidth = own[0].peak / 1e9, own[0].bandwidth / 1e9
    ridge = peak / bandwidth
    left = min(ridge, *(timing.intensity for timing in own)) / 4
    right = max(ridge, *(timing.intensity for timing in own)) * 4
    figure = Figure(figsize=(6.4, 3.8), layout="constrained")
    axes = figure.subplots()
    axes.loglog([left, ridge, right], [left * bandwidth, peak, peak], color="#0f172a", label="roofline")
    for (name, timings), (marker, colour, size) in zip(kernels.items(), _STYLES, strict=False):
        heights = [timing.efficiency * min(peak, timing.intensity * bandwidth) for timing in timings]
        intensities = [timing.intensity for timing in timings]
        label = f"{name}: {efficiency(timings):.2f} of the roof"
        axes.scatter(intensities, heights, size, colour, marker=marker, label=label, zorder=3, alpha=0.8)
    axes.set(xlabel="FLOPs per byte", ylabel="GFLOP/s", xlim=(left, right))
    axes.grid(color="#e2e8f0")
    axes.legend(loc="best", frameon=False)
    svg = io.StringIO()
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return svg.getvalue()
