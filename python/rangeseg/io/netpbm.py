"""16-bit PGM, and PFM."""

import io
import re
from pathlib import Path
from typing import Any

import numpy as np

from ..arrays import check_size
from . import files
from .scans import PICTURE, Raster, Scan, scan_of

# Pillow stretches a PGM from its stated largest value to this one, unless that is the one stated.
FULL_RANGE = 65535


def read(path: Path) -> Scan:
    from PIL.PpmImagePlugin import PpmImageFile

    with files.decoding("PGM or PFM"):
        # Pillow reads no colour PFM, whose bytes are those of a grey one three times as wide.
        data, is_colour = re.subn(rb"\APF\s+(\d+)", lambda found: b"Pf %d" % (3 * int(found[1])), path.read_bytes())
        picture: Any = PpmImageFile(io.BytesIO(data))
        check_size(*picture.size)
        if picture.mode not in ("I", "F"):
            raise ValueError(PICTURE.format("its pixels are 8-bit or colour"))
        codec, box, start, arguments = picture.tile[0]
        start += data[start - 1 : start + 1] == b"\r\n"  # A header written as text on Windows.
        count, is_text = picture.width * picture.height, codec == "ppm_plain"
        if is_text and len(re.sub(rb"#.*", b"", data[start:]).split()) != count:
            raise files.damaged(f"it does not hold the {count:,} values that it states")
        if not is_text:
            body = files.records(data, start, count, np.dtype("V4" if picture.mode == "F" else "V2"))
            files.expect_end(data, start + body.nbytes)
        unstretched = ("L", FULL_RANGE) if is_text else "I;16B" if picture.mode == "I" else arguments
        picture.tile = [(codec if is_text else "raw", box, start, unstretched)]
        values = np.asarray(picture)
    if picture.mode == "F":
        with np.errstate(all="ignore"):
            return scan_of(values.reshape(picture.height, -1, 3 if is_colour else 1) * picture.info["scale"])
    if codec != "raw" and values.max() > arguments[-1]:
        raise files.damaged(f"its values exceed the {arguments[-1]} that it states")
    return Raster(values.astype(np.uint16))
