"""From loose points to pixels: find the lattice, number its lines, and bin where there are none."""

import numpy as np
from numpy.typing import NDArray

from ..arrays import check_size, returns_among
from ..layouts import PointLayout
from .charts import LEAST_LATTICE_VOTE, SURE_LATTICE_VOTE, Chart, Spherical, find_chart
from .lines import Indices, in_step, on_lines
from .rays import Edges, Floats, Rays, find_edges, norm

# Fewer points hold no surface, and are left in one row.
FEWEST_POINTS = 16
# A neighbour lies on another layer if it is deeper by this share of the cloud's size and this many ray spacings.
JUMP_OF_SIZE = 0.1
JUMP_OF_SPACING = 3
# Two views merged put half of the neighbours on another layer, and a volume most.
MOST_JUMPS = 0.3
# Bins grow by this factor until there are no more one-pixel holes than this for each point, counting at most so many
# points a pixel. So where the density varies, the dense parts keep more of their resolution.
GROWTH = 1.12
MOST_HOLES = 0.015
MOST_CROWDING = 4
# Where fewer points than this have a neighbour, as after random thinning, coarser bins serve better than the lattice.
LEAST_ADJACENT = 0.65
# No lines are closer than the usual spacing over this.
MOST_UNEVENNESS = 10
# A grid may have this many pixels for each point, and always the second number.
MOST_PIXELS_PER_POINT = 50
ALWAYS_ALLOWED_PIXELS = 1 << 22
TURN = 2 * np.pi

NO_SINGLE_VIEW = (
    "The points are no single view from {}: {}. Give the sensor's origin, or the direction of parallel rays, "
    "and pass merged scans one at a time. To fit one surface to loose points, use fit."
)


def regrid(xyz: Floats, view: PointLayout) -> tuple[Floats, Indices]:
    """The (H, W, 3) grid of (N, 3) points, and the flat index of each point's pixel: -1 if it is no return."""
    is_return = returns_among(xyz, view.origin if view.direction is None else None)
    returns = xyz if is_return.all() else xyz[is_return]
    if len(returns) and not (is_plausible := Rays.of(returns, view).are_plausible()).all():
        is_return[is_return] = is_plausible
        return regrid(np.where(is_return[:, None], xyz, np.nan), view)
    if len(returns) < FEWEST_POINTS:
        rows, columns = np.zeros(len(returns), np.int32), np.arange(len(returns), dtype=np.int32)
    else:
        rows, columns = _pixels(returns, view)
    shape = int(rows.max(initial=0)) + 1, int(columns.max(initial=0)) + 1
    check_size(*shape)
    pixels = np.full(len(xyz), -1, np.int32)
    pixels[is_return] = rows * shape[1] + columns
    # Any point may stand for a pixel that several share. The nearest would bias noisy surfaces toward the sensor.
    grid = np.full((shape[0] * shape[1] + 1, 3), np.nan, xyz.dtype)
    point = np.dtype((np.void, 3 * xyz.itemsize))
    grid.view(point)[pixels, 0] = xyz.view(point)[:, 0]
    return grid[:-1].reshape(*shape, 3), pixels


def _pixels(xyz: Floats, view: PointLayout) -> tuple[Indices, Indices]:
    rays = Rays.of(xyz, view)
    seen_from = f"the origin {view.origin}" if view.direction is None else f"the direction {view.direction}"
    rng = np.random.default_rng(0)
    edges = find_edges(rays, rng)
    if not edges.is_nearest.any():
        raise ValueError(NO_SINGLE_VIEW.format(seen_from, "they lie along a few rays"))
    chart, vote = find_chart(rays, edges, rng)
    # A lidar in foliage may have any number of jumps.
    is_one_sensor = view.direction is None and vote > SURE_LATTICE_VOTE
    if not is_one_sensor and _share_of_jumps(rays, edges) > MOST_JUMPS:
        raise ValueError(NO_SINGLE_VIEW.format(seen_from, "they lie behind one another"))
    # Single precision halves the memory. It comes last, since NumPy's single-precision angles differ by processor.
    coordinates, steps = rays.map(lambda vectors: chart(vectors).astype(np.float32)), _steps(chart, edges)
    period = TURN if isinstance(chart, Spherical) and _open_circle(coordinates[0], steps[0]) else None
    coordinates -= coordinates.min(axis=1, keepdims=True)
    _check_room(coordinates, steps[:, 1])
    if vote < LEAST_LATTICE_VOTE and np.isfinite(steps).all():
        return _binned(coordinates, np.full(2, np.sqrt(steps[:, 1].prod())), [None, None], is_square=True)
    return _number(coordinates, steps, period)


def _share_of_jumps(rays: Rays, edges: Edges) -> float:
    start, end = edges.start[:, edges.is_nearest], edges.end[:, edges.is_nearest]
    size = np.median(norm(start - start.mean(axis=1, keepdims=True)))
    jumps = abs(rays.depths(end) - rays.depths(start))
    spacings = norm(rays.positions(end) - rays.positions(start)) * (norm(start) if rays.direction is None else 1)
    return float(np.mean((jumps > JUMP_OF_SIZE * size) & (jumps > JUMP_OF_SPACING * spacings)))


def _steps(chart: Chart, edges: Edges) -> Floats:
    """(2, 2): for columns and for rows, a narrow and the usual spacing. Infinite for a single line."""
    spans = abs(chart(edges.end) - chart(edges.start))
    if isinstance(chart, Spherical):
        spans[0] = np.minimum(spans[0], TURN - spans[0])
        widths = spans[0] * np.cos(chart(edges.start)[1])
    else:
        widths = spans[0]
    parts = spans[0, abs(widths) > spans[1]], spans[1, abs(widths) < spans[1]]
    return np.array([np.quantile(part, [0.1, 0.5]) if len(part) else [np.inf] * 2 for part in parts])


def _open_circle(azimuths: Floats, steps: Floats) -> bool:
    """Moves the seam, in place, into the widest gap between azimuths. True if there is none: the scan goes round."""
    count = int(np.clip(4 * TURN / steps[1], 8, 1 << 20))
    bins = ((azimuths + np.float32(np.pi)) * np.float32(count / TURN)).astype(np.int32)
    filled = np.flatnonzero(np.bincount(bins.clip(0, count - 1)))
    gaps = np.diff(filled, append=filled[0] + count)
    is_round = bool(gaps.max() <= 4 * 3)
    # A full turn keeps its seam at the rear, between two columns.
    last = np.flatnonzero(gaps >= min(gaps.max(), 3))[-1] if is_round else gaps.argmax()
    if last < len(filled) - 1:
        azimuths += (bins <= filled[last]) * np.float32(TURN)
    return is_round


def _check_room(coordinates: Floats, steps: Floats) -> None:
    extents = coordinates.max(axis=1).astype(float)
    room = max(MOST_PIXELS_PER_POINT * coordinates.shape[1], ALWAYS_ALLOWED_PIXELS)
    if (extents / steps + 1).prod() > room:
        raise ValueError(
            "The points are scattered too widely for their spacing to form a grid. Crop them to the part that you "
            "need. To fit one surface to loose points, use fit."
        )


def _number(coordinates: Floats, steps: Floats, period: float | None) -> tuple[Indices, Indices]:
    steps = np.maximum(steps, steps[:, 1:] / MOST_UNEVENNESS)
    indices = [on_lines(coordinates[axis], steps[axis, 0]) for axis in (0, 1)]
    for axis, axis_period in ((0, period), (1, None)):
        if indices[axis] is None and (lines := indices[1 - axis]) is not None:
            indices[axis] = in_step(coordinates[axis], steps[axis, 1], lines, axis_period)
    return _binned(coordinates, steps[:, 1], indices)


def _binned(
    coordinates: Floats, steps: Floats, lattice: list[Indices | None], is_square: bool = False
) -> tuple[Indices, Indices]:
    """Bins each axis that has no lattice, or one that is mostly empty, as finely as leaves few holes."""
    while True:
        columns, rows = (_bins(coordinates[k], steps[k]) if (known := lattice[k]) is None else known for k in (0, 1))
        filled = np.zeros((rows.max() + 1, columns.max() + 1), bool)
        filled.ravel()[rows * filled.shape[1] + columns] = True
        coarser = [k for k, along in enumerate((filled, filled.T)) if _is_gappy(along, len(rows), lattice[k] is None)]
        if not coarser:
            return rows, columns
        for axis in (0, 1) if is_square else coarser:
            steps[axis] *= GROWTH
            lattice[axis] = None


def _bins(values: Floats, step: float) -> Indices:
    extent = float(values.max())
    count = max(round(extent / step), 1)
    return np.minimum((values * np.float32(count / (extent or 1))).astype(np.int32), count - 1)


def _is_gappy(filled: NDArray[np.bool_], points: int, is_binned: bool) -> bool:
    """Along its rows. The holes in a true lattice are the sensor's own, and stay."""
    if filled.shape[1] < 3:
        return False
    if np.count_nonzero(filled[:, 1:] & filled[:, :-1]) < LEAST_ADJACENT * np.count_nonzero(filled[:, 1:]):
        return True
    holes = np.count_nonzero(filled[:, :-2] & filled[:, 2:] & ~filled[:, 1:-1])
    return is_binned and bool(holes > MOST_HOLES * min(points, MOST_CROWDING * int(filled.sum())))
