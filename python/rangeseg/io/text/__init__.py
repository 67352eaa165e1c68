"""Plain text: points, one a line, or a matrix of heights or depths."""

from pathlib import Path

from .. import files
from ..scans import Cloud, Request, Scan
from . import esri, gocator, gwyddion, matrix, points
from .tables import find_table


def read(path: Path, request: Request) -> Scan:
    data = files.mapped_text(path)
    if (start := gocator.table_start(data)) is not None:
        return gocator.read(data, start)
    if header := esri.header(data):
        return esri.read(data, *header, path, request)
    table = find_table(data)
    if gwyddion.has_header(table):
        return gwyddion.read(table, request)
    is_matrix = request.takes_as_raster(table.width) and path.suffix.lower() not in (".xyz", ".pts")
    if is_matrix and not points.named_columns(table):
        return matrix.read(table, request)
    return Cloud(points.read(table, request))
