"""Real scans have no labels, but a true face is found again in a second scan of the same thing."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import rangeseg as rs

from ..pose_trials import KITCHEN, carried, kitchen
from . import data
from .results import Labels, Results

SMALLEST = 500  # pixels
OVERLAP = 0.8
CROPS = (np.s_[1:, 2:-1], np.s_[-3::-1, 1:], np.s_[2:-1, -4:0:-1], np.s_[3:, 3:])
SAME_DEPTH = 0.03  # of the depth: within this, two frames see the same point


def found_again(a: rs.Scene, here: Labels, b: rs.Scene, there: Labels, weight: int = 1) -> Iterator[bool]:
    """For each sizeable face of `a`, whether `b` has it as the same kind.

    `here` and `there` are the two scenes' labels of the same points, each of which stands for `weight` pixels.
    """
    table = np.zeros((len(a.surfaces) + 1, len(b.surfaces) + 2))
    np.add.at(table, (here, there), weight)
    for face in a.surfaces:
        row = table[face.label]
        if row.sum() >= SMALLEST:
            other = 1 + row[1:].argmax()
            overlaps = row[other] >= OVERLAP * max(row.sum(), table[:, other].sum())
            yield overlaps and b.surfaces[other - 1].kind == face.kind


def cropped(folder: Path) -> Results:
    again: list[bool] = []
    for image in data.assorted(folder):
        whole = rs.segment(image)
        for crop in CROPS:
            part = rs.segment(image[crop])
            again += found_again(whole, whole.labels[crop], part, part.labels)
    measure = "Faces that come back as the same kind when a scan is cropped by a few pixels or mirrored"
    return {measure: f"{np.mean(again):.0%}"}


def consecutive(folder: Path) -> Results:
    """Each frame is segmented by itself. Every second row and column is projected into the next frame."""
    again: list[bool] = []
    for (a, a_pose), (b, b_pose) in pairwise((rs.segment(image), pose) for image, pose in kitchen(folder / "kitchen")):
        x, y, z = np.moveaxis(carried(np.linalg.inv(b_pose) @ a_pose, a.image.points[::2, ::2]), 2, 0)
        projected = np.rint([y / z * KITCHEN.fy + KITCHEN.cy, x / z * KITCHEN.fx + KITCHEN.cx])
        rows, columns = np.nan_to_num(projected, nan=-1).astype(int)
        inside = (rows >= 0) & (rows < b.image.shape[0]) & (columns >= 0) & (columns < b.image.shape[1])
        seen = inside & (abs(b.image.points[rows * inside, columns * inside, 2] - z) < SAME_DEPTH * z)
        again += found_again(a, a.labels[::2, ::2][seen], b, b.labels[rows[seen], columns[seen]], weight=4)
    return {"Faces that come back as the same kind in the next frame": f"{np.mean(again):.0%}"}
