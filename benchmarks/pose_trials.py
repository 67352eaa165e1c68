"""Heaps of CAD parts and pairs of scans, with their true poses. Open3D casts the rays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import open3d as o3d
import rangeseg as rs
from rangeseg import simulate
from rangeseg.surfaces import Floats

DIAMETER = 100.0  # of the box round each part
CAMERA = rs.Camera(580, 580, 319.5, 239.5)
KITCHEN = rs.Camera(585, 585, 320, 240)
NOISE = 0.08  # of a pixel's footprint
TABLE = rs.from_mesh(9 * DIAMETER * np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]]), [[0, 1, 2], [0, 2, 3]])

Placed = tuple[rs.Mesh, Floats]


@dataclass(frozen=True)
class Heap:
    image: rs.RangeImage
    poses: dict[int, Floats]
    """Of each known part, by its number."""
    wanted: list[int]
    """Those that are at least half visible."""


@dataclass(frozen=True)
class Pair:
    source: rs.RangeImage
    target: rs.RangeImage
    pose: Floats
    size: float
    """Of the scene, from which the peer gets its voxel."""
    tolerance: float


def rigid(rotation: Floats, shift: Sequence[float]) -> Floats:
    return np.vstack([np.c_[rotation, shift], [0, 0, 0, 1]])


def carried(pose: Floats, points: Floats) -> Floats:
    return points @ pose[:3, :3].T + pose[:3, 3]


def parts(folder: Path, pattern: str, count: int) -> list[rs.Mesh]:
    """The folder's parts in a fixed random order, and then stretched copies of them."""
    rng, out = np.random.default_rng(0), []
    files = rng.permutation(sorted(map(str, folder.glob(f"{pattern}.npz"))))
    for k in range(count):
        with np.load(files[k % len(files)]) as file:
            vertices = file["vertices"] * (
                1 if k < len(files) else rng.permutation([0.6, 1, 1.5]) * rng.uniform(0.9, 1.1, 3)
            )
            low, high = vertices.min(0), vertices.max(0)
            out.append(
                rs.from_mesh((vertices - (low + high) / 2) * DIAMETER / np.linalg.norm(high - low), file["triangles"])
            )
    return out


def caster(world: Sequence[Placed]) -> o3d.t.geometry.RaycastingScene:
    scene = o3d.t.geometry.RaycastingScene()
    for mesh, pose in world:
        scene.add_triangles(carried(pose, mesh.vertices).astype(np.float32), mesh.triangles.astype(np.uint32))
    return scene


def shot(world: Sequence[Placed], rng: np.random.Generator) -> tuple[rs.RangeImage, Floats]:
    """A noisy VGA image, and the place in `world` of what each pixel shows."""
    rows, columns = np.indices((480, 640))
    rays = np.dstack([(columns - CAMERA.cx) / CAMERA.fx, (rows - CAMERA.cy) / CAMERA.fy, np.ones(rows.shape)])
    hits = caster(world).cast_rays(np.dstack([0 * rays, rays]).astype(np.float32))
    depth = hits["t_hit"].numpy() * rng.normal(1, NOISE / CAMERA.fx, rows.shape)
    is_grazing = abs((hits["primitive_normals"].numpy() * rays).sum(2)) < 0.2 * np.linalg.norm(rays, axis=2)
    return rs.from_depth(np.where(is_grazing, np.nan, depth).astype(np.float32), CAMERA), hits["geometry_ids"].numpy()


def heap(known: Sequence[rs.Mesh], strangers: Sequence[rs.Mesh], seed: int) -> Heap:
    """Six known parts and two strangers, turned at random and lowered until they touch the table or one another."""
    rng, heights, world = np.random.default_rng(seed), np.zeros((200, 200)), []
    numbers = rng.permutation(len(known))[:6].tolist()
    meshes = [known[k] for k in numbers] + [strangers[k] for k in rng.permutation(len(strangers))[:2]]
    camera = rigid(simulate.turn("zx", [rng.uniform(0, 360), rng.uniform(190, 215)]), [0, 0, 4 * DIAMETER])
    for mesh in meshes:
        rotation, place = simulate.worlds.random_rotation(rng), rng.uniform(-0.9, 0.9, 2) * DIAMETER
        points = surface_points(mesh, 20_000) @ rotation.T
        cells = tuple(((points[:, :2] + place) * 50 / DIAMETER + 100).astype(int).T)
        height = (heights[cells] - points[:, 2]).max()
        np.maximum.at(heights, cells, points[:, 2] + height)
        world.append((mesh, camera @ rigid(rotation, [*place, height])))
    image, owners = shot([*world, (TABLE, camera)], rng)
    wanted = [n for k, n in enumerate(numbers) if 2 * (owners == k).sum() > (shot([world[k]], rng)[1] == 0).sum() > 0]
    return Heap(image, {number: pose for number, (_, pose) in zip(numbers, world, strict=False)}, wanted)


def surface_points(mesh: rs.Mesh, count: int) -> Floats:
    rng, corners = np.random.default_rng(0), mesh.vertices[mesh.triangles]
    areas = np.linalg.norm(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1)
    chosen = corners[rng.choice(len(areas), count, p=areas / areas.sum())]
    return np.asarray(np.einsum("nk,nkd->nd", rng.dirichlet([1, 1, 1], count), chosen))


def misfit(mesh: rs.Mesh, found: Floats, true: Floats) -> float:
    """The mean distance of the part as found from the true one, over its diameter. A symmetry costs nothing."""
    points = carried(found, surface_points(mesh, 500)).astype(np.float32)
    return float(caster([(mesh, true)]).compute_distance(points).numpy().mean() / DIAMETER)


def part_pairs(meshes: Sequence[rs.Mesh]) -> Iterator[Pair]:
    """Each part on a table, from two directions that are 30° apart."""
    for seed, mesh in enumerate(meshes):
        rng = np.random.default_rng(seed)
        rotation = simulate.worlds.random_rotation(rng)
        world = [
            (mesh, rigid(rotation, [0, 0, 0])),
            (TABLE, rigid(np.eye(3), [0, 0, (mesh.vertices @ rotation[2]).min()])),
        ]
        a, b = (rigid(simulate.turn("xz", [tilt, rng.uniform(0, 360)]), [0, 0, 1.15 * DIAMETER]) for tilt in (210, 180))
        source, target = (shot([(each, at @ pose) for each, pose in world], rng)[0] for at in (a, b))
        yield Pair(source, target, b @ np.linalg.inv(a), 1.5 * DIAMETER, 0.01 * DIAMETER)


def kitchen(folder: Path) -> list[tuple[rs.RangeImage, Floats]]:
    """Two seconds of a hand-held Kinect in the 7-Scenes kitchen, in metres: each frame and its camera-to-world pose."""
    with np.load(folder / "poses.npz") as poses:
        return [(rs.read(folder / f"{k:04d}.png", KITCHEN, scale=1e-3), poses[f"{k:04d}"]) for k in range(420, 480)]


def kitchen_pairs(folder: Path) -> Iterator[Pair]:
    """Frames of the kitchen that are half a second and a second apart."""
    frames = kitchen(folder)
    for first in range(0, 30, 6):
        for gap in (15, 30):
            (source, a), (target, b) = frames[first], frames[first + gap]
            yield Pair(source, target, np.linalg.inv(b) @ a, 2.5, 0.1)
