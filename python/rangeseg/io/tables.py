"""Tables of numbers as people save them: any separator, decimal commas, titles and empty rows."""

import codecs
import re
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np
from numpy.typing import NDArray

from . import files

NUMBER = re.compile(r"[-+]?([.,]?\d[\d.,]*(e[-+]?\d+)?|nan|inf|infinity)|#?N/?A", re.IGNORECASE)
# A spreadsheet's error, such as #DIV/0!, is no comment.
COMMENT = re.compile(r"#(?![A-Z]+[/!?])|//|%")
# How far a table may start from the top of its file.
MAX_TITLE_LINES = 1000
# A row with this share of numbers is data, with a name or a slip in it, and no title to pass over.
DATA_SHARE = 2 / 3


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
    """Where the numbers of a text start, how they are written, and the lines above them."""

    data: files.Bytes
    start: int
    dialect: Dialect
    first_row: list[str]
    titles: list[str]

    @property
    def width(self) -> int:
        return len(self.first_row)

    def read(self, columns: list[int], fewest_cells: int, most_cells: int) -> NDArray[np.float64]:
        separator, comma = self.dialect.separator, self.dialect.decimal_comma
        return files.read_rows(self.data, self.start, None, columns, (fewest_cells, most_cells), separator, comma)[0]

    def matrix(self) -> NDArray[np.float64]:
        """Every cell, less the empty rows and margins that a spreadsheet adds."""
        # Rows may or may not end with a separator.
        fewest = self.width - (self.first_row[-1] == "")
        values = self.read(list(range(self.width)), fewest, self.width)
        filled = np.flatnonzero(~np.isnan(values).all(axis=0))
        values = values[:, : max(fewest, filled.max(initial=0) + 1)]
        # Where single pixels are missing too, an empty row is a line that the sensor missed.
        is_missing = np.isnan(values[:, filled])
        is_empty = is_missing.all(axis=1)
        if is_missing[~is_empty].any() or re.compile(rb"(?i)na").search(self.data, self.start):
            return values
        return values[~is_empty, filled.min(initial=self.width) : filled.max(initial=0) + 1]


def separator_of(line: str) -> str:
    """What parts the cells of a line of numbers. Where something else does, a comma is a decimal mark."""
    if marks := [mark for mark in ";|" if mark in line]:
        return marks[0]
    if re.search(r"[\dn] +[-+.\dn]", line, re.IGNORECASE):
        return " "
    if "\t" in line.strip() and not re.search(r",\s", line):
        return "\t"
    return "," if "," in line else "\t" if "\t" in line else " "


def find_table(data: files.Bytes) -> Table:
    """Raises ValueError if the text holds none."""
    if data[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        raise ValueError("The text is UTF-16. Save it as UTF-8 or as plain CSV.")
    titles: list[str] = []
    padded = [*islice(files.lines(data), MAX_TITLE_LINES), ("", 0, 0)]
    for (line, start, end), (following, _, _) in pairwise(padded):
        whole = data[start:end].decode(errors="replace").strip(" \r\n")
        dialect = Dialect(separator_of(whole))
        cells = dialect.cells(whole)
        if _is_data(cells, dialect.cells(following)) and not COMMENT.match(line):
            return Table(data, start, Dialect.of(data, start, dialect.separator), cells, titles)
        titles.append(line)
    raise ValueError("It holds no rows of numbers. A table needs one row a line, as plain text.")


def _is_data(cells: list[str], following: list[str]) -> bool:
    numbers = sum(bool(NUMBER.fullmatch(cell)) for cell in cells)
    if numbers == sum(map(bool, cells)):
        return numbers > 0 and len(cells) > 1
    is_like_next = len(cells) == len(following) and numbers > 1
    alike = [bool(NUMBER.fullmatch(a)) == bool(NUMBER.fullmatch(b)) for a, b in zip(cells, following, strict=False)]
    return is_like_next and (numbers >= DATA_SHARE * len(cells) or (numbers >= 3 and all(alike)))
