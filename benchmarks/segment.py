"""`segment` against OpenCV and Open3D, on hostile frames, and as images grow: python -m benchmarks.segment [--data DIR]

rangeseg is timed from the depth array to labels and covariances, with no settings but those named. The peers get ready
points, and on simulated scenes a threshold of three times the true noise. All use one thread unless two are named.
Times are medians ± half the range between the quartiles; a time with no ± is of one long run.

planes   the share of true planar faces that a label matches at 80% overlap
faces    the same for all faces, whatever kind the label has
wrong    labels of 200 pixels or more that match nothing
"""

import argparse
import platform
import re
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import rangeseg as rs
from matplotlib.figure import Figure
from rangeseg import _core, simulate

from . import plane_finders, scenes
from .measuring import Timing, cost, milliseconds, race, table
from .plane_finders import Contender

REPEATS = 31
BUDGET = 1.5  # seconds for each contender on each frame
REFERENCE = "OpenCV findPlanes"
KINECT_SETTINGS = {"threshold": 0.01, "growth": 0.0075}  # the growth is what OpenCV's manual gives for a Kinect
SHAPES = ((64, 64), (240, 320), scenes.VGA, (1080, 1920), (1944, 2592), (3880, 5160))
GROWING = {"a ball before a wall": scenes.ball_before_wall, "a tray of parts": scenes.tray_of_parts}


class Score(NamedTuple):
    timing: Timing
    planes: float
    faces: float
    wrong: int


def ours(image: rs.RangeImage, segment: Callable[[rs.RangeImage], rs.Scene], target: str | None = None) -> Contender:
    best = _core.simd_targets()[0]

    def run() -> Any:
        scene = segment(rs.from_depth(image.values, image.layout.camera, image.layout.scale))
        return scene.labels, [surface.covariance for surface in scene.surfaces]

    def run_on_target() -> Any:
        _core.use_simd_target(target)
        result = run()
        _core.use_simd_target(best)
        return result

    return Contender(run_on_target if target else run, lambda result: result[0])


def variants(image: rs.RangeImage) -> dict[str, Contender]:
    out = {}
    for detail in ("fine", "coarse"):
        single = partial(rs.segment, detail=detail, threads=1)
        out[detail] = ours(image, single)
        out[f"{detail}, 2 threads"] = ours(image, partial(single, threads=2))
        out[f"{detail}, Segmenter"] = ours(image, rs.Segmenter(detail=detail, threads=1))
        if "AVX2" in _core.simd_targets()[1:]:
            out[f"{detail}, AVX2"] = ours(image, single, "AVX2")
    return out


def run_all(contenders: dict[str, Contender]) -> dict[str, Timing]:
    timings = race(*(contender.run for contender in contenders.values()), repeats=REPEATS, budget=BUDGET)
    return dict(zip(contenders, timings, strict=True))


def score(scan: simulate.Scan) -> dict[str, Score]:
    points, threshold = scan.image.points, 3 * float(np.nanmedian(scan.sigma))
    contenders = variants(scan.image) | {
        "published method": ours(scan.image, partial(rs.segment, published=True, threads=1)),
        REFERENCE: plane_finders.opencv(points, threshold),
        f"{REFERENCE}, 10 px blocks": plane_finders.opencv(points, threshold, block=10),
        "Open3D plane RANSAC": plane_finders.open3d_ransac(points, threshold),
        "Open3D planar patches": plane_finders.open3d_patches(points, threshold),
    }
    planar = {region for region, face in scan.face_of.items() if scan.truths[face].kind == "plane"}
    scores = {}
    for name, timing in run_all(contenders).items():
        found, wrong = simulate.match(scan, contenders[name].labels(timing.result))
        planes, faces = len(planar & found.keys()) / len(planar), len(found) / len(scan.face_of)
        scores[name] = Score(timing, planes, faces, len(wrong))
    return scores


def score_rows(scores: dict[str, Score]) -> Iterator[str]:
    for name, (timing, planes, faces, wrong) in scores.items():
        ratio = scores[REFERENCE].timing.ms / timing.ms
        yield f"{name} | {timing} | {ratio:.3g} | {planes:.0%} | {faces:.0%} | {wrong}"


def real_frames(folder: Path) -> None:
    names, rows, ratios = [], [], []
    for name, image in scenes.real(folder):
        peer = plane_finders.opencv(image.points, **KINECT_SETTINGS)
        timings = run_all({REFERENCE: peer} | variants(image))
        theirs, fine = timings.pop(REFERENCE), timings["fine"]
        valid = np.isfinite(image.points[..., 0])
        shares = [f"{(labels[valid] > 0).mean():.0%}" for labels in (peer.labels(theirs.result), fine.result[0])]
        rows.append(f"{name} | {theirs} | {fine} | {timings['coarse']} | {' | '.join(shares)} | {len(fine.result[1])}")
        names.append(name)
        ratios.append([theirs.ms / timing.ms for timing in timings.values()])
    table("real frame | OpenCV, ms | fine, ms | coarse, ms | OpenCV labels | fine labels | surfaces", rows)
    by_frame = zip([*names, "geometric mean"], [*ratios, np.exp(np.log(ratios).mean(axis=0))], strict=True)
    lines = (" | ".join([name, *(f"{ratio:.2f}" for ratio in row)]) for name, row in by_frame)
    table(" | ".join(["times as fast as OpenCV", *timings]), lines)


def hostile_rows(ordinary: rs.RangeImage) -> Iterator[str]:
    images = {"ordinary: the cluttered scene": ordinary} | scenes.hostile()
    jobs = [partial(rs.segment, image, threads=1) for image in images.values()]
    fine, coarse = race(*jobs), milliseconds(*(partial(job, detail="coarse") for job in jobs))
    for name, timing, coarse_ms in zip(images, fine, coarse, strict=True):
        times = f"{timing} | {timing.ms / fine[0].ms:.2f} | {coarse_ms:.2f} | {coarse_ms / coarse[0]:.2f}"
        yield f"{name} | {times} | {len(timing.result.surfaces)}"


def load(path: Path, layout: Any) -> rs.RangeImage:
    return rs.RangeImage(np.load(path), layout)


def growth(title: str, make: Callable[[tuple[int, int]], rs.RangeImage]) -> list[float]:
    """Prints a table, and returns the nanoseconds a pixel at each size."""
    single, rows, nanoseconds = partial(rs.segment, threads=1), [], []
    for shape in SHAPES:
        image, pixels = make(shape), np.prod(shape)
        jobs = (partial(single, image, **options) for options in ({}, {"threads": 2}, {"detail": "coarse"}))
        timings = race(*jobs, budget=BUDGET)
        with tempfile.TemporaryDirectory() as folder:
            np.save(path := Path(folder, "values.npy"), image.values)
            seconds, peak = cost(single, path, image.layout, load=load)
        each = [1e6 * ms / pixels for ms in (*(timing.ms for timing in timings), 1e3 * seconds)]
        times = " | ".join(f"{ns:.1f}" for ns in each)
        rows.append(f"{shape[1]} × {shape[0]} | {len(timings[0].result.surfaces)} | {times} | {peak / pixels:.1f}")
        nanoseconds.append(each[0])
    table(f"{title} | surfaces | ns a pixel | 2 threads | coarse | a process's first call | peak bytes a pixel", rows)
    return nanoseconds


def plot(scores: dict[str, Score], growths: dict[str, list[float]], path: Path) -> None:
    figure = Figure(figsize=(11, 4), layout="constrained")
    left, right = figure.subplots(1, 2, width_ratios=(3, 2))
    shown = {name: score for name, score in scores.items() if not name.startswith(("fine,", "coarse,"))}
    colours = ["tab:gray" if name.startswith("Open") else "tab:blue" for name in shown]
    names = [name if name.startswith("Open") else f"rangeseg, {name}" for name in shown]
    bars = left.barh(names, [score.timing.ms for score in shown.values()], color=colours, log=True)
    left.bar_label(bars, [f"{s.timing.ms:.1f} ms, {s.faces:.0%} of faces" for s in shown.values()], padding=4)
    left.set(title="A cluttered VGA frame, one thread", xlabel="milliseconds", xlim=(0.1, 500 * left.get_xlim()[1]))
    left.invert_yaxis()
    for title, nanoseconds in growths.items():
        right.semilogx(np.prod(SHAPES, axis=1), nanoseconds, "o-", label=title)
    right.set(title="As images grow", xlabel="pixels", ylabel="nanoseconds a pixel", ylim=0)
    right.legend()
    figure.savefig(path, dpi=100)


def processor() -> str:
    info = Path("/proc/cpuinfo")
    named = info.exists() and re.search(r"model name\s*: (.*)", info.read_text())
    return named[1] if named else platform.processor()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, help="the folder of the real frames that benchmarks/scenes.py lists")
    parser.add_argument("--out", type=Path, default=Path("speed.png"), help="the plot")
    arguments = parser.parse_args()
    plane_finders.use_one_thread()
    peers = f"OpenCV {plane_finders.cv2.__version__}, Open3D {plane_finders.open3d.__version__}"
    print(f"{processor()}, {_core.simd_targets()[0]}; rangeseg {rs.__version__}, {peers}")
    if arguments.data:
        real_frames(arguments.data)
    scans, scores = scenes.simulated(), {}
    for title, scan in scans.items():
        scores[title] = score(scan)
        header = f"{title}, {len(scan.face_of)} faces | ms | times as fast as OpenCV | planes | faces | wrong"
        table(header, score_rows(scores[title]))
    header = "VGA frame | fine, ms | × ordinary | coarse, ms | × ordinary | surfaces"
    table(header, hostile_rows(scans["cluttered"].image))
    plot(scores["cluttered"], {title: growth(title, make) for title, make in GROWING.items()}, arguments.out)


if __name__ == "__main__":
    main()
