"""Points that lie on no sensor's grid."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .arrays import Vec3, as_floats, as_numbers, stored


class PointCloud:
    """Points in any order, from any number of viewpoints. Make one with `read` or `from_cloud`.

    Attributes
    ----------
    normals : (N, 3) ndarray or None
        As given.
    origins : (N, 3) ndarray or None
        The sensor's position for each point, if they come from several.
    origin : (float, float, float) or None
        Where the rays start, if the points are a single scan.
    direction : (float, float, float) or None
        The unit vector along which the rays run, if they are parallel.
    stamp_ns, frame_id
        As for a `RangeImage`.
    """

    def __init__(
        self,
        values: NDArray[Any],
        normals: NDArray[Any] | None = None,
        origins: NDArray[Any] | None = None,
        origin: Vec3 | None = None,
        direction: Vec3 | None = None,
        stamp_ns: int | None = None,
        frame_id: str | None = None,
    ) -> None:
        self.core = _core.Cloud(values, normals, origins, origin, direction)
        self.values = values
        self.normals = normals
        self.origins = origins
        self.origin = origin if direction is None else None
        self.direction = None if direction is None else as_floats(self.core.direction, 3, "direction")
        self.stamp_ns = stamp_ns
        self.frame_id = frame_id

    def __reduce__(self) -> tuple[Any, ...]:
        sides = self.normals, self.origins, self.origin, self.direction
        return PointCloud, (self.values, *sides, self.stamp_ns, self.frame_id)

    def __repr__(self) -> str:
        known = [name for name in ("normals", "origins") if getattr(self, name) is not None]
        known += [f"{name}={getattr(self, name)}" for name in ("origin", "direction") if getattr(self, name)]
        return f"PointCloud({', '.join([f'{self.point_count} points', *known])})"

    @property
    def shape(self) -> tuple[int]:
        """(N,): the shape of its labels, and of a mask."""
        return (self.point_count,)

    @property
    def point_count(self) -> int:
        """N."""
        return len(self.values)

    @property
    def points(self) -> NDArray[np.float64]:
        """(N, 3), NaN where there is no return."""
        return self.core.points()

    def per_point(self, values: ArrayLike) -> NDArray[Any]:
        """The same (N, ...) values, so that code written for `RangeImage.per_point` serves for a cloud too."""
        values = np.asarray(values)
        if values.shape[:1] != self.shape:
            raise ValueError(f"values need the cloud's shape {self.shape}, got {values.shape}.")
        return values


def from_cloud(
    xyz: Any, normals: ArrayLike | None = None, origins: ArrayLike | None = None, *, direction: ArrayLike | None = None
) -> PointCloud:
    """Make a cloud from points in any order, seen from any number of viewpoints.

    Surfaces face the way of `normals`, or else toward the sensor. If neither is known, they face outward.

    Parameters
    ----------
    xyz : (N, 3) array_like, or an Open3D point cloud
        NaN, or a point at its sensor's position, means no return. A fourth column, an intensity, is ignored.
    normals : (N, 3) array_like, optional
        Of any length. Zero or NaN where one is not known.
    origins : (N, 3) or (3,) array_like, optional
        The sensor's position for each point, or for all of them.
    direction : (3,) array_like, optional
        In place of `origins` for parallel rays, the way they run: (0, 0, -1) for a view from above.

    Examples
    --------
    >>> from_cloud(np.random.default_rng(0).random((500, 3)), origins=(0, 0, 5))
    PointCloud(500 points, origin=(0.0, 0.0, 5.0))
    """
    if hasattr(xyz, "to_legacy"):
        xyz = xyz.to_legacy()
    points = as_numbers(getattr(xyz, "points", xyz), "xyz")
    if points.ndim != 2 or points.shape[1] not in (3, 4):
        raise ValueError(f"xyz needs shape (N, 3), got {points.shape}. For an (H, W, 3) grid, use from_points.")
    if len(points) > _core.MAX_POINTS:
        raise ValueError(f"{len(points):,} points are more than the limit of {_core.MAX_POINTS:,}. Split the cloud.")
    if origins is not None and direction is not None:
        raise ValueError("Give origins or a direction, not both.")
    is_one_origin = origins is not None and np.ndim(origins) == 1
    return PointCloud(
        stored(points[:, :3]),
        normals=_one_a_point(normals, "normals", len(points)),
        origins=None if is_one_origin else _one_a_point(origins, "origins", len(points)),
        origin=as_floats(origins, 3, "origins") if is_one_origin else None,
        direction=None if direction is None else as_floats(direction, 3, "direction"),
    )


def _one_a_point(vectors: ArrayLike | None, name: str, count: int) -> NDArray[Any] | None:
    if vectors is None:
        return None
    array = as_numbers(vectors, name)
    if array.shape != (count, 3):
        raise ValueError(f"{name} need shape ({count}, 3), one for each point, got {array.shape}.")
    return stored(array)
