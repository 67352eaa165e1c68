"""Noisy range images of CAD parts, with exact truth."""

from collections.abc import Sequence

import numpy as np
import rangeseg as rs
from rangeseg.simulate import Scan, Truth
from rangeseg.simulate.solids import dot
from rangeseg.surfaces import Floats
from scipy import ndimage

from ..pose_trials import CAMERA, NOISE, caster
from .cad import Part, distance
from .results import Labels

GRAZING = np.cos(np.radians(78))  # no light returns beyond this incidence
SLOW_ERROR = 0.2  # of the noise
SLOW_WIDTHS = (32, 64)  # pixels
DROPOUTS, SPIKES = 0.005, 0.001  # shares of the pixels, as in simulate.scanner

World = Sequence[tuple[Part, Floats]]  # each part, and its pose before the camera


def scan(world: World, shape: tuple[int, int], rng: np.random.Generator) -> Scan:
    focal, (row, column) = CAMERA.fx * shape[1] / 640, np.indices(shape)
    camera = rs.Camera(focal, focal, (shape[1] - 1) / 2, (shape[0] - 1) / 2)
    rays = np.dstack([column - camera.cx, row - camera.cy, np.full(shape, focal)])
    rays /= np.sqrt(dot(rays, rays))[..., None]
    ranges, faces, normals, truths = _cast(world, rays)
    sigma = NOISE * ranges / focal
    error = sigma * (rng.standard_normal(shape) + SLOW_ERROR * _smooth_noise(shape, rng))
    draw = rng.random(shape)
    error += (draw < SPIKES) * sigma * rng.uniform(-100, 100, shape)
    error[draw > 1 - DROPOUTS] = np.nan
    image = rs.from_depth(((ranges + error) * rays[..., 2]).astype(np.float32), camera)
    return Scan("CAD", image, faces, truths, rays * ranges[..., None], rays, normals, error, sigma)


def _cast(world: World, rays: Floats) -> tuple[Floats, Labels, Floats, dict[int, Truth]]:
    """Each ray meets a triangle, and Newton's method then moves that point on to the face's exact surface."""
    hits = caster([(part.mesh, pose) for part, pose in world]).cast_rays(np.dstack([0 * rays, rays]).astype(np.float32))
    owners, triangles, normals = (hits[key].numpy() for key in ("geometry_ids", "primitive_ids", "primitive_normals"))
    facing, faces, truths = -dot(normals, rays), np.zeros(owners.shape, np.int32), {}
    for k, (part, pose) in enumerate(world):
        seen = (owners == k) & (abs(facing) > GRAZING)
        faces[seen] = part.faces[triangles[seen]] + len(truths)
        truths |= {len(truths) + n: truth.moved(pose[:3, :3], pose[:3, 3]) for n, truth in part.truths.items()}
    ranges = np.where(faces > 0, hits["t_hit"].numpy().astype(float), np.nan)
    for face, pixels in ndimage.value_indices(faces, ignore_value=0).items():
        t, ways = ranges[pixels], rays[pixels]
        for _ in range(3):
            step = 1e-7 * t
            here, ahead = (distance(truths[face], ways * along[:, None]) for along in (t, t + step))
            t = t - np.divide(here * step, ahead - here, out=np.zeros(len(t)), where=ahead != here)
        ranges[pixels] = t
    return ranges, faces, normals * np.sign(facing)[..., None], truths


def _smooth_noise(shape: tuple[int, int], rng: np.random.Generator) -> Floats:
    """Of unit variance: a sum of random cubic splines, each as strong as the root of the spacing of its knots."""
    total = np.zeros(shape)
    for width in SLOW_WIDTHS:
        knots = rng.standard_normal([n // width + 4 for n in shape])
        total += np.sqrt(width) * ndimage.map_coordinates(knots, np.indices(shape) / width + 1, order=3)
    return total / total.std()
