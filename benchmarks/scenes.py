"""The frames that the segmenter is timed on."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import rangeseg as rs
from numpy.typing import NDArray
from rangeseg import simulate

VGA = (480, 640)
KINECT = "formats/open3d/camera_primesense.json"
# The depth image, its camera, and metres a count.
REAL_FRAMES = {
    "OSD, cans": ("osd/derived/learn33_depth.png", KINECT, 1e-3),
    "OSD, boxes": ("osd/derived/learn17_depth.png", KINECT, 1e-3),
    "TUM, desk": ("formats/open3d/TUM_depth.png", KINECT, 2e-4),
    "TUM, office": ("formats/tum/1341848230.910894.png", "formats/tum/TUM_fr3_long_val.K", 2e-4),
    "7-Scenes": ("formats/sevenscenes/frame-000150.depth.png", "formats/sevenscenes/camera-intrinsics.txt", 1e-3),
    "Linemod": ("formats/bop_lmo/depth.png", "formats/bop_lmo/camera.json", 1e-3),
    "YCB-Video": ("ycb_video/000002-depth.png", rs.Camera(1066.778, 1067.487, 312.9869, 241.3109), 1e-4),
    "CAPE, tunnel": ("cape/depth_0.png", rs.Camera(575.93, 576.41, 315.15, 230.59), 1e-3),
    "RealSense, 720p": ("cleargrasp_d435/000000080-opaque-depth-img.exr", "cleargrasp_d435/camera_intrinsics.yaml", 1),
}


def real(folder: Path) -> Iterator[tuple[str, rs.RangeImage]]:
    for name, (file, camera, scale) in REAL_FRAMES.items():
        yield name, rs.read(folder / file, folder / camera if isinstance(camera, str) else camera, scale)


def simulated() -> dict[str, simulate.Scan]:
    return {
        "clean": simulate.scanner(0, world=simulate.showcase()),
        "noisy": simulate.stereo(0, world=simulate.showcase(1.0)),
        "cluttered": simulate.tof(0),
    }


def hostile() -> dict[str, rs.RangeImage]:
    """Frames with little or nothing to find, in whole millimetres."""
    rng, (row, column) = np.random.default_rng(0), np.indices(VGA)
    depths = {"pure noise": rng.uniform(500, 5000, VGA), "foliage": _foliage(rng)}
    for side in (1, 4, 16):
        depths[f"checkerboard of jumps, {side} px"] = 1000 + 500 * ((row // side + column // side) % 2)
    counts = {name: np.rint(z + rng.normal(0, 2, VGA)).astype(np.uint16) for name, z in depths.items()}
    return {name: rs.from_depth(z, _camera(VGA), 1e-3) for name, z in counts.items()}


def _foliage(rng: np.random.Generator, leaves: int = 6000, radius: int = 7) -> NDArray[np.float64]:
    """Small tilted discs at every depth, before a wall."""
    depth, (y, x) = np.full(VGA, 3000.0), np.mgrid[-radius : radius + 1, -radius : radius + 1]
    for top, left in rng.integers(0, np.subtract(VGA, 2 * radius), (leaves, 2)):
        leaf = rng.uniform(1000, 2500) + rng.normal(0, 3) * x + rng.normal(0, 3) * y
        behind = depth[top : top + len(y), left : left + len(x)]
        np.minimum(behind, leaf, out=behind, where=np.hypot(x, y) <= radius)
    return depth


def ball_before_wall(shape: tuple[int, int]) -> rs.RangeImage:
    """Two surfaces at any resolution. The simulator would need gigabytes for the largest."""
    camera, (row, column) = _camera(shape), np.indices(shape, np.float32, sparse=True)
    x, y = (column - camera.cx) / camera.fx, (row - camera.cy) / camera.fy
    squared = 1 + x**2 + y**2
    with np.errstate(invalid="ignore"):
        ball = (1.5 - np.sqrt(1.5**2 - squared * (1.5**2 - 0.3**2))) / squared
    noise = 0.002 * np.random.default_rng(0).standard_normal(shape, np.float32)
    return rs.from_depth(np.fmin(ball, 2 / (1 - 0.3 * x)) + noise, camera)


def tray_of_parts(shape: tuple[int, int]) -> rs.RangeImage:
    """One height map repeated, so that the count of surfaces grows with that of pixels."""
    tile = _parts()
    rows, columns = (np.arange(count) % period for count, period in zip(shape, tile.shape, strict=True))
    return rs.from_height_map(tile.values[np.ix_(rows, columns)], tile.layout.pitch)


@cache
def _parts() -> rs.RangeImage:
    return simulate.profiler(0, VGA).image


def _camera(shape: tuple[int, int]) -> rs.Camera:
    return rs.Camera(0.8 * shape[1], 0.8 * shape[1], (shape[1] - 1) / 2, (shape[0] - 1) / 2)
