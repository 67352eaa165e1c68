"""A map's coordinate system. Its heights may have another unit than its positions, such as feet over metres."""

import re
from collections.abc import Mapping

from . import files

# GeoTIFF's keys, which LAS has too, and the values that matter.
MODEL_TYPE, GEOGRAPHIC = 1024, 2
PROJECTED_SYSTEM, LINEAR_UNIT, VERTICAL_SYSTEM, VERTICAL_UNIT = 3072, 3076, 4096, 4099
UNDEFINED, USER_DEFINED = 0, 32767
# GeoTIFF 1.0's own codes for heights above an ellipsoid or a sea level. They imply no unit.
SYSTEMS_WITHOUT_UNIT = (UNDEFINED, USER_DEFINED, *range(5001, 5034), *range(5101, 5107))
# By EPSG's code: the metre, the foot and the US survey foot.
METRES = {9001: 1.0, 9002: 0.3048, 9003: 1200 / 3937}
WKT_UNIT = re.compile(r'UNIT\["[^"]*",\s*(0?\.\d*[1-9]\d*|[1-9]\d*\.?\d*)[,\]]')
IN_DEGREES = "Its positions are in degrees, and its heights are not. Project it to a map in lengths."


def height_factor(keys: Mapping[int, int]) -> float:
    """What takes heights to the unit of x and y, by GeoTIFF's keys. It is 1 unless they tell both units."""
    if keys.get(MODEL_TYPE) == GEOGRAPHIC:
        raise ValueError(IN_DEGREES)
    vertical, horizontal = (
        (keys.get(unit, UNDEFINED), keys.get(system, UNDEFINED))
        for unit, system in ((VERTICAL_UNIT, VERTICAL_SYSTEM), (LINEAR_UNIT, PROJECTED_SYSTEM))
    )
    if any(unit == UNDEFINED and system in SYSTEMS_WITHOUT_UNIT for unit, system in (vertical, horizontal)):
        return 1
    return _metres(*vertical) / _metres(*horizontal)


def height_factor_of_wkt(text: str) -> float:
    """The same, by the well-known text of a LAS or `.prj` file."""
    if re.search(r"GEOG(CS|CRS|RAPHIC)", text) and not re.search(r"PROJC(RS|S)", text):
        raise ValueError(IN_DEGREES)
    # Each system names the unit of its axes last, with its length in metres.
    horizontal, *vertical = (WKT_UNIT.findall(part) for part in re.split(r"VERT_?CS|VERTCRS", text, maxsplit=1))
    metres = [float(units[-1]) for units in (horizontal, *vertical) if units]
    return metres[1] / metres[0] if len(metres) == 2 else 1


def _metres(unit: int, system: int) -> float:
    """The length of a stated unit, or else of the one that the system's EPSG code implies."""
    if unit in METRES:
        return METRES[unit]
    if unit != UNDEFINED:
        raise ValueError(f"Its unit, of code {unit}, is neither the metre nor a foot. Convert it to one of them.")
    pyproj = files.optional("pyproj", "geo")
    try:
        return float(pyproj.CRS.from_epsg(system).axis_info[0].unit_conversion_factor)
    except pyproj.exceptions.CRSError as error:
        raise ValueError(f"The unit of its coordinate system, EPSG:{system}, is unknown. State the unit.") from error
