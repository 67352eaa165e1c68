"""One surface from loose points."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from .arrays import as_floats, as_points, stored
from .patches import Patches
from .surfaces import Surface, kind_index, wrap


def fit(
    points: Any,
    kind: str | None = None,
    origin: ArrayLike | None = None,
    radius: float | None = None,
    noise: float | None = None,
    *,
    outliers: bool = True,
    axis: ArrayLike | None = None,
) -> Surface:
    """Fit one surface to loose points, half of which may be outliers.

    It needs no threshold, normals or starting value, and the same input gives the same result. Of several surfaces it
    gives one, never their average.

    Parameters
    ----------
    points : (N, 3) array_like, or an Open3D point cloud
        An (H, W, 3) grid serves too. Points with NaN are left out, and exact repeats count as one measurement.
    kind : {"plane", "sphere", "cylinder", "cone", "torus", "quadric"}, optional
        By default, the simplest that fits.
    origin : (3,) array_like, optional
        The sensor's position. With it, noise is taken to run along the rays from there. Without it, noise runs along
        the normal, a curved surface counts as seen from outside, and a plane as seen from (0, 0, 0).
    radius : float, optional
        The known radius of a sphere or cylinder.
    noise : float, optional
        The standard deviation of the noise. By default, or if the residuals plainly exceed it, it is measured.
    outliers : bool
        If false, plain least squares on the orthogonal distances of all the points, repeats included, as metrology
        standards define it. `origin` then tells only which side was seen.
    axis : (3,) array_like, optional
        The known direction, either way, of the axis of a cylinder, cone or torus, or of a plane's normal.

    Returns
    -------
    Surface
        Its `inliers` marks the points that it holds.

    Raises
    ------
    ValueError
        If the points cannot fix the shape: too few, all on one curve, or flat where a radius is wanted.

    Examples
    --------
    >>> rng = np.random.default_rng(0)
    >>> ways = rng.normal(size=(500, 3))
    >>> ball = 2 * ways / np.linalg.norm(ways, axis=1, keepdims=True)
    >>> surface = fit(np.vstack([ball, rng.uniform(-3, 3, (400, 3))]))
    >>> surface.kind, round(surface.radius, 6), surface.pixels
    ('sphere', 2.0, 500)
    """
    grid = _own_points(points)
    flat = grid.reshape(-1, 3)
    core, flags = _core.fit(
        flat,
        None if kind is None else kind_index(kind),
        None if origin is None else as_floats(origin, 3, "origin"),
        None if radius is None else as_floats(radius, 1, "radius")[0],
        None if noise is None else as_floats(noise, 1, "noise")[0],
        bool(outliers),
        None if axis is None else as_floats(axis, 3, "axis"),
    )
    inliers = flags.view(bool).reshape(grid.shape[:-1])
    inliers.setflags(write=False)
    return wrap(core, Patches(lambda: [_core.patch(core, flat, flags)]), inliers=inliers)


def _own_points(points: Any) -> Any:
    """A copy, since the face is measured from it later."""
    if np.shape(points) == (0,):
        return np.empty((0, 3))
    return stored(as_points(points)).astype(float, copy=False)
