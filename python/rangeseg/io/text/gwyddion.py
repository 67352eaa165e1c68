"""Gwyddion's text export: a matrix under comments that give its extent and unit, in the user's language."""

import re
from dataclasses import replace

from ..scans import Raster, Request
from ..units import METRES
from . import matrix
from .tables import Table

# A line may be quoted or padded with empty cells by a spreadsheet.
LABEL, END = r'"?#[^:\n]*:\s*', r'[ \t",;]*'
SIDE = rf"{LABEL}(\d[\d.,]*(?:e[-+]?\d+)?) *([^\W\d]*){END}\n"
HEADER = re.compile(rf"{SIDE}{SIDE}{LABEL}([^\W\d]*){END}$", re.MULTILINE)


def has_header(table: Table) -> bool:
    found = _header(table)
    return found is not None and ("value units" in found[0] or {found[2], found[4]} <= METRES.keys())


def read(table: Table, request: Request) -> Raster:
    if re.compile(rb'\n"?#[^:\n]*: *\d').search(table.data, table.start):
        raise ValueError("It holds several channels. Export the heights by themselves.")
    raster = matrix.read(table, replace(request, has_camera=False, skip=request.skip or (0, 0)))
    if request.has_pitch or not (found := _header(table)):
        return raster
    width, width_unit, height, height_unit, unit = found.groups()
    if unknown := {width_unit, height_unit, unit} - METRES.keys():
        raise ValueError(f"Its unit {min(unknown)!r} is no known length. Give pitch, in the unit of the values.")
    rows, columns = raster.values.shape
    x, y = (float(side.replace(",", ".")) / METRES[unit] for side in (width, height))
    return replace(raster, pitch=(x * METRES[width_unit] / columns, y * METRES[height_unit] / rows))


def _header(table: Table) -> re.Match[str] | None:
    return HEADER.search("\n".join(title for title in table.titles if title.strip('",;')).lower())
