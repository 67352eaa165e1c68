"""`fit` against Open3D and pyRANSAC-3D, on one thread, with half the points outliers: python -m benchmarks.fit

The peers are told the noise: their threshold is three deviations. They get 1000 iterations, of which Open3D uses as
many as it needs. The error is the root mean square distance of the true surface from the fitted one.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"  # read when the libraries load

import argparse
import random
import time

import numpy as np
import open3d
import pyransac3d
import rangeseg as rs
from rangeseg.simulate import loose_points

NOISE = 0.005
THRESHOLD = 3 * NOISE
ITERATIONS = 1000


# Each contender prepares its input, and returns the call to time. That returns the distance from its surface.


def ours(points, kind):
    return lambda: rs.fit(points, kind).distance


def open3d_plane(points, _kind):
    cloud = open3d.geometry.PointCloud(open3d.utility.Vector3dVector(points))

    def run():
        plane, _ = cloud.segment_plane(THRESHOLD, 3, ITERATIONS)
        return lambda p: p @ plane[:3] + plane[3]

    return run


def pyransac(points, kind):
    def sphere():
        center, radius, _ = pyransac3d.Sphere().fit(points, THRESHOLD, ITERATIONS)
        return lambda p: np.linalg.norm(p - center, axis=1) - radius

    def cylinder():
        center, axis, radius, _ = pyransac3d.Cylinder().fit(points, THRESHOLD, ITERATIONS)
        return lambda p: np.linalg.norm(np.cross(p - center, axis), axis=1) - radius

    return sphere if kind == "sphere" else cylinder


CASES = [
    ("plane", "Open3D", open3d_plane, (100, 1_000, 10_000, 100_000, 1_000_000)),
    ("sphere", "pyRANSAC-3D", pyransac, (100, 1_000, 10_000, 100_000)),
    ("cylinder", "pyRANSAC-3D", pyransac, (100, 1_000, 10_000)),
]


def trial(kind, count, seed, contenders):
    """The milliseconds and the error of each contender on one cloud."""
    points, _ = loose_points(np.random.default_rng(seed), kind, count, noise=NOISE, outliers=0.5)
    exact, _ = loose_points(np.random.default_rng(seed), kind, 1000, noise=0)
    results = []
    for contender in contenders:
        run = contender(points, kind)
        start = time.process_time()
        distance = run()
        results.append((1e3 * (time.process_time() - start), np.sqrt(np.mean(distance(exact) ** 2))))
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5, help="clouds for each row; the table gives medians")
    repeats = parser.parse_args().repeats
    random.seed(0)
    open3d.utility.random.seed(0)
    print("| kind | points | rangeseg, ms | peer | its ms | times faster | rangeseg's error / σ | peer's error / σ |")
    print("|---|--:|--:|---|--:|--:|--:|--:|")
    for kind, name, peer, counts in CASES:
        trial(kind, counts[0], 0, (ours, peer))  # to warm up
        for count in counts:
            trials = [trial(kind, count, seed, (ours, peer)) for seed in range(repeats)]
            (ms, error), (peer_ms, peer_error) = np.median(trials, axis=0)
            speed = f"{ms:.2f} | {name} | {peer_ms:.1f} | {peer_ms / ms:.1f}"
            print(f"| {kind} | {count:,} | {speed} | {error / NOISE:.3f} | {peer_error / NOISE:.3f} |", flush=True)


if __name__ == "__main__":
    main()
