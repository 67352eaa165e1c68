"""Making a Matplotlib figure, and saving it."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from .._atomic import atomic_write
from .png import png

PathLike = str | os.PathLike[str]

_DPI = 114  # at which a panel shows a VGA image pixel for pixel


def new_figure(path: PathLike | None, **options: Any) -> Figure:
    """A figure that will be saved needs no pyplot, and so no display."""
    if path is not None:
        return Figure(dpi=_DPI, **options)
    from matplotlib import pyplot

    figure: Figure = pyplot.figure(**options)
    return figure


def finish(figure: Figure, path: PathLike | None, title: str | None) -> Figure:
    """Add the title, and save the figure if there is a path."""
    if title:
        figure.suptitle(
            title.encode(errors="backslashreplace").decode(), x=0.005, ha="left", weight="bold", parse_math=False
        )
    if path is None:
        return figure
    with atomic_write(path) as file:
        if (kind := Path(path).suffix[1:].lower() or "png") == "png":
            canvas: Any = FigureCanvasAgg(figure)
            canvas.draw()
            opaque = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
            file.write(png(np.asarray(opaque), dpi=_DPI))
        else:
            figure.savefig(file, format=kind, dpi=_DPI)
    return figure
