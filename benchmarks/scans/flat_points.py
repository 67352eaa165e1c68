"""Scores real clouds without labels: a point whose wide neighbourhood is flat should be on a plane."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import rangeseg as rs
from rangeseg.surfaces import Floats
from scipy.spatial import cKDTree

from . import data
from .results import Finder, Found, Results, segment

SAMPLES = 3000
LEAST_REACH = 0.4  # metres
THICKNESS = 0.06  # metres, of the middle 98% of a neighbourhood
ALIGNED = np.cos(np.radians(10))
LARGE_PLANE = 1000  # points


def plainly_flat(points: Floats) -> Iterator[tuple[int, Floats]]:
    """The sampled points round which all is flat, for 40 cm or a tenth of the range: each one's index and normal."""
    tree = cKDTree(points)
    for k in np.random.default_rng(0).permutation(len(points))[:SAMPLES]:
        distance = np.linalg.norm(points[k])
        reach = max(LEAST_REACH, distance / 10)
        near = points[tree.query_ball_point(points[k], reach)].astype(float)
        if distance < 1 or len(near) < 80:  # the sensor's own mount, or too few points to tell
            continue
        variances, axes = np.linalg.eigh(np.cov(near.T))
        is_wide, is_facing = variances[1] > (reach / 3) ** 2, abs(axes[:, 0] @ points[k]) > 0.1 * distance
        if is_wide and is_facing and np.ptp(np.quantile(near @ axes[:, 0], [0.01, 0.99])) < THICKNESS:
            yield k, axes[:, 0]


def share_on_planes(flat: list[tuple[int, Floats]], found: Found, smallest: int = 0) -> float:
    """The share of the `flat` points that are on a plane of `smallest` points or more, with their own normal."""
    labels, surfaces = found
    normals = np.array([np.zeros(3), *(face.normal if face.kind == "plane" else np.zeros(3) for face in surfaces)])
    normals[np.bincount(labels, minlength=len(normals)) < smallest] = 0
    return float(np.mean([abs(normals[labels[k]] @ normal) > ALIGNED for k, normal in flat]))


def segment_sweep(points: Floats) -> Found:
    scene = rs.segment(rs.from_points(points))
    return scene.point_labels, scene.surfaces


def sweep_shares(folder: Path, *finders: Finder) -> Floats:
    """For each finder, the mean over the sweeps."""
    shares = []
    for points in data.sweeps(folder):
        flat = list(plainly_flat(points))
        shares.append([share_on_planes(flat, find(points)) for find in finders])
    return np.mean(shares, axis=0)


def sweeps(folder: Path) -> Results:
    return {"Plainly flat points that are on a plane": f"{sweep_shares(folder, segment_sweep)[0]:.0%}"}


def merged(folder: Path) -> Results:
    """Only large planes count, so that a wall that is split into many small ones scores nothing."""
    shares = [
        share_on_planes(list(plainly_flat(points)), segment(rs.from_cloud(points)), LARGE_PLANE)
        for points in data.merged(folder)
    ]
    return {f"Plainly flat points that are on a plane of {LARGE_PLANE:,} points or more": f"{np.mean(shares):.0%}"}
