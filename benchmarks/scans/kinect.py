"""Scores Kinect frames that are labelled by object only, from what is known of the objects' shapes.

The pixel labels are A. Richtsfeld's and S. Alexandrov's. Which objects are cans is model-labelled.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rangeseg.surfaces import Floats

from . import data
from .results import Finder, Found, Results, count, segment

FRAMES = range(45)
BOX_FRAMES = range(17)
# Object numbers, by frame.
SAME_TIN = {33: 2, 35: 3, 36: 2, 37: 2, 38: 4, 39: 2, 40: 2, 42: 2, 44: 2}
OTHER_CANS = {33: [3], 34: [2], 35: [2], 43: [2, 3], 44: [3]}
TABLE = 1
NEAR = 0.008  # metres: a surface explains a pixel of a box or can only within this distance
PURITY = 0.8  # the share of a surface's pixels that must be on the object


@dataclass
class Outcomes:
    tables: list[bool] = field(default_factory=list)
    boxes: list[bool] = field(default_factory=list)
    cans: list[bool] = field(default_factory=list)
    degrees_off_square: list[float] = field(default_factory=list)
    tins: list[Any] = field(default_factory=list)

    def add(self, frame: int, points: Floats, owners: NDArray[Any], found: Found) -> None:
        labels, surfaces = found

        def largest(owner: int, kind: str, most: int) -> list[tuple[float, Any]]:
            """The surfaces of a kind on an object, each after the share of the object that it explains."""
            mine, out = owners == owner, []
            for label in np.setdiff1d(labels[mine], 0):
                surface, pixels = surfaces[label - 1], labels == label
                if surface.kind == kind and mine[pixels].mean() >= PURITY:
                    near = abs(surface.distance(points[pixels & mine])) < (np.inf if owner == TABLE else NEAR)
                    out.append((near.sum() / mine.sum(), surface))
            return sorted(out, key=lambda pair: -pair[0])[:most]

        self.tables.append(sum(share for share, _ in largest(TABLE, "plane", 1)) >= 0.9)
        for box in np.unique(owners[owners > TABLE]) if frame in BOX_FRAMES else ():
            faces = largest(box, "plane", 3)
            self.boxes.append(sum(share for share, _ in faces) >= 0.85)
            for a, b in combinations([face for share, face in faces if share >= 0.1], 2):
                self.degrees_off_square.append(np.degrees(np.arcsin(min(1, abs(a.normal @ b.normal)))))
        tin = SAME_TIN.get(frame)
        for can in OTHER_CANS.get(frame, []) + ([tin] if tin else []):
            wall, lid = largest(can, "cylinder", 1), largest(can, "plane", 1)
            self.cans.append(bool(wall) and wall[0][0] >= 0.15 and sum(share for share, _ in wall + lid) >= 0.8)
            if can == tin and self.cans[-1]:
                self.tins.append(wall[0][1])

    def shapes(self) -> Results:
        angle = f"{np.median(self.degrees_off_square):.1f}°" if self.degrees_off_square else "none found"
        return {
            "Tables of which one plane holds 90%": count(self.tables),
            "Boxes of which three planes explain 85%": count(self.boxes),
            "Cans (model-labelled as such) of which a cylinder and a plane explain 80%": count(self.cans),
            "Median angle by which a box's faces are off square": angle,
        }


def score(folder: Path, find: Finder, frames: Iterable[int]) -> Outcomes:
    outcomes = Outcomes()
    for frame in frames:
        image, owners = data.osd(folder, f"derived/learn{frame}")
        outcomes.add(frame, image.points, owners, find(image))
    return outcomes


def results(folder: Path) -> Results:
    outcomes = score(folder, segment, FRAMES)
    radii, deviations = np.array([(tin.radius, tin.std["radius"]) for tin in outcomes.tins]).T
    scatter = radii.std(ddof=1)
    return outcomes.shapes() | {
        f"Scatter of one tin's radius over {len(radii)} frames": f"{1e3 * scatter:.1f} mm",
        "That scatter over the reported deviation": f"{scatter / np.sqrt(np.mean(deviations**2)):.1f}",
    }
