"""Scores CAD parts as range images, as clouds merged from several views, and as meshes."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import rangeseg as rs
from numpy.typing import NDArray
from rangeseg import simulate
from rangeseg.simulate.solids import ORIGIN, Z
from rangeseg.surfaces import Floats
from scipy import ndimage, sparse
from scipy.spatial import cKDTree
from scipy.spatial.transform import Rotation

from ..pose_trials import DIAMETER, TABLE, carried, rigid
from ..scenes import VGA
from . import cad, camera
from .regions import ANY, Detection, Regions, numbered
from .results import Labels, Results, segment

DISTANCE = 2.3  # from the camera to the part, in the part's radii, so that it fills the image
LEAST_INNER = 0.25  # the share of a region's points that must have no neighbour on another face
CLOUD_VIEW = (300, 400)
NEIGHBOURS = 12
SMALLEST_IN_CLOUD = 300  # points
SMALLEST_IN_MESH = 1e-3  # of the area
AREA_SAMPLES = 1_000_000


def views(folder: Path) -> Results:
    detections, tally = [], simulate.Tally()
    for seed, part in enumerate(cad.parts(folder)):
        scan = view(part, seed)
        is_inner = ndimage.minimum_filter(scan.faces, 3) == ndimage.maximum_filter(scan.faces, 3)
        truth = scorable(Regions(scan.regions, scan.face_of, scan.truths), scan.exact, is_inner, scan.sigma)
        found = segment(scan.image)
        detections += truth.detections(found)
        # An interval can hold the truth only where the true kind shows.
        of_any_kind = np.isin(scan.faces, [face for face, its in truth.truths.items() if its is ANY])
        tally.add(replace(scan, faces=np.where(of_any_kind | (truth.regions != scan.regions), 0, scan.faces)), *found)
    return faces_and_tori(detections) | {
        "Intervals of position that hold the truth": f"{tally.figures()['cover_p']:.0%}"
    }


def clouds(folder: Path) -> Results:
    detections = []
    for seed, part in enumerate(cad.parts(folder)):
        points, truth = cloud(part, seed)
        detections += truth.detections(segment(points))
    return faces_and_tori(detections)


def meshes(folder: Path) -> Results:
    """Each mesh is as an STL file gives it: float32, with no shared vertices, and in no order."""
    detections = []
    for seed, part in enumerate(cad.parts(folder, same=1e-6)):
        rng = np.random.default_rng([10, seed])
        pose = rigid(Rotation.random(random_state=rng).as_matrix(), rng.normal(0, part.radius, 3))
        order = rng.permutation(len(part.faces))
        corners, faces = carried(pose, part.mesh.vertices)[part.mesh.triangles[order]], part.faces[order]
        areas = np.linalg.norm(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1)
        vertices, shares = corners.reshape(-1, 3), areas / areas.sum()
        pairs = cKDTree(vertices).query_pairs(1e-6, output_type="ndarray") // 3
        truth = connected(part, faces, pairs, shares, SMALLEST_IN_MESH)
        truth.regions[np.isin(faces, [face for face, its in part.truths.items() if its.kind == cad.FREE_FORM])] = 0
        labels, surfaces = segment(rs.from_mesh(vertices.astype(np.float32), np.arange(len(vertices)).reshape(-1, 3)))
        # Overlap is by area, so each triangle is repeated in proportion to its own.
        samples = np.searchsorted(shares.cumsum(), (np.arange(AREA_SAMPLES) + 0.5) / AREA_SAMPLES)
        detections += replace(truth, regions=truth.regions[samples]).detections((labels[samples], surfaces))
    errors = [abs(found.radius / true.radius - 1) for true, found in detections if found is not None and true.radius]
    result = f"{share_found(detections):.1%}, {np.median(errors):.0e}".replace("e-0", "e-")
    return {"Faces found, and the median relative error of a radius": result}


def view(part: cad.Part, seed: int) -> simulate.Scan:
    """The part lies on a table for even seeds, and is alone for odd ones."""
    rng = np.random.default_rng([8, seed])
    rotation = Rotation.random(random_state=rng).as_matrix()
    pose = rigid(simulate.turn("x", [180 + rng.uniform(10, 35)]).T, DISTANCE * part.radius * Z)
    world = [(part, pose @ rigid(rotation, ORIGIN))]
    if seed % 2 == 0:
        top = rs.from_mesh(TABLE.vertices * part.radius / DIAMETER, TABLE.triangles)
        table = cad.Part(top, np.ones(2, np.int32), {1: simulate.Truth("plane", center=ORIGIN, normal=Z)})
        world.append((table, pose @ rigid(np.eye(3), (part.mesh.vertices @ rotation[2]).min() * Z)))
    return camera.scan(world, VGA, rng)


def cloud(part: cad.Part, seed: int) -> tuple[rs.PointCloud, Regions]:
    """Eight views from all round, each shifted by half the noise, merged and shuffled."""
    rng, pieces = np.random.default_rng([9, seed]), []
    for corner in Rotation.random(random_state=rng).apply(2 * np.indices((2, 2, 2)).reshape(3, 8).T - 1):
        rotation = Rotation.align_vectors([Z], [corner])[0] * Rotation.from_rotvec(corner * rng.random())
        pose = rigid(rotation.as_matrix(), DISTANCE * part.radius * Z)
        scan = camera.scan([(part, pose)], CLOUD_VIEW, rng)
        seen, shift = np.isfinite(scan.error), rng.normal(0, np.nanmedian(scan.sigma) / 2 / np.sqrt(3), 3)
        points, exact = (carried(np.linalg.inv(pose), each[seen]) for each in (scan.image.points, scan.exact))
        pieces.append((points + shift, exact, scan.faces[seen], scan.sigma[seen]))
    points, exact, faces, sigma = map(np.concatenate, zip(*pieces, strict=True))
    order = rng.permutation(len(points))
    points, exact, faces = points[order], exact[order], faces[order]
    near = cKDTree(exact).query(exact, 1 + NEIGHBOURS)[1]
    pairs = np.c_[np.repeat(near[:, 0], NEIGHBOURS), near[:, 1:].ravel()]
    truth = connected(part, faces, pairs, np.ones(len(faces)), SMALLEST_IN_CLOUD)
    is_inner = (faces[near] == faces[:, None]).all(1)
    return rs.from_cloud(points.astype(np.float32)), scorable(truth, exact, is_inner, sigma)


def connected(part: cad.Part, faces: Labels, pairs: NDArray[Any], weights: Floats, least: float) -> Regions:
    """The pieces of each face that `pairs` of neighbours connect, and whose weights add up to `least` or more."""
    a, b = pairs[faces[pairs[:, 0]] == faces[pairs[:, 1]]].T
    graph = sparse.coo_matrix((np.ones(len(a)), (a, b)), (len(faces), len(faces)))
    pieces = sparse.csgraph.connected_components(graph, directed=False)[1]
    regions = numbered(pieces, np.bincount(pieces, weights) >= least)
    numbers, first = np.unique(regions, return_index=True)
    return Regions(regions, {int(n): int(faces[k]) for n, k in zip(numbers, first, strict=True) if n}, part.truths)


def scorable(truth: Regions, exact: Floats, is_inner: NDArray[np.bool_], sigma: Floats) -> Regions:
    """Leaves out free forms and thin strips. Any kind counts for a face whose true kind the noise hides."""
    regions, truths, noise = truth.regions.copy(), dict(truth.truths), float(np.nanmedian(sigma))
    for region, members in ndimage.value_indices(truth.regions, ignore_value=0).items():
        face = truth.face_of[region]
        if truth.truths[face].kind == cad.FREE_FORM or is_inner[members].mean() < LEAST_INNER:
            regions[members] = 0
        elif not cad.shows_its_kind(truth.truths[face], exact[members], noise):
            truths[face] = ANY
    return Regions(regions, truth.face_of, truths)


def share_found(detections: Sequence[Detection]) -> float:
    return float(np.mean([surface is not None for _, surface in detections]))


def faces_and_tori(detections: Sequence[Detection]) -> Results:
    tori = [detection for detection in detections if detection[0].kind == "torus"]
    return {"Faces found, and tori among them": f"{share_found(detections):.0%}, {share_found(tori):.0%}"}
