"""Leica's PTS: each scan is a line with its count, then x, y, z and perhaps more for each point."""

import re
from collections.abc import Iterator
from pathlib import Path

from .. import files, text
from ..scans import Cloud, Request, Scan
from .tables import find_table

# A spreadsheet pads the line with empty cells.
COUNT = rb'[ \t"]*(\d{1,18})[ \t\r",;]*(?=\n|\Z)'


def count(path: Path, request: Request) -> int:
    return len(_blocks(files.mapped_text(path))) or 1


def scans(path: Path, request: Request, start: int) -> Iterator[Scan]:
    data = files.mapped_text(path)
    if not (blocks := _blocks(data)) and start == 0:
        yield text.read(path, request)
    for stated, begin, end in blocks[start:]:
        table = find_table(data, begin, end)
        columns = list(request.columns or text.points.named_columns(table) or (0, 1, 2))
        xyz = table.read(columns, max(columns + table.numeric_columns()) + 1)
        if len(xyz) != stated:
            raise files.damaged(f"it holds {len(xyz):,} points, and says {stated:,}")
        yield Cloud(xyz)


def _blocks(data: files.Bytes) -> list[tuple[int, int, int]]:
    """The count of each scan that has points, and where its lines start and end. Empty if the first has no count."""
    first = re.match(rb"(?:\xef\xbb\xbf)?" + COUNT, data)
    counts = [*filter(None, [first]), *re.finditer(rb"\n" + COUNT, data)]
    if not counts or counts[0].start() > find_table(data).start:
        return []
    ends = [found.start() + 1 for found in counts[1:]] + [len(data)]
    blocks = [(int(found[1]), found.end(), end) for found, end in zip(counts, ends, strict=True)]
    return [(stated, begin, end) for stated, begin, end in blocks if stated or data[begin:end].strip()]
