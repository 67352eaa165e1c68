"""True regions of an image, cloud or mesh, and which of them a segmentation finds."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rangeseg.simulate import Truth, match

from .results import Found, Labels

ANY = Truth("any")  # for a face whose points do not show its kind

Detection = tuple[Truth, Any]  # a region's truth, and the surface that finds it or None


@dataclass(frozen=True)
class Regions:
    """The part of a `simulate.Scan` that `simulate.match` reads, for data of any shape. Region 0 is not scored."""

    regions: Labels
    face_of: dict[int, int]
    truths: dict[int, Truth]

    def detections(self, found: Found) -> list[Detection]:
        """A surface finds a region if it has the right kind, and its label matches at 80% overlap."""
        labels, surfaces = found
        label_of, out = match(self, labels)[0], []
        for region in np.setdiff1d(self.regions, 0).tolist():
            truth = self.truths[self.face_of[region]]
            surface = surfaces[label_of[region] - 1] if region in label_of else None
            out.append((truth, surface if surface is not None and truth.kind in (surface.kind, ANY.kind) else None))
        return out


def numbered(pieces: NDArray[Any], is_kept: NDArray[np.bool_]) -> Labels:
    """Numbers the kept pieces from 1, and gives the others 0."""
    return (is_kept.cumsum() * is_kept)[pieces].astype(np.int32)
