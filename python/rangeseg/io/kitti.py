"""KITTI's lidar sweeps: x, y, z and intensity as little-endian float32, with no header."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..arrays import check_size
from . import files
from .scans import ZERO, Cloud

POINT_BYTES = 16
# KITTI's intensity ends at 1. Other sensors' sweeps in this layout keep counts of up to 16 bits.
MAX_INTENSITY = 65535
# In metres. Bytes of another type give floats far outside these.
MIN_REACH, MAX_REACH = 1e-2, 1e6
NO_SWEEP = (
    "A .bin must hold KITTI's x, y, z and intensity, as four float32 a point, but {}. "
    "Load it with numpy.fromfile, and use from_points or from_depth."
)


def read(path: Path) -> Cloud:
    count, rest = divmod(size := path.stat().st_size, POINT_BYTES)
    if rest:
        raise ValueError(NO_SWEEP.format(f"its {size:,} bytes are no multiple of {POINT_BYTES}"))
    check_size(count)
    points = files.records(files.mapped(path), 0, 4 * count, np.dtype("<f4")).reshape(count, 4)
    if not _is_sweep(points[~np.isnan(points).any(axis=1)]):
        raise ValueError(NO_SWEEP.format("read so, its numbers are no positions and intensities"))
    return Cloud(points[:, :3].copy(), ZERO)


def _is_sweep(points: NDArray[np.float32]) -> bool:
    """Records of another length put coordinates in the fourth column, and an image makes all four alike."""
    xyz, intensity = points[:, :3], points[:, 3]
    if not MIN_REACH < abs(xyz).max(initial=0) < MAX_REACH:
        return False
    is_unlike = xyz.min() < 0 or intensity.max() <= 1 < xyz.max()
    return bool(is_unlike and 0 <= intensity.min() <= intensity.max() <= MAX_INTENSITY)
