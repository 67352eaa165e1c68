"""Tables of numbers as people save them: any separator, decimal commas, titles and empty rows."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import astuple, dataclass, replace
from itertools import islice, pairwise

import numpy as np
from numpy.typing import NDArray

from .. import files

NUMBER = re.compile(r"[-+]?([.,]?\d[\d.,]*(e[-+]?\d+)?|nan|inf|infinity)|#?N/?A", re.IGNORECASE)
# Such as (1.5) or 1.5-. It must be refused, and not taken for a name.
MISSPELT_NUMBER = re.compile(r"[^\w#]?[\d.,]+\W?")
# A spreadsheet's error, such as #DIV/0!, is no comment.
COMMENT = re.compile(r"#(?![A-Z]+[/!?])|//|%")
# How far a table may start from the top of its file.
MAX_TITLE_LINES = 1000
# A row with this share of numbers is data, with a name or a slip in it, and no title to pass over.
DATA_SHARE = 2 / 3
# How many rows tell which columns hold numbers.
SAMPLE_ROWS = 100
# Printed totals are rounded, but by less than this share.
TOTAL_TOLERANCE = 1e-3
# Of fewer points, such as the corners of a box, one may well be the sum of the others.
FEWEST_SUMMED = 8
DELETE_OR_SKIP = "Delete it, or give skip (0, 0) if it is data."


@dataclass(frozen=True)
class Dialect:
    separator: str
    decimal_comma: bool = False

    @classmethod
    def of(cls, data: files.Bytes, start: int, separator: str) -> "Dialect":
        """With the decimal mark that most numbers from `start` on have."""
        first = re.compile(rb"\d[.,]\d").search(data, start)
        begin = first.start() if first else start
        sample = data[begin : begin + files.SAMPLE_BYTES]
        commas = re.findall(rb'"[-+]?\d+,\d+(?:[eE][-+]?\d+)?"' if separator == "," else rb"\d,\d", sample)
        return cls(separator, len(commas) > len(re.findall(rb"(?<![\d.])\d+\.\d+(?![\d.])", sample)))

    def cells(self, line: str) -> list[str]:
        if self.separator == " ":
            return [cell.strip('"') for cell in line.split()]
        cells = re.findall(rf'((?:"[^"]*"|[^{self.separator}])*)[{self.separator}]', line + self.separator)
        return [cell.strip(' \t"') for cell in cells]


@dataclass(frozen=True)
class Table:
    """Where the numbers of a text start and end, how they are written, and the lines above them."""

    data: files.Bytes
    start: int
    end: int | None
    dialect: Dialect
    first_row: list[str]
    titles: list[str]

    @property
    def width(self) -> int:
        return len(self.first_row)

    @property
    def empty_rows_above(self) -> int:
        """How many rows of empty cells the text starts with, if it has no title."""
        head = self.data[: self.start].removeprefix(codecs.BOM_UTF8)
        if self.dialect.separator == " " or head.strip(b' \t\r\n",;|'):
            return 0
        return sum(self.dialect.separator.encode() in line for line in head.splitlines())

    def after(self, rows: int) -> "Table":
        """Less its first rows."""
        for start, cells in islice(self._rows(), rows, None):
            return replace(self, start=start, first_row=cells)
        raise ValueError(f"It holds no rows after the {rows} that skip leaves out.")

    def numeric_columns(self) -> list[int]:
        """Those with a number in their first rows. The others hold names, or nothing."""
        cells = (pair for _, row in islice(self._rows(), SAMPLE_ROWS) for pair in enumerate(row[: self.width]))
        return sorted({k for k, cell in cells if NUMBER.fullmatch(cell) or MISSPELT_NUMBER.fullmatch(cell)})

    def read(self, columns: list[int], fewest_cells: int) -> NDArray[np.float64]:
        text, cells = memoryview(self.data)[: self.end], (fewest_cells, self.width)
        return files.read_rows(text, self.start, None, columns, cells, *astuple(self.dialect))[0]

    def matrix(self, first_column: int = 0) -> NDArray[np.float64]:
        """Every cell from a column on."""
        if first_column >= self.width:
            raise ValueError(f"It holds no columns after the {first_column} that skip leaves out.")
        # Rows may or may not end with a separator.
        fewest = self.width - (self.first_row[-1] == "")
        values = self.read(list(range(first_column, self.width)), fewest)
        return values[:, :-1] if fewest < self.width and np.isnan(values[:, -1]).all() else values

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        for line, start, end in files.lines(self.data, self.start):
            if start < (self.end or len(self.data)) and not COMMENT.match(line):
                yield start, self.dialect.cells(self.data[start:end].decode("utf-8-sig", "replace").strip(" \r\n"))


def refuse_totals(lines: NDArray[np.float64], line: str) -> None:
    if len(lines) > FEWEST_SUMMED and lines.shape[1] > 1 and lines[-1].any():
        totals = np.sum(lines[:-1], axis=0, where=np.isfinite(lines[:-1]))
        if np.allclose(lines[-1], totals, rtol=0, atol=TOTAL_TOLERANCE * abs(totals).max()):
            raise ValueError(f"Its last {line} is the sum of the others. {DELETE_OR_SKIP}")


def separator_of(line: str) -> str:
    """What parts the cells of a line of numbers. Where something else does, a comma is a decimal mark."""
    if marks := [mark for mark in ";|" if mark in line]:
        return marks[0]
    if re.search(r"[\dn] +[-+.\dn]", line, re.IGNORECASE):
        return " "
    if "\t" in line.strip() and not re.search(r",\s", line):
        return "\t"
    return "," if "," in line else "\t" if "\t" in line else " "


def find_table(data: files.Bytes, begin: int = 0, stop: int | None = None) -> Table:
    """Raises ValueError if the text holds none."""
    if data[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        raise ValueError("The text is UTF-16. Save it as UTF-8 or as plain CSV.")
    titles: list[str] = []
    padded = [*islice(files.lines(data, begin), MAX_TITLE_LINES), ("", 0, 0)]
    for (line, start, end), (following, _, _) in pairwise(padded):
        whole = data[start:end].decode(errors="replace").strip(" \r\n")
        dialect = Dialect(separator_of(whole))
        cells = dialect.cells(whole)
        if _is_data(cells, dialect.cells(following)) and not COMMENT.match(line):
            return Table(data, start, stop, Dialect.of(data, start, dialect.separator), cells, titles)
        titles.append(line)
    raise ValueError("It holds no rows of numbers. A table needs one row a line, as plain text.")


def _is_data(cells: list[str], following: list[str]) -> bool:
    numbers = sum(bool(NUMBER.fullmatch(cell)) for cell in cells)
    if numbers == sum(map(bool, cells)):
        return numbers > 0 and len(cells) > 1
    unlike = sum(bool(NUMBER.fullmatch(a)) != bool(NUMBER.fullmatch(b)) for a, b in zip(cells, following, strict=False))
    is_like_next = unlike <= 1 and numbers + unlike >= 3
    return len(cells) == len(following) and numbers > 1 and (numbers >= DATA_SHARE * len(cells) or is_like_next)
