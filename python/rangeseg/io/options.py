"""What the user says about a file, and how it turns the file's content into a range image, a cloud or a mesh."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from ..arrays import as_floats, as_points, as_raster, returns_among, stored
from ..camera import Camera
from ..cloud import PointCloud, from_cloud
from ..image import RangeImage, adopt_points, from_depth, scale_of
from ..layouts import HeightLayout, PointLayout
from ..mesh import Mesh
from .cameras import Calibration, read_calibration
from .files import with_default_gaps
from .scans import ZERO, Cloud, Polygons, Raster, Request, Scan

# A principal point farther than this share of the image from its middle indicates intrinsics for another resolution.
MAX_OFF_CENTRE = 1 / 6

CameraLike = Camera | str | os.PathLike[str]
Source = RangeImage | PointCloud | Mesh


@dataclass(frozen=True)
class Options:
    camera: CameraLike | None = None
    scale: float | None = None
    pitch: ArrayLike | None = None
    origin: ArrayLike | None = None
    direction: ArrayLike | None = None
    channel: str | None = None
    columns: Sequence[int] | None = None
    skip: Sequence[int] | None = None
    empty_rows: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.camera, Camera | str | os.PathLike | None):
            raise ValueError(f"camera needs a Camera(fx, fy, cx, cy) or the path of a file, got {self.camera!r}.")
        if self.origin is not None and self.direction is not None:
            raise ValueError("Give origin for rays from one point, or direction for parallel rays, but not both.")
        object.__setattr__(self, "columns", _indices(self.columns, 3, "columns (x, y, z)"))
        object.__setattr__(self, "skip", _indices(self.skip, 2, "skip (rows, columns)"))
        if self.columns is not None and len(set(self.columns)) < 3:
            raise ValueError(f"columns needs three different ones, got {self.columns}.")
        if self.empty_rows not in (None, "keep", "drop"):
            raise ValueError(f"empty_rows needs 'keep' or 'drop', got {self.empty_rows!r}.")

    @property
    def request(self) -> Request:
        is_placed = self.camera is not None, self.pitch is not None
        return Request(self.channel, *is_placed, self.columns, self.skip, self.empty_rows)

    @property
    def _has_viewpoint(self) -> bool:
        return self.origin is not None or self.direction is not None

    def source(self, scan: Scan, path: Path) -> Source:
        if isinstance(scan, Polygons) and not self._has_viewpoint:
            vertices = np.ascontiguousarray(self._scaled(Cloud(scan.vertices)).xyz, np.float64)
            return Mesh(vertices, _core.triangulate(vertices, scan.sizes, scan.corners))
        scan = _vertices_of(scan) if isinstance(scan, Polygons) else scan
        source = self._view(scan, path)
        source.stamp_ns, source.frame_id = scan.stamp_ns, scan.frame_id
        return source

    def _view(self, scan: Raster | Cloud, path: Path) -> RangeImage | PointCloud:
        if isinstance(scan, Raster):
            image = self._raster_image(scan, path)
            if not self._has_viewpoint:
                return image
            cloud = Cloud(image.points)
        else:
            cloud = self._scaled(scan)
        if self.origin is not None:
            return adopt_points(cloud.xyz, self.origin, None)
        direction = cloud.direction if self.direction is None else self.direction
        if cloud.xyz.ndim == 3 or direction is not None:
            return adopt_points(cloud.xyz, cloud.origin or ZERO, direction)
        with suppress(ValueError):  # They are no single view, so any viewpoint is only that of the first scan.
            view = adopt_points(cloud.xyz, cloud.origin or ZERO, None)
            if isinstance(view, RangeImage):
                return view
            # Only a grid proves a viewpoint. From its own middle, a merged scan of a tank is one view too.
            if cloud.origin is not None and not cloud.may_be_merged:
                return view if cloud.normals is None else from_cloud(cloud.xyz, cloud.normals, cloud.origin)
        return from_cloud(cloud.xyz, cloud.normals)

    def stations(self, scans: Iterable[Scan]) -> PointCloud:
        """The returns of all the scans, each with the position of its station."""
        if self._has_viewpoint:
            raise ValueError(
                "Stations that are read as one cloud keep their own viewpoints. Give no origin or direction."
            )
        points, origins = [np.empty((0, 3))], []
        for scan in scans:
            assert isinstance(scan, Cloud)
            xyz = (cloud := self._scaled(scan)).xyz.reshape(-1, 3)
            points.append(xyz[returns_among(xyz, cloud.origin)])
            origins.append(cloud.origin or (np.nan,) * 3)
        counts = [len(part) for part in points[1:]]
        # Scans that were merged before the export all claim to stand at zero.
        is_known = len(set(origins)) > 1 and np.isfinite(origins).any()
        return PointCloud(np.concatenate(points), origins=np.repeat(origins, counts, axis=0) if is_known else None)

    def points(self, scan: Scan, path: Path) -> NDArray[np.float64]:
        """The returns of a scan, with no need for a grid or a single view."""
        if isinstance(scan, Raster):
            xyz = self._raster_image(scan, path).points
        elif (cloud := self._scaled(_vertices_of(scan) if isinstance(scan, Polygons) else scan)).xyz.ndim == 3:
            xyz = RangeImage(cloud.xyz, PointLayout(cloud.origin or ZERO, cloud.direction)).points
        else:
            xyz = cloud.xyz
        xyz = xyz.reshape(-1, 3)
        is_return = returns_among(xyz, ZERO)
        # One point at zero may be real. Several are a sensor's mark for no return.
        if np.count_nonzero(is_return) + 1 >= np.count_nonzero(is_finite := returns_among(xyz, None)):
            is_return = is_finite
        return np.asarray(xyz if is_return.all() else xyz[is_return], float)

    def _scaled(self, cloud: Cloud) -> Cloud:
        xyz = stored(as_points(cloud.xyz), copy=False)
        # Next to a camera or a pitch, the scale is that of the rasters in a folder of mixed files.
        if self.scale is None or self.camera is not None or self.pitch is not None:
            return replace(cloud, xyz=xyz)
        scale = scale_of(xyz, self.scale)
        origin: Any = cloud.origin and tuple(scale * value for value in cloud.origin)
        return replace(cloud, xyz=np.multiply(xyz, scale, dtype=float), origin=origin)

    def _raster_image(self, raster: Raster, path: Path) -> RangeImage:
        values = as_raster(raster.values, "The image")
        if raster.pitch is not None:
            return self._height_image(raster)
        if self.camera is not None and self.pitch is not None:
            raise ValueError("Give camera for a depth image, or pitch for a height map, but not both.")
        if self.pitch is not None:
            return self._height_image(raster)
        calibration = self._calibration(raster, path)
        # A camera file's scale is for the sensor's counts; floats have been converted already.
        stated = raster.scale or (None if values.dtype.kind == "f" else calibration.scale)
        return from_depth(values, calibration.camera, stated if self.scale is None else self.scale)

    def _calibration(self, raster: Raster, path: Path) -> Calibration:
        camera = raster.camera if self.camera is None else self.camera
        if camera is None:
            raise ValueError(
                "It holds one value a pixel, and does not say where the pixels lie. "
                "Give camera (the intrinsics) for a depth image, or pitch (dx, dy) for a height map."
            )
        if isinstance(camera, Camera):
            return Calibration(camera)
        calibration = read_calibration(Path(camera), path.stem)
        found, (rows, columns) = calibration.camera, raster.values.shape
        off_centre = max(abs(found.cx / max(columns, 1) - 0.5), abs(found.cy / max(rows, 1) - 0.5))
        if found.size is None and off_centre > MAX_OFF_CENTRE:
            raise ValueError(
                f"The image is {columns}×{rows}, but the camera's centre ({found.cx:g}, {found.cy:g}) suits about "
                f"{2 * found.cx + 1:.0f}×{2 * found.cy + 1:.0f}. Use the intrinsics of this resolution. If these are "
                "right, pass them as a Camera, or in a file that states the width and height."
            )
        return calibration

    def _height_image(self, raster: Raster) -> RangeImage:
        values, is_counts = with_default_gaps(raster.values), raster.values.dtype.kind != "f"
        given = self.scale if raster.pitch is None or self.camera is None else None
        scale = scale_of(values, raster.scale if given is None else given)
        z = stored(values, copy=False) if scale == 1 else np.multiply(stored(values), scale, dtype=float)
        # Floats share their unit with a stated pitch. Counts do not.
        unit = 1.0 if is_counts else scale
        corner: Any = tuple(unit * length for length in raster.corner)
        pitch = np.multiply(raster.pitch or np.nan, unit) if self.pitch is None else self.pitch
        return RangeImage(z, HeightLayout(as_floats(pitch, 2, "pitch (dx, dy)"), corner))


def _vertices_of(polygons: Polygons) -> Cloud:
    """An STL repeats each vertex for each of its triangles. Those count once."""
    xyz = np.ascontiguousarray(polygons.vertices)
    if len(xyz) == len(polygons.corners):
        xyz = xyz[np.sort(np.unique(xyz.view(f"V{3 * xyz.itemsize}"), return_index=True)[1])]
    return Cloud(xyz)


def _indices(values: Any, count: int, name: str) -> tuple[int, ...] | None:
    if values is None:
        return None
    array = np.asarray(values)
    if array.shape != (count,) or array.dtype.kind not in "iu" or array.min() < 0:
        raise ValueError(f"{name} needs {count} whole numbers from 0, got {values!r}.")
    return tuple(array.tolist())
