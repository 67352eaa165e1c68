"""Users' arrays and numbers, checked and put in the form that the core takes."""

import numbers
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core

Vec3 = tuple[float, float, float]


def is_number(value: object, kind: type = numbers.Real) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool)


def as_numbers(values: ArrayLike, name: str) -> NDArray[Any]:
    """An array of integers or floats. A masked array stays masked."""
    array = np.asanyarray(values)
    if array.dtype.kind not in "iuf":
        raise ValueError(f"{name} needs integers or floats, got {array.dtype}. To read a file, use read.")
    return array


def as_raster(values: ArrayLike, name: str) -> NDArray[Any]:
    """An (H, W) array of numbers, also from (H, W, 1)."""
    array = as_numbers(values, name)
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[..., 0]
    if array.ndim != 2:
        raise ValueError(f"{name} needs shape (H, W), got {array.shape}. For an (H, W, 3) grid, use from_points.")
    check_size(*array.shape)
    return array


def as_points(xyz: Any, *, drop_intensity: bool = False) -> NDArray[Any]:
    """An (H, W, 3) or (N, 3) array of numbers, also from an Open3D point cloud of either kind."""
    if hasattr(xyz, "to_legacy"):
        xyz = xyz.to_legacy()
    array = as_numbers(getattr(xyz, "points", xyz), "xyz")
    if drop_intensity and array.ndim in (2, 3) and array.shape[-1] == 4:
        array = array[..., :3]
    if array.ndim not in (2, 3) or array.shape[-1] != 3:
        raise ValueError(
            f"xyz needs shape (H, W, 3) or (N, 3), got {array.shape}. "
            "For one value a pixel, use from_depth or from_height_map."
        )
    check_size(array.size // 3)
    return array


def as_floats(values: Any, count: int, name: str) -> tuple[Any, ...]:
    """A tuple of `count` finite floats."""
    try:
        array = np.asarray(values, float).reshape(count)
    except (TypeError, ValueError):
        array = np.array(np.nan)
    if not np.isfinite(array).all():
        wanted = "a finite number" if count == 1 else f"{count} finite numbers"
        raise ValueError(f"{name} needs {wanted}, got {values!r}.")
    return tuple(array.tolist())


def as_unit(values: Any, name: str) -> Vec3:
    """A vector of any length, scaled to length 1."""
    x, y, z = as_floats(values, 3, name)
    length = float(np.hypot(np.hypot(x, y), z))
    if length == 0:
        raise ValueError(f"{name} needs a non-zero vector, such as (0, 0, -1) for straight down.")
    return x / length, y / length, z / length


def thread_count(threads: int | None) -> int:
    """As the core takes it: a 32-bit count, with 0 for every core."""
    if threads is None:
        return 0
    if not isinstance(threads, int | numbers.Integral) or threads < 1:
        raise ValueError(f"threads must be a positive whole number, or None for every core; got {threads!r}.")
    return min(int(threads), 2**31 - 1)


def check_size(rows: int, columns: int = 1) -> None:
    """Refuse a grid that no image can have, before memory is taken for it."""
    if min(rows, columns) < 0:
        raise ValueError(f"A grid cannot have {rows} × {columns} pixels.")
    if max(rows, columns, rows * columns) > _core.MAX_PIXELS:
        raise ValueError(f"{rows * columns:,} pixels are more than the limit of {_core.MAX_PIXELS:,}. Split the scan.")


def returns_among(xyz: NDArray[Any], origin: Vec3 | None) -> NDArray[np.bool_]:
    """Which of (N, 3) points are finite and not at `origin`."""
    x, y, z = np.isfinite(xyz).T
    is_return: NDArray[np.bool_] = x & y & z
    if origin is not None:
        at = np.array(origin, xyz.dtype)
        suspects = np.flatnonzero(xyz[:, 2] == at[2])
        is_return[suspects[(xyz[suspects] == at).all(axis=1)]] = False
    return is_return


def stored(array: NDArray[Any], *, keep_uint16: bool = False, copy: bool = True) -> NDArray[Any]:
    """Contiguous native values, in the smallest type of the core's that holds them exactly. Masked: no return."""
    kind, size = array.dtype.kind, array.dtype.itemsize
    counts = keep_uint16 and kind == "u" and size <= 2
    dtype = np.uint16 if counts else np.float32 if size <= (4 if kind == "f" else 2) else np.float64
    # Asking for the mask spares plain arrays the import of np.ma.
    mask = getattr(array, "mask", None)
    if mask is None and not copy:
        return np.require(array, dtype, ["C", "A", "E"])
    values = np.array(array, dtype, order="C")
    if mask is not None:
        values[mask] = 0 if counts else np.nan
    return values
