"""Pictures of scenes, curvature maps and curvature histograms.

Each function returns a Matplotlib figure. Given a `path`, it saves the figure there and needs no display. Otherwise the
figure is pyplot's, for a notebook or `pyplot.show()`.
"""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from numpy.typing import NDArray

from ._core import CurvatureHistogram
from .curvature import Curvature
from .pictures import colours
from .pictures.figures import PathLike, finish, new_figure
from .pictures.panels import PANEL_AREA, draw, panels
from .pictures.segmented import Segmented
from .pictures.space import SpaceViews
from .pictures.view import scaled, signed_limits_of
from .pictures.views import Views, step_for

_MOST_NAMED = 40  # surfaces; more names would hide the picture
_LETTER = np.array([0.15, 0.062])  # the room that a letter of a name takes, down and across, in inches
_ANCHOR_GRID = 200  # the pixels a side on which names are placed
_ANCHOR_DEPTH = 12  # of those pixels from a border, which is room enough for a name
_SHAPES = {-1: "cup", -0.5: "rut", 0: "saddle", 0.5: "ridge", 1: "cap"}
_FLAT = 0.05  # of the largest curvature shown; below it the shape index is noise
_HISTOGRAM_SIZE = (7.6, 4.4)  # inches
_DECADES = 4  # of area that a histogram shows


def plot_scene(scene: Segmented, path: PathLike | None = None, *, title: str | None = None) -> Figure:
    """Draw the depth, the surfaces with their labels and kinds and why other pixels have none, and the residuals.

    A cloud or a mesh is drawn in 3D: from two sides, cut open, and with its residuals.

    Parameters
    ----------
    scene : Scene
    path : path-like, optional
        A file to write, such as scene.png, scene.pdf or scene.svg.
    title : str, optional
    """
    views = Views(scene) if scene.labels.ndim == 2 else SpaceViews(scene)
    figure, shown = new_figure(path), views.all()
    for k, (axes, view) in enumerate(zip(panels(len(shown), views.ratio, figure), shown, strict=True)):
        draw(axes, view, views.step, has_ticks=k == 0 and isinstance(views, Views))
        if view is views.faces:
            _name_faces(axes, scene, views)
    return finish(figure, path, title)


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
    figure = new_figure(path)
    maps = {"k1": (k1, limits, None), "k2": (k2, limits, None), "Shape index": (index, (-1.0, 1.0), _SHAPES)}
    for axes, (name, (values, span, names)) in zip(panels(3, ratio, figure), maps.items(), strict=True):
        draw(axes, scaled(name, values, span, colours.SIGNED, np.isnan(k1)), step, name == "k1", names)
    return finish(figure, path, title)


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
    figure = new_figure(path, figsize=_HISTOGRAM_SIZE, layout="constrained")
    axes = figure.subplots()
    scale = LogNorm(most / 10**_DECADES, most)
    mesh = axes.pcolormesh(histogram.mean, histogram.half_difference, areas, norm=scale, cmap="magma_r")
    axes.plot([-reach, 0, reach], [reach, 0, reach], ":", color="grey", linewidth=1, label="cylinders and cones")
    axes.set(xlabel="(k1 + k2) / 2: concave to convex", ylabel="(k1 − k2) / 2", aspect="equal")
    axes.legend(loc="upper center", frameon=False)
    figure.colorbar(mesh, cax=axes.inset_axes((1.02, 0, 0.025, 1)), label="area")
    return finish(figure, path, title)


def _name_faces(axes: Axes, scene: Segmented, views: Views | SpaceViews) -> None:
    """Largest first, each gets its label and kind, or its label alone, or nothing, as there is room."""
    inches_a_pixel = np.sqrt(PANEL_AREA * np.array([views.ratio, 1 / views.ratio])) / views.labels.shape
    box = {"boxstyle": "round,pad=0.15", "facecolor": "white", "alpha": 0.75, "linewidth": 0}
    # The middle of each name, and how far it reaches from there.
    taken = np.empty((0, 2, 2))
    for label, pixel in _anchors(views.labels).items():
        for text in (f"{label} {scene.surfaces[label - 1].kind}", str(label)):
            place, reach = pixel * inches_a_pixel, _LETTER * (1, len(text) + 1) / 2
            if (abs(place - taken[:, 0]) > reach + taken[:, 1]).any(axis=1).all():
                taken = np.append(taken, [[place, reach]], axis=0)
                row, column = pixel * views.step
                axes.text(column, row, text, size=7, color="black", ha="center", va="center", bbox=box)
                break


def _anchors(labels: NDArray[np.int32]) -> dict[int, NDArray[np.intp]]:
    """For each of the first labels, a pixel deep inside it. The centroid of a ring or a table would miss."""
    steps = [max(1, size // _ANCHOR_GRID) for size in labels.shape]
    grid = labels[:: steps[0], :: steps[1]]
    inside, depth = np.where(grid <= _MOST_NAMED, grid, 0).astype(np.uint8), np.zeros(grid.shape, np.uint8)
    places = np.flatnonzero(inside)
    own = inside.ravel()[places]
    for _ in range(_ANCHOR_DEPTH):
        middle, eroded = inside[1:-1, 1:-1], np.zeros_like(inside)
        sides = [near == middle for near in (inside[:-2, 1:-1], inside[2:, 1:-1], inside[1:-1, :-2], inside[1:-1, 2:])]
        eroded[1:-1, 1:-1] = middle * np.logical_and.reduce(sides)
        depth += (inside := eroded) > 0
    depths, most = depth.ravel()[places], np.zeros(_MOST_NAMED + 1, np.uint8)
    np.maximum.at(most, own, depths)
    is_deepest = depths == most[own]
    pixels, own = np.column_stack(np.unravel_index(places[is_deepest], grid.shape)), own[is_deepest]
    anchors = {}
    for label in np.unique(own).tolist():
        deepest = pixels[own == label]
        anchors[label] = deepest[np.square(deepest - deepest.mean(axis=0)).sum(axis=1).argmin()] * steps
    return anchors
