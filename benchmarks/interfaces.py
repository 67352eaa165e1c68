"""The same work through C++, Python and the command line, on one core: python -m benchmarks.interfaces

`segment` and `curvature` get a cluttered VGA frame, and `fit` 10,000 points, half of them on a cylinder. A command's
time runs from start to exit, with reading its file. The first run compiles benchmarks/cpp into build/benchmark.
"""

import json
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import rangeseg as rs
from numpy.typing import NDArray
from rangeseg import simulate

from .measuring import milliseconds, table, use_one_core

SOURCE = Path(__file__).resolve().parent / "cpp"
BUILD = SOURCE.parents[1] / "build" / "benchmark"
PINHOLE = ("fx", "fy", "cx", "cy")


def build() -> None:
    configure = ["cmake", "-S", SOURCE, "-B", BUILD, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release"]
    for command in (configure, ["cmake", "--build", BUILD]):
        subprocess.run(command, check=True, stdout=sys.stderr)


def through_cpp(image: rs.RangeImage, points: NDArray[np.float64], folder: Path) -> dict[str, float]:
    image.values.tofile(folder / "depth")
    points.tofile(folder / "points")
    numbers = [image.shape[1], *(getattr(image.layout.camera, name) for name in PINHOLE)]
    command = [BUILD / "rangeseg_benchmark", folder / "depth", folder / "points", *map(str, numbers)]
    lines = subprocess.check_output(command, text=True).splitlines()
    return {name: float(ms) for name, ms in (line.split("\t") for line in lines)}


def through_python(image: rs.RangeImage, points: NDArray[np.float64]) -> dict[str, float]:
    jobs = {
        "segment": partial(rs.segment, image, threads=1),
        "segment, coarse": partial(rs.segment, image, detail="coarse", threads=1),
        "Segmenter": partial(rs.Segmenter(threads=1), image),
        "fit": partial(rs.fit, points, "cylinder"),
        "curvature": partial(rs.curvature, image, threads=1),
    }
    return {name: milliseconds(job, repeats=15)[0] for name, job in jobs.items()}  # one at a time, as in C++


def through_commands(image: rs.RangeImage, points: NDArray[np.float64], folder: Path) -> dict[str, float]:
    np.save(folder / "depth.npy", image.values)
    np.save(folder / "points.npy", points)
    (folder / "camera.json").write_text(json.dumps({name: getattr(image.layout.camera, name) for name in PINHOLE}))
    segment = ["segment", folder / "depth.npy", "--camera", folder / "camera.json", "--scale", str(image.layout.scale)]
    commands = {
        "segment": segment,
        "segment, coarse": [*segment, "--detail", "coarse"],
        "fit": ["fit", folder / "points.npy", "--kind", "cylinder"],
    }
    jobs = (partial(subprocess.check_output, [sys.executable, "-m", "rangeseg", *words]) for words in commands.values())
    return dict(zip(commands, milliseconds(*jobs, repeats=5), strict=True))


def main() -> None:
    build()
    use_one_core()
    image = simulate.tof(0).image
    points, _ = simulate.loose_points(np.random.default_rng(0), "cylinder", 10_000, noise=0.005, outliers=0.5)
    with tempfile.TemporaryDirectory() as name:
        cpp, python = through_cpp(image, points, Path(name)), through_python(image, points)
        commands = {call: f"{ms:.0f}" for call, ms in through_commands(image, points, Path(name)).items()}
    rows = (f"{call} | {ms:.2f} | {python[call]:.2f} | {commands.get(call, '')}" for call, ms in cpp.items())
    table("call | C++, ms | Python, ms | command line, ms", rows)


if __name__ == "__main__":
    main()
