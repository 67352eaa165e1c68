"""Why a pixel or point has no label."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from .image import RangeImage


class Reason(IntEnum):
    """The values of `scene.reasons`.

    Attributes
    ----------
    LABELLED
        The pixel has a label.
    NO_RETURN
        The sensor gave no value.
    MASKED
        The mask left it out.
    EDGE
        A spike, or a pixel at an edge that lies on neither side of it.
    SMALL
        Its surface is smaller than `min_pixels`, or too small to fix a shape.
    FREE_FORM
        It lies on a patch that has no border of its own: the scan runs on smoothly into something that no kind fits.
    ROUGH
        No surface is near it, as in foliage.
    """

    LABELLED = 0
    NO_RETURN = 1
    MASKED = 2
    EDGE = 3
    SMALL = 4
    FREE_FORM = 5
    ROUGH = 6


@dataclass(frozen=True, eq=False)
class Gaps:
    """What the segmenter found in each square of an image, from which the reasons are worked out on demand.

    Any other input has one row of squares, one for each label.
    """

    squares: tuple[int, list[int], NDArray[np.uint8]]
    mask: NDArray[np.uint8] | None

    def reasons(self, image: Any, labels: NDArray[np.int32]) -> NDArray[np.uint8]:
        if not isinstance(image, RangeImage):
            return self.squares[2].ravel()
        return _core.reasons(image.core, labels, self.squares, self.mask).reshape(labels.shape)
