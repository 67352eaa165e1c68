"""Pictures of located objects and of registered scans. They are used as those of `rangeseg.plot` are."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from .cloud import PointCloud
from .image import RangeImage
from .pictures import colours
from .pictures.figures import PathLike, finish, new_figure
from .pictures.panels import panels
from .recognition import Find
from .registration import Registration
from .scene import Scene
from .surfaces import Floats

Scan = Scene | RangeImage | PointCloud

_SIZE = np.array([480, 640])  # of a panel, in pixels
_MOST_POINTS = 1_000_000  # of a scan: several to a pixel
_STRAYS = 1  # the percentage of points that may lie outside a panel at each side
_MARGIN = 1.25  # a panel's size over its subject's
_GREY, _SOURCE, _TARGET = (170, 170, 170), (230, 120, 20), (40, 110, 210)
_DARKEST = 0.55  # the brightness of the farthest points


def plot_finds(scan: Scan, finds: Sequence[Find], path: PathLike | None = None, *, title: str | None = None) -> Figure:
    """Draw each find's pixels in the scan and, beside that, its whole model in the pose that was found.

    Parameters
    ----------
    scan : RangeImage, PointCloud or Scene
        What was given to `Library.locate`.
    finds : sequence of Find
    path, title
        As for `rangeseg.plot.plot_scene`.
    """
    source = scan.source if isinstance(scan, Scene) else scan
    points, palette = source.points.reshape(-1, 3), colours.label_colours(len(finds))[1:]
    tints = np.tile(np.array(_GREY, np.uint8), (len(points), 1))
    for find, colour in zip(finds, palette, strict=True):
        if find.mask.size != len(points):
            raise ValueError(f"The find {find.name!r} is not of this scan. Give the scan that locate was given.")
        tints[find.mask.ravel()] = colour
    shown = _shown(points)
    points, tints = points[shown], tints[shown]
    models = np.vstack([find.points for find in finds]) if finds else points
    camera = _Camera(_sensor_frame(source, points), models, source.origin)

    figure = new_figure(path)
    left, right = panels(2, _SIZE[0] / _SIZE[1], figure)
    _show(left, "Pixels of each find", camera.paint(points, tints, dot=3))
    picture = camera.paint(points, np.broadcast_to(_GREY, points.shape), dot=3)
    if finds:
        tints = np.repeat(palette, [len(find.points) for find in finds], axis=0)
        picture = camera.paint(models, tints, dot=2, under=picture)
    _show(right, "Models in their poses", picture)
    for find in finds:
        row, column, _ = camera.place(find.points).mean(0)
        box = {"facecolor": "white", "alpha": 0.8, "linewidth": 0, "pad": 1}
        left.text(column, row, f"{find.name} {find.score:.2f}", size=7, ha="center", bbox=box, parse_math=False)
    return finish(figure, path, title)


def plot_registration(
    source: Scan, target: Scan, registration: Registration, path: PathLike | None = None, *, title: str | None = None
) -> Figure:
    """Draw the moved source, in orange, over the target, in blue, from two sides. Where they agree the colours mix.

    Parameters
    ----------
    source, target : RangeImage, PointCloud or Scene
    registration : Registration
    path, title
        As for `rangeseg.plot.plot_scene`.
    """
    moved, fixed = (
        (scan.source if isinstance(scan, Scene) else scan).points.reshape(-1, 3) for scan in (source, target)
    )
    moved, fixed = moved[_shown(moved)] @ registration.pose[:3, :3].T + registration.pose[:3, 3], fixed[_shown(fixed)]
    both, (long, wide, thin) = np.vstack([moved, fixed]), _main_axes(fixed)
    chequer = (np.indices(tuple(_SIZE)).sum(0) % 2 == 0)[..., None]
    figure = new_figure(path)
    frames = {"From the broad side": (wide, long, thin), "From the edge": (-thin, long, wide)}
    for axes, (name, frame) in zip(panels(2, _SIZE[0] / _SIZE[1], figure), frames.items(), strict=True):
        camera = _Camera(np.array(frame), both, None)
        a, b = (
            camera.paint(x, np.broadcast_to(tint, x.shape), dot=2) for x, tint in ((moved, _SOURCE), (fixed, _TARGET))
        )
        is_blank = (a == colours.PAPER).all(2, keepdims=True), (b == colours.PAPER).all(2, keepdims=True)
        _show(axes, name, np.where(is_blank[1] | (chequer & ~is_blank[0]), a, b))
    return finish(figure, path, title)


class _Camera:
    """Frames the `subject`. The rows of `frame` run down, across and ahead. With no `origin`, its rays are parallel."""

    def __init__(self, frame: Floats, subject: Floats, origin: Sequence[float] | None) -> None:
        self._frame, self._is_central = frame, origin is not None and bool(((subject - origin) @ frame[2] > 0).all())
        self._origin = np.array(origin) if self._is_central else subject[0]
        low, high = np.percentile(self._project(subject), [_STRAYS, 100 - _STRAYS], axis=0)
        self._middle = (low + high)[:2] / 2
        self._scale = 1 / (_MARGIN * max((high - low)[:2] / _SIZE) or 1)

    def place(self, points: Floats) -> Floats:
        """The row, column and depth of each point."""
        seen = self._project(points)
        seen[:, :2] = (seen[:, :2] - self._middle) * self._scale + _SIZE / 2
        return seen

    def paint(
        self, points: Floats, tints: NDArray[Any], dot: int, under: colours.Pixels | None = None
    ) -> colours.Pixels:
        """Each point as a square of `dot` pixels, the nearer over the farther and brighter than it."""
        seen = self.place(points)
        order = np.flatnonzero(((seen[:, :2] >= 0) & (seen[:, :2] < _SIZE)).all(1))
        order = order[np.argsort(-seen[order, 2])]
        ranks = np.zeros(_SIZE + dot, int)
        rows, columns = seen[order, :2].astype(int).T
        for down, across in np.ndindex(dot, dot):
            np.maximum.at(ranks, (rows + down, columns + across), np.arange(1, len(order) + 1))
        ranks = ranks[: _SIZE[0], : _SIZE[1]]
        palette = np.vstack([colours.PAPER, tints[order] * np.linspace(_DARKEST, 1, len(order))[:, None]]).astype(
            np.uint8
        )
        return palette[ranks] if under is None else np.where(ranks[..., None] > 0, palette[ranks], under)

    def _project(self, points: Floats) -> Floats:
        seen: Floats = (points - self._origin) @ self._frame.T
        if self._is_central:
            seen[:, :2] /= np.where(seen[:, 2:] > 0, seen[:, 2:], np.nan)
        return seen


def _shown(points: Floats) -> NDArray[np.intp]:
    returns = np.flatnonzero(np.isfinite(points[:, 0]))
    if len(returns) == 0:
        raise ValueError("The scan has no returns, so there is nothing to show.")
    return returns[:: len(returns) // _MOST_POINTS + 1]


def _main_axes(points: Floats) -> tuple[Floats, Floats, Floats]:
    """Right-handed, from the longest."""
    _, wide, long = np.linalg.eigh(np.cov(points.T, bias=True))[1].T
    return long, wide, np.cross(long, wide)


def _sensor_frame(source: RangeImage | PointCloud, points: Floats) -> Floats:
    """Looks as the sensor did, if that is known. A camera's y, or a height map's, runs down the picture."""
    ahead = source.direction if source.origin is None else np.median(points, axis=0) - source.origin
    ahead = _main_axes(points)[2] if ahead is None or not np.any(ahead) else np.divide(ahead, np.linalg.norm(ahead))
    across = np.cross((0, 1, 0) if abs(ahead[2]) > np.sqrt(0.5) else (0, 0, -1), ahead)
    across /= np.linalg.norm(across)
    return np.array([np.cross(ahead, across), across, ahead])


def _show(axes: Axes, title: str, picture: colours.Pixels) -> None:
    axes.imshow(picture)
    axes.set_title(title)
    axes.set_axis_off()
