"""What follows a segmentation, beside it: python -m benchmarks.results [--data DIR]."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import pickle
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import rangeseg as rs
from rangeseg import _core

from . import scenes
from .measuring import milliseconds, table, use_one_core

REPEATS = 7


def steps(folder: Path) -> dict[str, Callable[[rs.Scene], object]]:
    return {
        "`segment`": lambda scene: rs.segment(scene.source, threads=1),
        "areas, outlines, form and holes": lambda scene: scene.surfaces[0].area,
        "`residuals`": lambda scene: scene.residuals,
        "`touching`": lambda scene: scene.touching,
        "JSON, with its measures": lambda scene: rs.save(scene, folder / "scene.json"),
        "PLY": lambda scene: rs.save(scene, folder / "scene.ply"),
        "report": lambda scene: rs.save(scene, folder / "scene.html"),
        "picture": lambda scene: scene.plot(folder / "scene.png"),
    }


def costs(source: Any, folder: Path) -> list[float]:
    """Each step gets a fresh copy of the scene, which has measured nothing yet."""
    saved = pickle.dumps(rs.segment(source))

    def on_copies(step: Callable[[rs.Scene], object]) -> Callable[[], object]:
        copies = [pickle.loads(saved) for _ in range(REPEATS + 1)]
        return lambda: step(copies.pop())

    return milliseconds(*map(on_copies, steps(folder).values()), repeats=REPEATS)


def merged_views() -> rs.PointCloud:
    points = scenes.simulated()["clean"].image.points.reshape(-1, 3)
    return rs.from_cloud(np.random.default_rng(0).permutation(points))


def rings(count: int = 25) -> rs.Mesh:
    """A tray of tori from CAD, as an STL holds them."""
    u, v = np.meshgrid(np.linspace(0, 2 * np.pi, 65), np.linspace(0, 2 * np.pi, 33))
    grid = np.stack([(3 + np.cos(v)) * np.cos(u), (3 + np.cos(v)) * np.sin(u), np.sin(v)], axis=-1)
    a, b, c, d = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
    ring = np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3)
    corners = np.concatenate([ring + 9 * np.array([k % 5, k // 5, 0]) for k in range(count)]).astype(np.float32)
    return rs.from_mesh(corners, np.arange(len(corners)).reshape(-1, 3))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the folder of public scans; without it, frames are simulated")
    data = parser.parse_args().data
    use_one_core()
    if "AVX2" in _core.simd_targets():
        _core.use_simd_target("AVX2")
    frames = [image for _, image in scenes.real(data)] if data else [scan.image for scan in scenes.simulated().values()]
    frames, cloud, mesh = [image for image in frames if image.shape == scenes.VGA], merged_views(), rings()
    inputs: dict[str, Sequence[Any]] = {
        f"{len(frames)} {'real' if data else 'simulated'} VGA frames": frames,
        f"{cloud.point_count:,} points": [cloud],
        f"{len(mesh.triangles):,} CAD triangles": [mesh],
    }
    # In memory where the system has such a folder, so that the disk is not what is timed.
    with tempfile.TemporaryDirectory(dir="/dev/shm" if Path("/dev/shm").is_dir() else None) as name:
        folder = Path(name)
        times = np.array([np.mean([costs(source, folder) for source in group], axis=0) for group in inputs.values()])
    cells = ([f"{ms:.1f} ({ms / first:.2f})" for ms, first in zip(row, times[:, 0], strict=True)] for row in times.T)
    rows = (" | ".join([step, *row]) for step, row in zip(steps(folder), cells, strict=True))
    table(" | ".join(["ms (× `segment`), on one core", *inputs]), rows)


if __name__ == "__main__":
    main()
