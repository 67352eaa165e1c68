"""How `segment` scales with the size of a cloud: python -m benchmarks.clouds [--largest MILLIONS]

The cloud is a field of noisy boxes and cans on a floor, shuffled, whose area and number of faces grow with its points.
Each size runs in a process of its own. Memory is the rise of that process's peak during the call, results included and
the input's 12 bytes a point not. The peer is SciPy's tree with 16 neighbours of each point, which other segmenters pay
for before they start. It runs on one thread, up to 2 million points.
"""

import argparse
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
import rangeseg as rs
from scipy.spatial import cKDTree

from .measuring import milliseconds, peak_bytes

MILLIONS = (0.1, 0.5, 2, 5, 20, 50)
PEER_UP_TO = 2_000_000
PLOT_POINTS = 25_000
FACES_A_PLOT = 7
NOISE = 0.002


def plot_of_land(rng):
    """A box and a can, each with its top, on a square of floor of side 3."""
    u, v = rng.random((2, PLOT_POINTS))
    part = rng.choice(8, PLOT_POINTS, p=np.array([9, 1, 1, 1, 1, 1, np.pi, np.pi / 4]) / (14 + 1.25 * np.pi))
    zero, one, round_x, round_y = 0 * u, 0 * u + 1, np.cos(2 * np.pi * u) / 2, np.sin(2 * np.pi * u) / 2
    shapes = [(3 * u - 0.3, 3 * v - 0.3, zero), (u, v, one), (u, zero, v), (u, one, v), (zero, u, v), (one, u, v)]
    shapes += [(2 + round_x, 2 + round_y, v), (2 + np.sqrt(v) * round_x, 2 + np.sqrt(v) * round_y, one)]
    return np.array(shapes)[part, :, np.arange(PLOT_POINTS)] + rng.normal(0, NOISE, (PLOT_POINTS, 3))


def field(plots):
    rng, points = np.random.default_rng(0), np.empty((plots * PLOT_POINTS, 3), np.float32)
    for k in range(plots):
        corner = (*divmod(k, round(np.sqrt(plots))), 0)
        points[k * PLOT_POINTS : (k + 1) * PLOT_POINTS] = plot_of_land(rng) + 3 * np.array(corner)
    rng.shuffle(points.view("V12").ravel())
    return points


def seconds(job, repeats):
    return milliseconds(job, repeats=repeats)[0] / 1e3


def measure(plots):
    points = field(plots)
    cloud, count = rs.PointCloud(points), len(points)
    repeats = 5 if count <= PEER_UP_TO else 0  # With none, the first run counts.
    before = peak_bytes()
    faces = len(rs.segment(cloud).surfaces)
    memory = (peak_bytes() - before) / count
    one, two = (seconds(partial(rs.segment, cloud, threads=n), repeats) for n in (1, 2))
    peer = f"{seconds(lambda: cKDTree(points).query(points, 16), 0) / one:.1f}" if count <= PEER_UP_TO else ""
    cells = [f"{count:,}", f"{faces:,} of {FACES_A_PLOT * plots + 1:,}", f"{one:.3g}", f"{one / two:.2f}"]
    return [*cells, f"{one / count / np.log2(count) * 1e9:.1f}", f"{memory:.0f}", peer]


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.clouds", description=__doc__)
    parser.add_argument("--largest", type=float, default=MILLIONS[-1], help="in millions of points")
    largest = parser.parse_args().largest
    print("| Points | Faces | Seconds, one thread | Gain of two | ns / (N log₂ N) | Bytes a point | × SciPy |")
    print("|---|---|---|---|---|---|---|")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for row in pool.map(measure, [round(m * 1e6 / PLOT_POINTS) for m in MILLIONS if m <= largest]):
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
