"""Tessellated CAD parts, and the exact surface of each face."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import rangeseg as rs
from numpy.linalg import norm
from rangeseg.simulate import Truth
from rangeseg.surfaces import Floats

from .results import Labels

FREE_FORM = "other"
# The files' names for the fields of a Truth, where they differ.
FIELDS = {"point": "center", "major": "major_radius", "minor": "minor_radius"}
FIELDS_BY_KIND = {"plane": {"axis": "normal"}, "cone": {"point": "apex"}}


@dataclass(frozen=True)
class Part:
    mesh: rs.Mesh
    faces: Labels
    """Of each triangle, from 1. Faces on one surface share a number."""
    truths: dict[int, Truth]

    @property
    def radius(self) -> float:
        return float(norm(np.ptp(self.mesh.vertices, axis=0)) / 2)


def parts(folder: Path, same: float = 1e-4) -> Iterator[Part]:
    """In millimetres, each about the middle of its box. Faces within `same` of the part's radius are one surface."""
    for path in sorted(path for path in (folder / "cad_parts").iterdir() if path.suffix == ".npz"):
        file = dict(np.load(path))
        middle = (file["vertices"].min(0) + file["vertices"].max(0)) / 2
        part = Part(rs.from_mesh(file["vertices"] - middle, file["triangles"]), np.zeros_like(file["face"]), {})
        gap = same * part.radius
        for k, fields in enumerate(json.loads(str(file["faces"]))):
            mine, truth = file["face"] == k, _truth(fields).moved(np.eye(3), -middle)
            if mine.any():
                corners = part.mesh.vertices[np.unique(file["triangles"][mine])]
                corners = corners[:: 1 + len(corners) // 50]
                alike = (n for n, other in part.truths.items() if other.kind == truth.kind != FREE_FORM)
                shared = (n for n in alike if abs(distance(part.truths[n], corners)).max() < gap)
                part.faces[mine] = number = next(shared, len(part.truths) + 1)
                part.truths.setdefault(number, truth)
        yield part


def _truth(fields: dict[str, Any]) -> Truth:
    names = FIELDS | FIELDS_BY_KIND.get(fields["kind"], {})
    values = {names.get(key, key): np.array(v) if isinstance(v, list) else v for key, v in fields.items()}
    return Truth(**{name: value for name, value in values.items() if name in Truth.__annotations__})


def distance(truth: Truth, points: Floats) -> Floats:
    """Signed. It is 0 for a free form."""
    if truth.kind == FREE_FORM:
        return np.zeros(len(points))
    if truth.kind == "plane":
        return (points - truth.center) @ truth.normal
    if truth.kind == "sphere":
        return norm(points - truth.center, axis=1) - truth.radius
    r, h = _meridian(truth, points)
    if truth.kind == "cylinder":
        return r - truth.radius
    if truth.kind == "cone":
        return r * np.cos(truth.half_angle) - abs(h) * np.sin(truth.half_angle)
    near, far = (np.hypot(r - side * truth.major_radius, h) - truth.minor_radius for side in (1, -1))
    return np.where(abs(near) <= abs(far), near, far)


def shows_its_kind(truth: Truth, exact: Floats, sigma: float) -> bool:
    """Whether every simpler kind misses these exact points by more than half the noise."""
    if truth.kind == "plane":
        return True
    misses = [_off_flat(exact)]
    if truth.kind in ("cone", "torus"):
        r, h = _meridian(truth, exact)
        misses.append(r.std() if truth.kind == "cone" else _off_flat(np.c_[r, h]))
        normals = np.array([distance(truth, exact + sigma * way) - distance(truth, exact) for way in np.eye(3)])
        misses.append(_off_round(exact @ np.linalg.eigh(normals @ normals.T)[1][:, 1:]))  # a cylinder on any axis
    if truth.kind != "sphere":
        misses.append(_off_round(exact))
    return bool(min(misses) > sigma / 2)


def _meridian(truth: Truth, points: Floats) -> tuple[Floats, Floats]:
    """The distance from the axis, and the height along it."""
    offsets = points - (truth.apex if truth.kind == "cone" else truth.center)
    heights = offsets @ truth.axis
    return norm(offsets - np.outer(heights, truth.axis), axis=1), heights


def _off_flat(points: Floats) -> float:
    """The scatter about the best line in 2D, or plane in 3D."""
    return float(np.sqrt(max(0, np.linalg.eigvalsh(np.cov(points.T))[0])))


def _off_round(points: Floats) -> float:
    """The scatter about the best circle in 2D, or sphere in 3D."""
    offsets = points - points.mean(0)
    center = np.linalg.lstsq(np.c_[2 * offsets, np.ones(len(points))], (offsets**2).sum(1), rcond=None)[0][:-1]
    return float(norm(offsets - center, axis=1).std())
