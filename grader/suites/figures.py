"""The figure that a program drew, in its own process."""

import io
import sys
from typing import Any

import numpy as np

_DPI = 100


class Figures:
    def __init__(self) -> None:
        """Many programs save a figure and close it, so the last one that was closed is remembered."""
        self._closed: Any = None
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            close = pyplot.close

            def remember_and_close(*arguments: object, **options: object) -> None:
                self._closed = pyplot.gcf() if pyplot.get_fignums() else self._closed
                close(*arguments, **options)

            vars(pyplot)["close"] = remember_and_close

    def picture(self, returned: Any) -> bytes:
        """Of the figure that the returned value belongs to, if it does, or else of the last one."""
        from matplotlib import pyplot
        from matplotlib.figure import Figure

        while isinstance(returned, tuple | list | np.ndarray) and len(returned):
            returned = returned[0]
        figure = getattr(returned, "figure", None)
        if not isinstance(figure, Figure):
            figure = pyplot.gcf() if pyplot.get_fignums() else self._closed
        if figure is None:
            raise ValueError("No figure was drawn.")
        figure.savefig(png := io.BytesIO(), format="png", dpi=_DPI, bbox_inches="tight")
        pyplot.close(figure)
        self._closed = None
        return png.getvalue()
