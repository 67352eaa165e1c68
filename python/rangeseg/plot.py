"""Pictures of scenes, curvature maps and curvature histograms.

Each function returns a Matplotlib figure. Given a `path`, it saves the figure there and needs no display. Otherwise the
figure is pyplot's, for a notebook or `pyplot.show()`.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, LogNorm, Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from numpy.typing import NDArray

from ._atomic import atomic_write
from ._core import CurvatureHistogram
from .curvature import Curvature
from .pictures import colours
from .pictures.segmented import Segmented
from .pictures.views import View, Views, signed_limits_of, step_for

PathLike = str | os.PathLike[str]

_DPI = 130
_PANEL_AREA = 24  # square inches
_WIDE = 0.45  # the height over the width below which panels are stacked
_BELOW: dict[str, Any] = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "borderaxespad": 2, "columnspacing": 1}
_MOST_NAMED = 40  # surfaces; more names would hide the picture
_LETTER = np.array([0.15, 0.062])  # the room that a letter of a name takes, down and across, in inches
_ANCHOR_GRID = 200  # the pixels a side on which names are placed
_ANCHOR_DEPTH = 12  # of those pixels from a border, which is room enough for a name
_SHAPES = {-1: "cup", -0.5: "rut", 0: "saddle", 0.5: "ridge", 1: "cap"}
_FLAT = 0.05  # of the largest curvature shown; below it the shape index is noise
_DECADES = 4  # of area that a histogram shows


def plot_scene(scene: Segmented, path: PathLike | None = None, *, title: str | None = None) -> Figure:
    """Draw the depth, the surfaces with their labels and kinds and why other pixels have none, and the residuals.

    Parameters
    ----------
    scene : Scene
    path : path-like, optional
        A file to write, such as scene.png, scene.pdf or scene.svg.
    title : str, optional
    """
    views = Views(scene)
    figure, panels = _panels(3, views.ratio, path)
    for axes, view in zip(panels, views.all(), strict=True):
        _draw(axes, view, views.step, views.ratio)
    _name_faces(panels[1], scene, views)
    return _finish(figure, path, title)


def plot_curvature(curvature: Curvature, path: PathLike | None = None, *, title: str | None = None) -> Figure:
    """Draw k1 and k2 on one scale, and the shape index where the surface is not flat.

    Parameters
    ----------
    curvature : Curvature
    path, title
        As for `plot_scene`.
    """
    if curvature.k1.size == 0:
        raise ValueError("The image has no pixels, so there is nothing to show.")
    step, ratio = step_for(curvature.k1.shape), curvature.k1.shape[0] / curvature.k1.shape[1]
    k1, k2, index = (values[::step, ::step] for values in (curvature.k1, curvature.k2, curvature.shape_index))
    limits = signed_limits_of(np.stack([k1, k2]))
    index = np.where(np.hypot(k1, k2) > _FLAT * limits[1], index, np.nan)
    figure, panels = _panels(3, ratio, path)
    maps = {"k1": (k1, limits), "k2": (k2, limits), "Shape index": (index, (-1.0, 1.0))}
    for axes, (name, (values, span)) in zip(panels, maps.items(), strict=True):
        pixels = colours.ramp(values, span, colours.SIGNED)
        pixels[np.isnan(values)] = colours.UNLABELLED
        pixels[np.isnan(k1)] = colours.NO_RETURN
        bar = _draw(axes, View(name, pixels, span, colours.SIGNED), step, ratio)
    bar.set_ticks(list(_SHAPES), labels=list(_SHAPES.values()))
    return _finish(figure, path, title)


def plot_histogram(
    histogram: Curvature | CurvatureHistogram, path: PathLike | None = None, *, title: str | None = None
) -> Figure:
    """Draw surface area against the sum and the difference of the principal curvatures.

    Parameters
    ----------
    histogram : CurvatureHistogram or Curvature
        Curvature maps are binned first. A histogram's layers are added up.
    path, title
        As for `plot_scene`.
    """
    if isinstance(histogram, Curvature):
        maps = histogram
        histogram = CurvatureHistogram(signed_limits_of(np.stack([maps.k1, maps.k2]))[1])
        histogram.add(maps.k1, maps.k2, maps.area)
    areas, reach = histogram.areas.sum(axis=0), histogram.mean[-1]
    most = areas.max() or 1.0
    figure, (axes,) = _panels(1, 0.55, path)
    scale = LogNorm(most / 10**_DECADES, most)
    mesh = axes.pcolormesh(histogram.mean, histogram.half_difference, areas, norm=scale, cmap="magma_r")
    axes.plot([-reach, 0, reach], [reach, 0, reach], ":", color="grey", linewidth=1, label="cylinders and cones")
    axes.set(xlabel="(k1 + k2) / 2: concave to convex", ylabel="(k1 − k2) / 2", aspect="equal")
    axes.legend(loc="upper center", frameon=False)
    figure.colorbar(mesh, cax=axes.inset_axes((1.02, 0, 0.025, 1)), label="area")
    return _finish(figure, path, title)


def _panels(count: int, ratio: float, path: PathLike | None) -> tuple[Figure, Sequence[Axes]]:
    width = (_PANEL_AREA / ratio) ** 0.5
    rows, columns = (count, 1) if ratio < _WIDE else (1, count)
    size = (columns * (width + 1), rows * (width * ratio + 0.6) + 0.2)
    if path is None:
        from matplotlib import pyplot

        figure = pyplot.figure(figsize=size, layout="constrained")
    else:
        figure = Figure(size, layout="constrained")
    return figure, list(figure.subplots(rows, columns, squeeze=False).flat)


def _draw(axes: Axes, view: View, step: int, ratio: float) -> Any:
    """The axes count the pixels of the whole image. Returns the colour bar, if there is one."""
    rows, columns = (step * size for size in view.pixels.shape[:2])
    axes.imshow(view.pixels, extent=(-0.5, columns - 0.5, rows - 0.5, -0.5), aspect=ratio * columns / rows)
    axes.set_title(view.title)
    axes.tick_params(labelsize=7)
    if view.key:
        swatches = [Patch(facecolor=colour, edgecolor="grey", label=name) for name, colour in view.key]
        axes.legend(handles=swatches, ncols=len(swatches), fontsize=7, frameon=False, **_BELOW)
    if view.limits is None:
        return None
    scale = ScalarMappable(Normalize(*view.limits), LinearSegmentedColormap.from_list(view.title, view.stops))
    thickness = 0.025 * ratio**0.5
    bar = axes.figure.colorbar(scale, cax=axes.inset_axes((1 + thickness, 0, thickness, 1)))
    bar.ax.tick_params(labelsize=8)
    return bar


def _name_faces(axes: Axes, scene: Segmented, views: Views) -> None:
    """Largest first, each gets its label and kind, or its label alone, or nothing, as there is room."""
    inches_a_pixel = np.sqrt(_PANEL_AREA * np.array([views.ratio, 1 / views.ratio])) / views.labels.shape
    box = {"boxstyle": "round,pad=0.15", "facecolor": "white", "alpha": 0.75, "linewidth": 0}
    taken: list[tuple[Any, Any]] = []
    for label, pixel in _anchors(views.labels).items():
        for text in (f"{label} {scene.surfaces[label - 1].kind}", str(label)):
            place, reach = pixel * inches_a_pixel, _LETTER * (1, len(text) + 1) / 2
            if all((abs(place - other) > reach + its_reach).any() for other, its_reach in taken):
                taken.append((place, reach))
                row, column = pixel * views.step
                axes.text(column, row, text, size=7, color="black", ha="center", va="center", bbox=box, in_layout=False)
                break


def _anchors(labels: NDArray[np.int32]) -> dict[int, NDArray[np.intp]]:
    """For each of the first labels, a pixel deep inside it. The centroid of a ring or a table would miss."""
    steps = [max(1, size // _ANCHOR_GRID) for size in labels.shape]
    grid = labels[:: steps[0], :: steps[1]]
    inside, depth = grid, np.zeros(grid.shape, int)
    for _ in range(_ANCHOR_DEPTH):
        padded = np.pad(inside, 1)
        alike = sum(
            near == inside for near in (padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:])
        )
        inside = np.where(alike >= 4, inside, 0)
        depth += inside > 0
    anchors = {}
    for label in np.unique(grid[(grid > 0) & (grid <= _MOST_NAMED)]).tolist():
        own = grid == label
        deepest = np.argwhere(own & (depth == depth[own].max()))
        anchors[label] = deepest[np.square(deepest - deepest.mean(axis=0)).sum(axis=1).argmin()] * steps
    return anchors


def _finish(figure: Figure, path: PathLike | None, title: str | None) -> Figure:
    if title:
        figure.suptitle(
            title.encode(errors="backslashreplace").decode(), x=0.005, ha="left", weight="bold", parse_math=False
        )
    if path is not None:
        with atomic_write(path) as file:
            figure.savefig(file, format=Path(path).suffix[1:].lower() or "png", dpi=_DPI)
    return figure
