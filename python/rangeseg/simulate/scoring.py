"""Scores a segmentation against the truth, after Hoover et al. (PAMI 1996)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .scan import SMALLEST_REGION, Scan
from .solids import Truth

_OVERLAP = 0.8  # the share of a region that its label must cover, and the reverse
_Z_95 = 1.96

# Loose bounds, which catch a parameter with the wrong sign, order or meaning.
_ALIGNED = np.cos(np.radians(10))
_SIZE_TOLERANCE = 0.2
_APEX_TOLERANCE = 0.1  # of its distance from the origin
_HALF_ANGLE_TOLERANCE = np.radians(5)


def match(scan: Scan, labels: NDArray[np.int32]) -> tuple[dict[int, int], set[int]]:
    """The label that detects each true region, where one does; and the sizeable labels that detect none.

    A label may also cover other regions of the same face, so joining the pieces of a hidden face costs nothing.
    """
    scored = scan.regions > 0
    table = np.zeros((scan.regions.max() + 1, labels.max() + 1), np.int64)
    np.add.at(table, (scan.regions[scored], labels[scored]), 1)
    faces = np.array([scan.face_of.get(region, 0) for region in range(len(table))])
    found = {}
    for region in np.flatnonzero(table[:, 1:].sum(axis=1)):
        label = 1 + table[region, 1:].argmax()
        shared, foreign = table[region, label], table[faces != faces[region], label].sum()
        if shared >= _OVERLAP * max(table[region].sum(), shared + foreign):
            found[int(region)] = int(label)
    sizeable = np.flatnonzero(table.sum(axis=0) >= SMALLEST_REGION)
    return found, set(sizeable.tolist()) - {0, *found.values()}


@dataclass
class Tally:
    """Running totals over scans."""

    found: list[bool] = field(default_factory=list)
    wrong: int = 0
    near: list[bool] = field(default_factory=list)
    radius_errors: list[tuple[float, float]] = field(default_factory=list)  # ours and the ideal, over the radius
    radius_z: list[float] = field(default_factory=list)
    position_z: list[float] = field(default_factory=list)

    def add(self, scan: Scan, labels: NDArray[np.int32], surfaces: Sequence[Any]) -> None:
        """Scores `scene.labels` and `scene.surfaces`."""
        label_of, spurious = match(scan, labels)
        self.wrong += len(spurious)
        for region, face in scan.face_of.items():
            surface = surfaces[label_of[region] - 1] if region in label_of else None
            self.found.append(surface is not None and surface.kind == scan.truths[face].kind)
            if self.found[-1]:
                self._add_errors(scan, region, surface)

    def figures(self) -> dict[str, float]:
        """By name:

        found
            The share of true regions that a label detects, as the right kind.
        wrong
            Labels that detect nothing, for each true region.
        radius
            The median error of the radii, over that of the ideal estimator.
        params
            The share of found surfaces whose parameters and signs are near the truth.
        cover_r, cover_p
            How often the 95% intervals of a radius and of a position hold the truth.
        """
        ours, ideal = np.median(self.radius_errors, axis=0) if self.radius_errors else (np.nan, np.nan)
        return {
            "found": _share(self.found),
            "wrong": self.wrong / max(1, len(self.found)),
            "radius": float(ours / ideal),
            "params": _share(self.near),
            "cover_r": _share(abs(z) < _Z_95 for z in self.radius_z),
            "cover_p": _share(abs(z) < _Z_95 for z in self.position_z),
        }

    def _add_errors(self, scan: Scan, region: int, surface: Any) -> None:
        face = scan.face_of[region]
        truth, ideal = scan.truths[face], scan.ideal_radius_error(face)
        if ideal is not None:
            error = surface.radius - truth.radius
            self.radius_errors.append((abs(error) / truth.radius, abs(ideal) / truth.radius))
            self.radius_z.append(error / surface.std["radius"])
        pixels = np.argwhere(scan.regions == region)
        pixel = tuple(pixels[len(pixels) // 10])  # off centre, so that tilt counts too
        probe = scan.exact[pixel]
        self.position_z.append(float(surface.distance(probe) / surface.distance_std(probe)))
        faces_sensor = surface.distance(probe - 1e-3 * scan.rays[pixel]) > surface.distance(probe)
        self.near.append(bool(faces_sensor and _is_near(surface, truth)))


def _is_near(surface: Any, truth: Truth) -> Any:
    match truth.kind:
        case "plane":
            return surface.normal @ truth.normal > _ALIGNED
        case "sphere":
            return np.linalg.norm(surface.center - truth.center) < _SIZE_TOLERANCE * truth.radius
        case "cylinder":
            off_axis = np.linalg.norm(np.cross(surface.center - truth.center, truth.axis))
            return abs(surface.axis @ truth.axis) > _ALIGNED and off_axis < _SIZE_TOLERANCE * truth.radius
        case "cone":
            placed = np.linalg.norm(surface.apex - truth.apex) < _APEX_TOLERANCE * np.linalg.norm(truth.apex)
            opened = abs(surface.half_angle - truth.half_angle) < _HALF_ANGLE_TOLERANCE
            return surface.axis @ truth.axis > _ALIGNED and placed and opened
        case "torus":
            placed = np.linalg.norm(surface.center - truth.center) < _SIZE_TOLERANCE * truth.major_radius
            sized = abs(surface.minor_radius - truth.minor_radius) < _SIZE_TOLERANCE * truth.minor_radius
            return abs(surface.axis @ truth.axis) > _ALIGNED and placed and sized
        case _:
            return surface.semi_axes is not None and np.allclose(surface.semi_axes, truth.semi_axes, _SIZE_TOLERANCE)


def _share(outcomes: Iterable[bool]) -> float:
    values = list(outcomes)
    return sum(map(bool, values)) / len(values) if values else np.nan
