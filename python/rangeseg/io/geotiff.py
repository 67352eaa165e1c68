"""What GeoTIFF's and GDAL's tags state: where the pixels lie, and what their values mean."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import crs, files
from .scans import Raster, Request

PIXEL_SCALE, TIE_POINT, TRANSFORMATION, KEY_DIRECTORY, GDAL_METADATA = 33550, 33922, 34264, 34735, 42112
# A key of the directory, and the value that matters.
RASTER_TYPE, PIXEL_IS_POINT = 1025, 2


def is_placed(tags: Any) -> bool:
    return PIXEL_SCALE in tags or TRANSFORMATION in tags


def raster(values: NDArray[Any], tags: Any, request: Request) -> Raster:
    """A pitch of the user's own replaces the file's pitch and place."""
    keys = {
        key: value for key, where, _, value in np.reshape(tags.valueof(KEY_DIRECTORY, ()), (-1, 4))[1:] if not where
    }
    band = _band(tags)
    gain, offset = _value_map(tags, keys, band)
    if request.has_pitch or not is_placed(tags):
        return Raster(_mapped(values, gain, offset))
    factor = crs.height_factor(keys, band.get("unittype", ""))
    (dx, shear_x, x), (shear_y, dy, y) = _placement(tags).tolist()
    if shear_x or shear_y:
        raise ValueError("Its rows do not run along x. Warp it so that they do, or give pitch.")
    half = 0 if keys.get(RASTER_TYPE) == PIXEL_IS_POINT else 0.5
    heights = _mapped(values, gain * factor, offset * factor)
    return Raster(heights, scale=1, pitch=(dx, dy), corner=(x + half * dx, y + half * dy))


def _placement(tags: Any) -> NDArray[np.float64]:
    """The 2×3 matrix from (column, row, 1) to (x, y)."""
    if PIXEL_SCALE not in tags:
        return np.reshape(tags.valueof(TRANSFORMATION), (4, 4))[:2, [0, 1, 3]]
    dx, dy = tags.valueof(PIXEL_SCALE)[:2]
    column, row, _, x, y, _ = _tie_point(tags)
    return np.array([[dx, 0, x - column * dx], [0, -dy, y + row * dy]])


def _tie_point(tags: Any) -> list[float]:
    return list(np.ravel(tags.valueof(TIE_POINT, [0.0] * 6))[:6])


def _band(tags: Any) -> dict[str, str]:
    """What GDAL states of the values, by role."""
    from xml.etree import ElementTree

    items = ElementTree.fromstring(tags.valueof(GDAL_METADATA) or "<none/>")
    return {item.get("role", ""): item.text or "" for item in items}


def _value_map(tags: Any, keys: dict[int, int], band: dict[str, str]) -> tuple[float, float]:
    """The gain and offset from values to heights. Like GDAL, it trusts the scale in z only with a vertical system."""
    if "scale" in band or "offset" in band:
        return float(band.get("scale", 1)), float(band.get("offset", 0))
    if crs.VERTICAL_SYSTEM in keys and PIXEL_SCALE in tags and (gain := tags.valueof(PIXEL_SCALE)[2]):
        return gain, _tie_point(tags)[5] - gain * _tie_point(tags)[2]
    return 1, 0


def _mapped(values: NDArray[Any], gain: float, offset: float) -> NDArray[Any]:
    if (gain, offset) == (1, 0):
        return values
    heights: NDArray[Any] = files.with_default_gaps(values).astype(float) * gain + offset
    return heights
