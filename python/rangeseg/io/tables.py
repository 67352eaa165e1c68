"""Tables of numbers as people save them: any separator, decimal commas, titles and empty rows."""

import re
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from . import files

NUMBER = re.compile(r"[-+]?((\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?|nan|inf|infinity)|#?N/?A", re.IGNORECASE)
# How far a table may start from the top of its file, and how many rows tell how it is written.
MAX_TITLE_LINES = 1000
SAMPLE_ROWS = 50


@dataclass(frozen=True)
class Dialect:
    separator: str
    decimal_comma: bool

    @classmethod
    def of(cls, line: str) -> "Dialect":
        """How a line of numbers is written. A comma that does not part cells can only be a decimal one."""
        for separator in ";|\t":
            if separator in line:
                aligned = separator == "\t" and re.search(r"\d +[-+\d]", line)
                return cls(" " if aligned else separator, True)
        if "," not in line or re.search(r"[\dn] +[-+\dn]", line, re.IGNORECASE):
            return cls(" ", True)
        return cls(",", '"' in line)

    def cells(self, line: str) -> list[str]:
        if self.separator == " ":
            return [cell.strip('"') for cell in line.split()]
        cells = re.findall(rf'((?:"[^"]*"|[^{self.separator}])*)[{self.separator}]', line + self.separator)
        return [cell.strip(' "') for cell in cells]


@dataclass(frozen=True)
class Table:
    """Where the numbers of a text start, and how they are written."""

    start: int
    dialect: Dialect
    first_row: list[str]
    titles: list[str]

    def read(self, data: files.Bytes, columns: list[int]) -> NDArray[np.float64]:
        width, dialect = len(self.first_row), self.dialect
        return files.read_rows(
            data, self.start, None, columns, (width, width), dialect.separator, dialect.decimal_comma
        )[0]


def find_table(data: files.Bytes) -> Table:
    titles: list[str] = []
    for line, start, end in islice(files.lines(data), MAX_TITLE_LINES):
        dialect = Dialect.of(line)
        cells = dialect.cells(data[start:end].decode(errors="replace").strip(" \r\n"))
        filled = [cell for cell in cells if cell]
        if len(cells) > 1 and filled and all(NUMBER.fullmatch(cell) for cell in filled):
            return Table(start, dialect, cells, titles)
        titles.append(line)
    raise ValueError("It holds no rows of numbers. Save it as UTF-8 text, with one row of the table a line.")


def read_matrix(data: files.Bytes) -> NDArray[np.float64]:
    table = find_table(data)
    values = table.read(data, list(range(len(table.first_row))))
    filled = ~np.isnan(values)
    return values[filled.any(1)][:, filled.any(0)]
