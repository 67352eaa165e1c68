"""What a segmenter gives a check, and what a check gives the table."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import rangeseg as rs
from numpy.typing import NDArray

Labels = NDArray[np.int32]
Found = tuple[Labels, Sequence[Any]]  # label k is surface k - 1, and label 0 is none
Finder = Callable[[Any], Found]
Results = dict[str, str]  # by measure


def segment(source: rs.RangeImage | rs.PointCloud | rs.Mesh) -> Found:
    scene = rs.segment(source)
    return scene.labels, scene.surfaces


def count(outcomes: Sequence[Any]) -> str:
    return f"{sum(map(bool, outcomes))} of {len(outcomes)}"
