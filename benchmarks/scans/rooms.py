"""Two cluttered rooms that their authors rendered with almost no noise, and whose planes are labelled."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import rangeseg as rs
from numpy.typing import NDArray
from rangeseg.simulate import Truth
from rangeseg.simulate.scan import SMALLEST_REGION

from . import data
from .regions import ANY, Regions, numbered
from .results import Finder, Results, count, segment

FLAT = 1e-3  # metres, RMS. The living room's upholstery is labelled as planes but bulges by more, so any kind counts.
FIRST_PLANE = 10  # SynPEB's lower labels are not planes


def planes(labels: NDArray[Any]) -> Regions:
    values, pieces, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    regions = numbered(pieces.reshape(labels.shape), (values != 0) & (sizes >= SMALLEST_REGION))
    numbers = range(1, regions.max() + 1)
    return Regions(regions, {k: k for k in numbers}, dict.fromkeys(numbers, Truth("plane")))


def rooms(folder: Path) -> Iterator[tuple[rs.RangeImage, Regions]]:
    living = folder / "evops_icl/living"
    image = rs.read(living / "depth/0.png", rs.Camera(481.2, 480, 319.5, 239.5), scale=2e-4)
    truth = planes(data.png(living / "labels/0000.png")[..., :3] @ np.array([1, 1 << 8, 1 << 16]))
    for region in truth.face_of:
        points = image.points[(truth.regions == region) & np.isfinite(image.points[..., 2])]
        if np.linalg.eigvalsh(np.cov(points.T))[0] > FLAT**2:
            truth.truths[region] = ANY
    yield image, truth
    file = np.load(folder / "synpeb/test_500.npz")
    yield rs.from_points(file["xyz"]), planes(np.where(file["labels"] >= FIRST_PLANE, file["labels"], 0))


def results(folder: Path, find: Finder = segment) -> Results:
    found = [surface is not None for image, truth in rooms(folder) for _, surface in truth.detections(find(image))]
    return {"Labelled planes found": count(found)}
