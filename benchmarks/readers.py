"""Reading against Open3D, regridding, and how both grow: python -m benchmarks.readers [--most MILLIONS]."""

import argparse
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import rangeseg as rs

from .measuring import cost, milliseconds

# Name, suffix, and the options of Open3D's writer.
FORMATS = [
    ("PCD binary", "pcd", {}),
    ("PCD compressed", "pcd", {"compressed": True}),
    ("PCD ASCII", "pcd", {"write_ascii": True}),
    ("PLY binary", "ply", {}),
    ("PLY ASCII", "ply", {"write_ascii": True}),
]


def wall(millions: float) -> Any:
    rows = round(np.sqrt(millions * 1e6 * 3 / 4))
    columns = rows * 4 // 3
    depth = 2 + np.random.default_rng(0).normal(0, 0.002, (rows, columns))
    return rs.from_depth(depth, rs.Camera(columns * 0.8, columns * 0.8, columns / 2, rows / 2)).points


def write(path: Path, grid: Any, has_grid: bool, options: dict[str, bool]) -> None:
    """With Open3D, which knows no grids: the header gets one afterwards."""
    import open3d

    rows, columns = grid.shape[:2]
    cloud = open3d.geometry.PointCloud(open3d.utility.Vector3dVector(grid.reshape(-1, 3)))
    open3d.io.write_point_cloud(str(path), cloud, **options)
    if has_grid and path.suffix == ".pcd":
        old, new = f"WIDTH {rows * columns}\nHEIGHT 1\n", f"WIDTH {columns}\nHEIGHT {rows}\n"
    elif has_grid:
        old, new = "element vertex", f"comment width {columns}\ncomment height {rows}\nelement vertex"
    else:
        return
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode(), 1))


def against_open3d(folder: Path) -> None:
    import open3d

    print("| 640×480 points | Open3D ms | `read` ms | ratio | `read_points` ms | `read`, no grid in the file, ms |")
    print("|---|--:|--:|--:|--:|--:|")
    grid = wall(0.3072)
    for name, suffix, options in FORMATS:
        write(path := folder / f"grid.{suffix}", grid, True, options)
        write(loose := folder / f"loose.{suffix}", grid, False, options)
        peer, ours, points, regridded = milliseconds(
            lambda path=path: open3d.io.read_point_cloud(str(path)),
            lambda path=path: rs.read(path),
            lambda loose=loose: rs.read_points(loose),
            lambda loose=loose: rs.read(loose),
        )
        print(f"| {name} | {peer:.1f} | {ours:.1f} | {ours / peer:.2f} | {points:.1f} | {regridded:.1f} |")


def growth(folder: Path, most: float) -> None:
    sizes = [most / 16, most / 4, most]
    print("\n| ns and bytes a point | " + " | ".join(f"{size:g} million" for size in sizes) + " |")
    print("|---|" + "--:|" * len(sizes))
    cases = [(*case, True) for case in FORMATS] + [("PCD binary, regridded", "pcd", {}, False)]
    for name, suffix, options, has_grid in cases:
        cells = []
        for size in sizes:
            write(path := folder / f"large.{suffix}", wall(size), has_grid, options)
            seconds, memory = cost(rs.read, path)
            cells.append(f"{seconds * 1e3 / size:.0f} ns, {memory / 1e6 / size:.0f} B")
        print(f"| {name} | " + " | ".join(cells) + " |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--most", type=float, default=20, help="millions of points in the largest file")
    most = parser.parse_args().most
    with tempfile.TemporaryDirectory() as folder:
        against_open3d(Path(folder))
        growth(Path(folder), most)


if __name__ == "__main__":
    main()
