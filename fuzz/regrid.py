"""Fuzz the regridding of loose points with Atheris: `python fuzz/regrid.py CORPUS [libFuzzer's flags]`."""

import sys

import atheris
import numpy as np
from harness import fuzz

with atheris.instrument_imports(include=["rangeseg.regrid"]):
    import rangeseg as rs

ODD_VALUES = (0.0, np.nan, np.inf, -np.inf, 5e-324, 1e-40, 1e19, 3e38, 1e160, -1.7e308)


def scan(source: atheris.FuzzedDataProvider, rng: np.random.Generator) -> np.ndarray:
    """A lidar's, a camera's or a profiler's points, with any field of view, jitter and noise."""
    rows, columns = source.ConsumeIntInRange(0, 40), source.ConsumeIntInRange(0, 90)
    jitter, noise, height, width = (10.0 ** -source.ConsumeIntInRange(0, 9) for _ in range(4))
    v, u = np.indices((rows, columns)).reshape(2, -1) + rng.normal(0, jitter, (2, rows * columns))
    v, u = np.pi * height * (v / max(rows, 1) - 0.5), 2 * np.pi * width * (u / max(columns, 1) - 0.5)
    depth = 2 + rng.normal(0, noise, len(u))
    lidar = np.cos(v) * np.cos(u) * depth, np.cos(v) * np.sin(u) * depth, np.sin(v) * depth
    return np.column_stack(source.PickValueInList([lidar, (u * depth, v * depth, depth), (u, v, depth)]))


def spoiled(points: np.ndarray, source: atheris.FuzzedDataProvider, rng: np.random.Generator) -> np.ndarray:
    for _ in range(source.ConsumeIntInRange(0, 4)):
        some = rng.random(len(points)) < 0.5 ** source.ConsumeIntInRange(0, 10)
        match source.ConsumeIntInRange(0, 4):
            case 0:
                points[some, source.ConsumeIntInRange(0, 2)] = source.PickValueInList(list(ODD_VALUES))
            case 1:
                points[some] *= 10.0 ** source.ConsumeIntInRange(-320, 308)
            case 2:
                points = np.vstack([points, points[some]])
            case 3:
                points = rng.permutation(points[some])
            case 4:
                points += 10.0 ** source.ConsumeIntInRange(-3, 20)
    return points.astype(source.PickValueInList(["f4", "f8"]))


def attempt(content: bytes) -> None:
    source = atheris.FuzzedDataProvider(content)
    rng = np.random.default_rng(source.ConsumeUInt(1))
    direction = source.PickValueInList([None, None, (0, 0, 1), (1, 0, 0)])
    with np.errstate(all="ignore"):
        points = spoiled(scan(source, rng), source, rng)
    image = rs.from_points(points, direction=direction)
    assert len(image.per_point(np.ones(image.shape))) == len(points)


if __name__ == "__main__":
    fuzz(attempt, *sys.argv[1:])
