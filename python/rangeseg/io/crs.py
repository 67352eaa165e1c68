"""A map's coordinate system. Its heights may have another unit than its positions, such as feet over metres."""

import re
from collections.abc import Mapping

from . import files
from .units import METRES

# GeoTIFF's keys, which LAS has too, and the values that matter.
MODEL_TYPE, GEOGRAPHIC = 1024, 2
PROJECTED_SYSTEM, LINEAR_UNIT, VERTICAL_SYSTEM, VERTICAL_UNIT = 3072, 3076, 4096, 4099
USER_DEFINED = 32767
# GeoTIFF 1.0's own codes for heights above an ellipsoid or a sea level. They imply no unit.
SYSTEMS_WITHOUT_UNIT = (USER_DEFINED, *range(5001, 5034), *range(5101, 5107))
UNITS_BY_EPSG_CODE = {9001: "metre", 9002: "foot", 9003: "us survey foot"}
WKT_UNIT = re.compile(r'UNIT\["[^"]*",\s*(0?\.\d*[1-9]\d*|[1-9]\d*\.?\d*)[,\]]')
IN_DEGREES = "Its positions are in degrees, and its heights are not. Project it to a map in lengths."


def height_factor(keys: Mapping[int, int], height_unit: str = "") -> float:
    """What takes heights to the unit of x and y, by GeoTIFF's keys. It is 1 unless both units are known."""
    if keys.get(MODEL_TYPE) == GEOGRAPHIC:
        raise ValueError(IN_DEGREES)
    vertical = METRES.get(height_unit.lower()) or _metres(keys.get(VERTICAL_UNIT), keys.get(VERTICAL_SYSTEM))
    horizontal = vertical and _metres(keys.get(LINEAR_UNIT), keys.get(PROJECTED_SYSTEM))
    return vertical / horizontal if vertical and horizontal else 1


def height_factor_of_wkt(text: str) -> float:
    """The same, by the well-known text of a LAS or `.prj` file."""
    if re.search(r"GEOG(CS|CRS|RAPHIC)", text) and not re.search(r"PROJC(RS|S)", text):
        raise ValueError(IN_DEGREES)
    # Each system names the unit of its axes last, with its length in metres.
    horizontal, *vertical = (WKT_UNIT.findall(part) for part in re.split(r"VERT_?CS|VERTCRS", text, maxsplit=1))
    metres = [float(units[-1]) for units in (horizontal, *vertical) if units]
    return metres[1] / metres[0] if len(metres) == 2 else 1


def _metres(unit: int | None, system: int | None) -> float | None:
    """The length of a stated unit, or else of the one that the system's EPSG code implies."""
    if unit in UNITS_BY_EPSG_CODE:
        return METRES[UNITS_BY_EPSG_CODE[unit]]
    if unit:
        raise ValueError(f"Its unit, of code {unit}, is neither the metre nor a foot. Convert it to one of them.")
    if not system or system in SYSTEMS_WITHOUT_UNIT:
        return None
    pyproj = files.optional("pyproj", "geo")
    try:
        return float(pyproj.CRS.from_epsg(system).axis_info[0].unit_conversion_factor)
    except pyproj.exceptions.CRSError as error:
        raise ValueError(f"The unit of its coordinate system, EPSG:{system}, is unknown. State the unit.") from error
