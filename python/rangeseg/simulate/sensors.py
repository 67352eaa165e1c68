"""Five kinds of sensor, each with its own faults.

All take the same arguments: a `seed` for the scene and the noise; the image's `shape`; a `world` to see instead of a
random one; and `noise`, a factor on the sensor's usual level.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ..camera import Camera
from ..image import RangeImage, from_depth, from_height_map
from ..layouts import PointLayout
from .casting import cast
from .grids import blur, least_nearby
from .scan import Scan
from .solids import ORIGIN, Floats, Solid, Z, dot
from .worlds import plant_room, plate, tabletop

Shape = tuple[int, int]
World = Sequence[Solid] | None

_VGA = (480, 640)
_GRAZING = np.cos(np.radians(78))  # no light returns beyond this incidence
_MILLIMETRE = 1e-3


def scanner(seed: int = 0, shape: Shape = _VGA, world: World = None, noise: float = 1.0) -> Scan:
    """Industrial structured light at 0.8 m: 0.1 mm of white noise, as float metres."""
    rng = np.random.default_rng([1, seed])
    shot, camera = _pinhole(world or tabletop(rng, 0.8), shape)
    shot.add_noise(noise * 1e-4 * (shot.exact / 0.8) ** 2, rng.standard_normal(shape))
    shot.spoil(rng, dropouts=0.005, spikes=0.001)
    return shot.scan(f"scanner-{seed}", from_depth(shot.depth().astype(np.float32), camera))


def tof(seed: int = 0, shape: Shape = _VGA, world: World = None, noise: float = 1.0) -> Scan:
    """Time of flight at 1.2 m: about 1.5 mm, worse when oblique, with flying pixels, as whole millimetres."""
    rng = np.random.default_rng([2, seed])
    shot, camera = _pinhole(world or tabletop(rng, 1.2), shape)
    shot.add_noise(noise * 1.2e-3 * shot.exact / np.sqrt(np.maximum(shot.cosine, _GRAZING)), rng.standard_normal(shape))
    shot.mix_edges(rng)
    shot.spoil(rng, dropouts=0.005, spikes=0.002)
    return shot.scan(f"tof-{seed}", _in_millimetres(shot.depth(), camera))


def stereo(seed: int = 0, shape: Shape = _VGA, world: World = None, noise: float = 1.0) -> Scan:
    """Active stereo at 1 m: noise that neighbours share and that grows as z², in disparity steps of 1/8 pixel."""
    focal_times_baseline, disparity_noise, window, steps = 43.5, 0.06, 2.0, 8
    rng = np.random.default_rng([3, seed])
    shot, camera = _pinhole(world or tabletop(rng, 1.0), shape)
    shared = blur(rng.standard_normal(shape), window)
    shot.add_noise(noise * disparity_noise * shot.exact * shot.depth() / focal_times_baseline, shared / shared.std())
    depth = focal_times_baseline * steps / np.rint(steps * focal_times_baseline / shot.depth())
    depth[blur(rng.standard_normal(shape), window) > 2.3 * shared.std()] = np.nan  # holes in 1% of the image
    return shot.scan(f"stereo-{seed}", _in_millimetres(depth, camera))


def profiler(seed: int = 0, shape: Shape = (400, 1024), world: World = None, noise: float = 1.0) -> Scan:
    """A laser profiler's height map of 102.4 × 80 mm, in millimetres, from z = 100: 10 micrometres of noise."""
    width, length, height = 102.4, 80.0, 100.0
    rng = np.random.default_rng([4, seed])
    pitch = (width / shape[1], length / shape[0])
    row, column = np.indices(shape)
    origins = np.dstack([column * pitch[0], row * pitch[1], np.full(shape, height)])
    shot = _Exposure(world or plate(rng, width, length, size=11), origins, np.tile(-Z, (*shape, 1)))
    shot.add_noise(np.full(shape, noise * 0.01), rng.standard_normal(shape))
    shot.spoil(rng, dropouts=0.01, spikes=0.001)
    return shot.scan(f"profiler-{seed}", from_height_map((height - shot.measured).astype(np.float32), pitch=pitch))


def lidar(seed: int = 0, shape: Shape = (128, 2048), world: World = None, noise: float = 1.0) -> Scan:
    """A spinning lidar over 360° × 90°, z up, with 8 mm of range noise. Its first and last columns are neighbours."""
    rng = np.random.default_rng([5, seed])
    around, up = np.meshgrid(np.arange(shape[1]) * -2 * np.pi / shape[1], np.radians(np.linspace(45, -45, shape[0])))
    rays = np.dstack([np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)])
    shot = _Exposure(world or plant_room(rng), ORIGIN, rays)
    shot.add_noise(np.full(shape, noise * 0.008), rng.standard_normal(shape))
    shot.spoil(rng, dropouts=0.01, spikes=0.001)
    points = (rays * shot.measured[..., None]).astype(np.float32)
    return shot.scan(f"lidar-{seed}", RangeImage(points, PointLayout((0, 0, 0), None)))


SENSORS: dict[str, Callable[..., Scan]] = {make.__name__: make for make in (scanner, profiler, lidar, tof, stereo)}


class _Exposure:
    """The exact ranges behind a grid of rays. A sensor adds its faults to `measured`."""

    def __init__(self, world: Sequence[Solid], origins: Floats, rays: Floats) -> None:
        shape = rays.shape[:2]
        self.origins, self.rays = np.broadcast_to(origins, rays.shape), rays
        hits = cast(world, self.origins.reshape(-1, 3), rays.reshape(-1, 3))
        normals = hits.normal.reshape(rays.shape)
        facing = -dot(normals, rays)
        self.truths, self.normals, self.cosine = hits.truths, normals * np.sign(facing)[..., None], abs(facing)
        self.faces = np.where(self.cosine > _GRAZING, hits.face.reshape(shape), 0)
        self.exact = np.where(self.faces > 0, hits.distance.reshape(shape), np.nan)
        self.measured: Floats = self.exact.copy()
        self.sigma: Floats = np.zeros(shape)

    def add_noise(self, sigma: Floats, unit_noise: Floats) -> None:
        self.sigma = sigma
        self.measured += sigma * unit_noise

    def spoil(self, rng: np.random.Generator, dropouts: float, spikes: float) -> None:
        """Loses one share of the pixels, and throws another off by up to 100 standard deviations."""
        draw = rng.random(self.exact.shape)
        self.measured += (draw < spikes) * self.sigma * rng.uniform(-100, 100, draw.shape)
        self.measured[draw > 1 - dropouts] = np.nan

    def mix_edges(self, rng: np.random.Generator) -> None:
        """At a jump of 3% or more, half of the far pixels land between the two surfaces."""
        near = least_nearby(np.nan_to_num(self.exact, nan=np.inf))
        flying = (self.exact - near > 0.03 * near) & (rng.random(near.shape) < 0.5)
        self.measured[flying] -= (self.exact - near)[flying] * rng.random(flying.sum())

    def depth(self) -> Floats:
        return self.measured * self.rays[..., 2]

    def scan(self, name: str, image: RangeImage) -> Scan:
        exact = self.origins + self.rays * self.exact[..., None]
        truths = dict(self.truths)
        for face, pixel in zip(*np.unique(self.faces, return_index=True), strict=True):
            if face > 0 and truths[face].kind == "plane":
                truths[face] = replace(truths[face], normal=self.normals.reshape(-1, 3)[pixel])
        error = dot(image.points - exact, self.rays)
        return Scan(name, image, self.faces, truths, exact, self.rays, self.normals, error, self.sigma)


def _pinhole(world: Sequence[Solid], shape: Shape) -> tuple[_Exposure, Camera]:
    focal = 580 * shape[1] / 640  # 58° across
    camera = Camera(focal, focal, (shape[1] - 1) / 2, (shape[0] - 1) / 2)
    row, column = np.indices(shape)
    rays = np.dstack([column - camera.cx, row - camera.cy, np.full(shape, focal)])
    return _Exposure(world, ORIGIN, rays / np.sqrt(dot(rays, rays))[..., None]), camera


def _in_millimetres(depth: Floats, camera: Camera) -> RangeImage:
    counts = np.rint(np.nan_to_num(depth) / _MILLIMETRE).clip(0, np.iinfo(np.uint16).max)
    return from_depth(counts.astype(np.uint16), camera, scale=_MILLIMETRE)
