"""Speed and accuracy of curvature and recognition, on one core: python -m benchmarks.recognition [--data DIR].

Set OMP_NUM_THREADS=1 and OPENBLAS_NUM_THREADS=1 where the process cannot pin itself to a core.
"""

import os

if hasattr(os, "sched_setaffinity"):  # before NumPy, Open3D and rangeseg count the cores
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

import argparse
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import rangeseg as rs
from rangeseg import simulate

from . import trials
from .measuring import milliseconds, table

STATUES = {  # the first four views make the model
    "bunny": ["bun000", "bun090", "bun180", "bun270", "bun045", "top2"],
    "dragon": [f"dragonStandRight_{angle}" for angle in (0, 96, 192, 288, 24, 216)],
    "buddha": [f"happyStandRight_{angle}" for angle in (0, 96, 192, 288, 24, 240)],
}
PROBES = 96

Statues = dict[str, list[rs.RangeImage]]


def curvature_rows() -> Iterator[str]:
    import open3d

    for sensor, shape in ((simulate.stereo, (480, 640)), (simulate.tof, (480, 640)), (simulate.tof, (960, 1280))):
        image = sensor(seed=0, shape=shape).image
        points = image.points[np.isfinite(image.points[..., 0])]
        cloud = open3d.geometry.PointCloud(open3d.utility.Vector3dVector(points))
        ours, peer = milliseconds(partial(rs.curvature, image, threads=1), cloud.estimate_normals, repeats=3)
        yield f"{sensor.__name__}, {shape[1]} × {shape[0]} | {ours:.1f} | {peer:.0f} | {peer / ours:.0f}"


def probe_time(library: rs.Library, images: Sequence[rs.RangeImage]) -> float:
    return float(np.mean(milliseconds(*(partial(library.recognize, image) for image in images), repeats=3)))


def growth_rows(sizes: Sequence[int] = (10, 100, 1000)) -> Iterator[str]:
    rng = np.random.default_rng(0)
    quadrics, hills = rs.Library(), rs.Library()
    quadric, hill = (trials.image_of(trials.probe(name, 0)) for name in ("ellipsoid5", "freeform0"))
    for size in sizes:
        for k in range(len(hills), size):
            quadrics.add(str(k), trials.image_of(trials.altitudes(trials.octant(*rng.uniform(50, 120, 3)))))
            hills.add(str(k), trials.image_of(trials.altitudes(trials.freeform(k))))
        times = probe_time(quadrics, [quadric]), probe_time(hills, [hill])
        yield f"{size} | " + " | ".join(f"{total:.0f} | {total / size:.2f}" for total in times)


def score(name: str, known: Sequence[tuple[rs.Match, str]], strangers: Sequence[rs.Match]) -> str:
    shares = (
        [next(iter(match.probabilities)) == truth for match, truth in known],
        [max(match.probabilities.values()) for match, _ in known],
        [match.name == truth for match, truth in known],
        [match.name is None for match in strangers],
    )
    return f"{name} | {len(known)} | " + " | ".join(f"{100 * np.mean(share):.0f}" for share in shares)


def simulated_rows(
    title: str, library: rs.Library, strangers: Sequence[str], conditions: dict[str, dict[str, float]]
) -> Iterator[str]:
    for name, options in conditions.items():
        known, unknown = (
            [(library.recognize(trials.image_of(z)), truth) for z, truth in trials.trials(ids, PROBES, 0, **options)]
            for ids in (library, strangers)
        )
        yield score(f"{title}, {name}", known, [match for match, _ in unknown])


def statue_library(statues: Statues, without: str | None = None) -> rs.Library:
    library = rs.Library()
    for name in statues.keys() - {without}:
        library.add(name, *statues[name][:4])
    return library


def halves(image: rs.RangeImage) -> list[rs.RangeImage]:
    row, column = np.median(np.argwhere(np.isfinite(image.points[..., 0])), axis=0).astype(int)
    return [image[:row], image[row:], image[:, :column], image[:, column:]]


def statue_rows(statues: Statues) -> Iterator[str]:
    full, others = statue_library(statues), {name: statue_library(statues, name) for name in statues}
    cuts: dict[str, Callable[[rs.RangeImage], list[rs.RangeImage]]] = {
        "whole": lambda image: [image],
        "halves": halves,
        "halves, every second pixel": lambda image: halves(image[::2, ::2]),
        "quarters": lambda image: [quarter for half in halves(image)[:2] for quarter in halves(half)[2:]],
    }
    for title, cut in cuts.items():
        probes = [(part, name) for name, views in statues.items() for view in views[4:] for part in cut(view)]
        known = [(full.recognize(part), name) for part, name in probes]
        yield score(f"3 statues, {title}", known, [others[name].recognize(part) for part, name in probes])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="holds stanford_bunny, _dragon and _buddha; without it, no statues")
    data = parser.parse_args().data
    statues = {
        name: [rs.read(data / f"stanford_{name}" / f"{view}.ply") for view in views]
        for name, views in STATUES.items()
        if data
    }
    quadrics, hills = trials.library_of(trials.paper_library()), trials.library_of(trials.freeform_library())

    table("image | rs.curvature, ms | Open3D's normals, ms | ratio", curvature_rows())
    jobs = {
        f"{title} against {len(library)} models": (
            library,
            [trials.image_of(trials.probe(name, 0)) for name in library],
        )
        for title, library in (("quadric", quadrics), ("free form", hills))
    }
    if statues:
        jobs["statue against 3 models of 4 views"] = statue_library(statues), [views[4] for views in statues.values()]
    table("probe | ms", (f"{name} | {probe_time(*job):.1f}" for name, job in jobs.items()))
    table("models | quadric, ms | a model | free form, ms | a model", growth_rows())

    usual: dict[str, dict[str, float]] = {"noise 0.3": {}, "noise 1": {"noise": 1}, "noise 2": {"noise": 2}}
    usual |= {"60% hidden": {"hidden": 0.6}, "2,000 pixels": {"pixels": 2000}}
    rows = [
        *simulated_rows("16 quadrics", quadrics, trials.PAPER_UNKNOWN, usual | {"500 pixels": {"pixels": 500}}),
        *simulated_rows("12 free forms", hills, trials.FREEFORM_UNKNOWN, usual),
        *(statue_rows(statues) if statues else ()),
    ]
    table("trial | probes | likeliest is right, % | its stated probability, % | named, % | strangers unknown, %", rows)


if __name__ == "__main__":
    main()
