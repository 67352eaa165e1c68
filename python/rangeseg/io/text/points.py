"""A table with a point on each line."""

import re

import numpy as np
from numpy.typing import NDArray

from ..scans import Request
from ..units import METRES
from .tables import COMMENT, DELETE_OR_SKIP, NUMBER, Table, refuse_totals

AXIS_NAMES = (("x", "east", "easting"), ("y", "north", "northing"), ("z", "elevation", "height"))
WORD = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
BRACKETS = re.compile(r" *[(\[](.*?)[)\]]")
# The rows that a spreadsheet's user puts under the points.
SUMMARY = re.compile(rb'(?i)\n[ \t",;|]*((?:grand |sub)?(?:totals?|sum|mean|average|median|min|max|stde?v?|count))\b')
WHICH_COLUMNS = "Give columns: the numbers, from 0, of those that hold x, y and z."


def read(table: Table, request: Request) -> NDArray[np.float64]:
    rows, skipped = request.skip or _margins(table)
    table = table.after(rows)
    named = request.columns or named_columns(table)
    numeric = [k for k in table.numeric_columns() if k >= skipped]
    columns = list(named or numeric[:3])
    if len(columns) < 3 or max(columns) >= table.width:
        raise ValueError(f"It has {len(numeric)} columns of numbers. Points need x, y and z on each line.")
    if request.skip is None and min(columns) > 0 and (summary := SUMMARY.search(table.data, table.start)):
        raise ValueError(f"Its row {summary[1].decode()!r} may sum up the others. {DELETE_OR_SKIP}")
    # Between spaces a missing cell leaves no trace but a short row.
    xyz = table.read(columns, 1 + max(columns if named and table.dialect.separator != " " else columns + numeric))
    if (is_empty := np.isnan(xyz).all(axis=0)).any() and not is_empty.all():
        raise ValueError(f"Column {columns[is_empty.argmax()]} is empty. Points need x, y and z on each line.")
    if request.skip is None:
        refuse_totals(xyz, "row")
    if named:
        return np.multiply(xyz, _unit_factors(table, columns), out=xyz)
    header = [] if rows or not table.titles or COMMENT.match(table.titles[-1]) else _names(table, table.titles[-1])
    if len(header) == table.width and all(header[k] for k in columns):
        raise ValueError(f"Its header ({', '.join(header)}) does not name x, y and z. {WHICH_COLUMNS}")
    if len(numeric) > 3 and _may_be_an_index(xyz[:, 0]):
        raise ValueError(f"Its column {columns[0]} has no name, and may hold x, or an id or a time. {WHICH_COLUMNS}")
    return xyz


def named_columns(table: Table) -> list[int] | None:
    """Where x, y and z stand, if a line above the numbers names the columns."""
    for title in reversed(table.titles):
        names = _names(table, title)
        words = [{word.lower() for word in WORD.findall(name.partition("(")[0])} for name in names]
        # The plainest name wins: x before normal_x, and z before height.
        ranks = [
            sorted((len(w), axis[0] not in w, k) for k, w in enumerate(words) if w & set(axis)) for axis in AXIS_NAMES
        ]
        columns = [rank[0][2] for rank in ranks if rank]
        if len(set(columns)) < 3 or any(NUMBER.fullmatch(name) for name in names):
            continue
        if any(len(rank) > 1 and rank[0][:2] == rank[1][:2] for rank in ranks):
            raise ValueError(f"Its header ({', '.join(names)}) names several x, y and z. {WHICH_COLUMNS}")
        unnamed = _filled_length(table.first_row) - _filled_length(names)
        is_parted = table.dialect.separator != " " and table.dialect.separator in title
        if unnamed == 0 or (is_parted and unnamed < 0 and max(columns) < table.width) or len(names) == table.width:
            return columns
        if unnamed == 1 and table.data[table.start : table.start + 1] == b'"':
            return [k + 1 for k in columns]  # R writes no name above its quoted row names.
        is_in_doubt = columns != [0, 1, 2] or table.width == 2 * len(names)
        if unnamed > 0 and is_in_doubt and (is_parted or unnamed == 1 or 0 in columns):
            raise ValueError(
                f"Its header names {len(names)} columns, and its rows have {table.width}. {WHICH_COLUMNS} "
                "If its numbers have decimal commas, part its cells by semicolons."
            )
    return None


def _names(table: Table, title: str) -> list[str]:
    """A title's cells, each with what follows it in brackets: x(mm)."""
    title = BRACKETS.sub(lambda found: "(" + re.sub(r"\W", "", found[1]) + ")", title.lstrip("#/% "))
    return table.dialect.cells(title) if table.dialect.separator in title else re.split(r"[\s,;]+", title)


def _filled_length(cells: list[str]) -> int:
    return max((k + 1 for k, cell in enumerate(cells) if cell), default=0)


def _margins(table: Table) -> tuple[int, int]:
    """A data frame heads its columns with 0, 1, 2, ..., and leaves a cell empty above its index."""
    cells = [cell for cell in table.first_row if cell]
    if len(cells) < 3 or cells != [str(k) for k in range(len(cells))] or named_columns(table):
        return 0, 0
    if table.first_row[0]:
        raise ValueError("Its first row, 0, 1, 2, may be a header or a point. Give skip (1, 0) or (0, 0) to say which.")
    return 1, 1


def _may_be_an_index(values: NDArray[np.float64]) -> bool:
    """Ids are whole numbers, and times rise."""
    values = values[np.isfinite(values)]
    rises = len(values) > 2 and values[-1] > values[0] and (np.diff(values) >= 0).all()
    return bool(rises or (len(values) > 0 and (values == values.round()).all()))


def _unit_factors(table: Table, columns: list[int]) -> list[float]:
    """What takes x, y and z to the unit of x, if the header gives them different ones."""
    for title in reversed(table.titles):
        units = [re.split(r"[ _(/]", name.rstrip(")").lower())[-1] for name in _names(table, title)]
        if max(columns) < len(units) and all(units[k] in METRES for k in columns):
            return [METRES[units[k]] / METRES[units[columns[0]]] for k in columns]
    return [1, 1, 1]
