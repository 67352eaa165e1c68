"""Range images, and the three ways to make one from an array."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .arrays import Vec3, as_floats, as_points, as_raster, as_unit, stored
from .camera import Camera
from .cloud import PointCloud
from .layouts import DepthLayout, HeightLayout, Layout, PointLayout


class RangeImage:
    """A grid of measurements from one viewpoint. Make one with `read` or a `from_*` function.

    ``image[rows, columns]``, with slices, is a cropped or thinned image from the same sensor.

    Attributes
    ----------
    stamp_ns : int or None
        For a frame of a ROS bag: the time in its header, in nanoseconds.
    frame_id : str or None
        For a frame of a ROS bag: the name of the coordinate frame that its points are in.
    """

    def __init__(
        self,
        values: NDArray[Any],
        layout: Layout,
        pixels: NDArray[np.int32] | None = None,
        stamp_ns: int | None = None,
        frame_id: str | None = None,
    ) -> None:
        self.stamp_ns = stamp_ns
        self.frame_id = frame_id
        self.values = values
        self.layout = layout
        self.core: _core.Image = layout.view(values)
        # Where the input was rearranged: the flat pixel index of each of its points, or -1.
        self._pixels = pixels

    def __reduce__(self) -> tuple[Any, ...]:
        return RangeImage, (self.values, self.layout, self._pixels, self.stamp_ns, self.frame_id)

    def __repr__(self) -> str:
        view = f"direction={self.direction}" if self.origin is None else f"origin={self.origin}"
        return f"RangeImage(shape={self.shape}, {view})"

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""
        return self.values.shape[0], self.values.shape[1]

    @property
    def points(self) -> NDArray[np.float64]:
        """(H, W, 3), NaN where there is no return."""
        return self.core.points()

    @property
    def origin(self) -> Vec3 | None:
        """Where the rays start, or None if they are parallel."""
        if self.direction is not None:
            return None
        return self.layout.origin if isinstance(self.layout, PointLayout) else (0.0, 0.0, 0.0)

    @property
    def direction(self) -> Vec3 | None:
        """The unit vector along which parallel rays run, or None if they leave one origin."""
        if isinstance(self.layout, HeightLayout):
            return 0.0, 0.0, -1.0
        return self.layout.direction if isinstance(self.layout, PointLayout) else None

    @property
    def point_count(self) -> int | None:
        """N if the image was made from (N, 3) points, or None if it came as a grid."""
        return None if self._pixels is None else self._pixels.size

    def per_point(self, grid: ArrayLike) -> NDArray[Any]:
        """Map a value for each pixel, such as its label, back to the points that the image was made from.

        Parameters
        ----------
        grid : (H, W, ...) array_like

        Returns
        -------
        (N, ...) ndarray
            In the order of the input; for an image that came as a grid, row by row. Points of an (N, 3) scan that
            are no return, that a slice left out, or that are an earlier echo of a ray, get 0, or NaN for floats.
        """
        grid = np.asarray(grid)
        if grid.shape[:2] != self.shape:
            raise ValueError(f"grid needs the image's shape {self.shape}, got {grid.shape}.")
        flat = grid.reshape(self.shape[0] * self.shape[1], *grid.shape[2:])
        if self._pixels is None:
            return flat
        nothing = np.full((1, *flat.shape[1:]), np.nan if flat.dtype.kind == "f" else 0, flat.dtype)
        return np.concatenate([flat, nothing]).take(self._pixels, axis=0)

    def __getitem__(self, key: tuple[slice, slice] | slice) -> "RangeImage":
        parts = (key, slice(None)) if isinstance(key, slice) else key
        if not (isinstance(parts, tuple) and len(parts) == 2 and all(isinstance(part, slice) for part in parts)):
            raise ValueError("An image takes two slices, as in image[100:200, ::2]. For pixels, index image.points.")
        rows, columns = (range(size)[part] for size, part in zip(self.shape, parts, strict=True))
        pixels = None
        if self._pixels is not None:
            renumbered = np.zeros(self.shape, np.int32)
            renumbered[parts] = np.arange(1, len(rows) * len(columns) + 1).reshape(len(rows), len(columns))
            pixels = self.per_point(renumbered) - 1
        layout = self.layout.sliced(rows, columns)
        return RangeImage(self.values[parts].copy(), layout, pixels, self.stamp_ns, self.frame_id)


def from_depth(depth: ArrayLike, camera: Camera, scale: float | None = None) -> RangeImage:
    """Make a range image from a depth camera's z image.

    Parameters
    ----------
    depth : (H, W) array_like
        Distance along the optical axis, not along the ray. Zero, negative, NaN, infinite and masked values mean no
        return, as does 65535 in uint16.
    camera : Camera
    scale : float, optional
        The length of one unit of `depth`, such as 0.001 to turn millimetres into metres. Integers need it.

    Examples
    --------
    >>> depth = np.full((480, 640), 2000, np.uint16)
    >>> from_depth(depth, Camera(525, 525, 320, 240), scale=0.001).points[240, 320]
    array([0., 0., 2.])
    """
    depth = as_raster(depth, "depth")
    if not isinstance(camera, Camera):
        raise ValueError(f"camera needs a Camera(fx, fy, cx, cy), got {camera!r}. For a file, use read_camera.")
    if camera.size is not None and camera.size != depth.shape[::-1]:
        raise ValueError(
            f"The image is {depth.shape[1]}×{depth.shape[0]}, but the camera is for {camera.size[0]}×{camera.size[1]}. "
            "Use the intrinsics of this resolution."
        )
    return RangeImage(stored(depth, keep_uint16=True), DepthLayout(camera, scale_of(depth, scale)))


def from_points(xyz: Any, origin: ArrayLike = (0, 0, 0), direction: ArrayLike | None = None) -> RangeImage | PointCloud:
    """Make a range image from the points of one view, or a cloud if they lie on no sensor's grid.

    Parameters
    ----------
    xyz : (H, W, 3) or (N, 3) array_like, or an Open3D point cloud
        NaN, or a point at `origin`, means no return. (N, 3) points, in any order, are put back on their grid if
        they have one. Either way `per_point` maps results back to them. A fourth value, an intensity, is ignored.
    origin : (3,) array_like
        The sensor's position, in the frame of the points.
    direction : (3,) array_like, optional
        For parallel rays, the way they run: (0, 0, -1) for a view from above. It replaces `origin`.

    Raises
    ------
    ValueError
        If (N, 3) points are no single view, or if the rows of a lidar grid are staggered.

    Examples
    --------
    >>> y, x = np.mgrid[:4, :6]
    >>> from_points(np.dstack([x, y, np.full((4, 6), 9)])).shape
    (4, 6)
    """
    return adopt_points(stored(as_points(xyz, drop_intensity=True)), origin, direction, destagger=False)


def from_height_map(z: ArrayLike, pitch: ArrayLike) -> RangeImage:
    """Make a range image from heights on a regular grid, seen from +z.

    Parameters
    ----------
    z : (H, W) array_like
        Pixel (row, column) is the point (column·dx, row·dy, z). NaN, masked values and the largest float32 of either
        sign mean no return.
    pitch : (float, float)
        The column and row spacing (dx, dy), in the unit of `z`.

    Examples
    --------
    >>> from_height_map(np.zeros((4, 6)), pitch=(0.5, 0.25)).points[2, 3]
    array([1.5, 0.5, 0. ])
    """
    return RangeImage(stored(as_raster(z, "z")), HeightLayout(as_floats(pitch, 2, "pitch (dx, dy)")))


def adopt_points(
    xyz: NDArray[Any], origin: ArrayLike, direction: ArrayLike | None, destagger: bool = True
) -> RangeImage | PointCloud:
    """`from_points` for an array that is in stored form and that nobody else holds."""
    layout = PointLayout(as_floats(origin, 3, "origin"), None if direction is None else as_unit(direction, "direction"))
    if xyz.ndim == 2:
        cloud = PointCloud(xyz, origin=layout.origin, direction=layout.direction)
        grid = _core.regrid(cloud.core)
        return cloud if grid is None else RangeImage(grid[0], layout, grid[1])
    image = RangeImage(xyz, layout)
    if _core.is_staggered(image.core):
        if destagger:
            return adopt_points(xyz.reshape(-1, 3), origin, None)
        raise ValueError(
            "The rows of this lidar grid are staggered: a column is one instant, not one azimuth. Destagger it, or "
            "pass xyz.reshape(-1, 3), which is put on a true grid, and map results back with per_point."
        )
    return image


def scale_of(values: NDArray[Any], scale: float | None) -> float:
    """The length of one unit of `values`."""
    if scale is None and values.dtype.kind != "f":
        raise ValueError(
            f"The values are integers ({values.dtype}), so they need a scale: the length of one count, "
            "such as 0.001 for millimetres in metres."
        )
    try:
        length = 1.0 if scale is None else float(scale)
    except (TypeError, ValueError):
        length = np.nan
    if not 0 < length < np.inf:
        raise ValueError(f"scale needs a positive number, the length of one unit of the values, got {scale!r}.")
    return length
