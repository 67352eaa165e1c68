"""Batches and start-up: python -m benchmarks.batch [--frames N]. Needs rangeseg[dask]."""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
from distributed import LocalCluster
from PIL import Image
from rangeseg import simulate

from .measuring import milliseconds

COMMAND = (sys.executable, "-m", "rangeseg")
SCENES = 10  # distinct frames, which the batch repeats
SAMPLING = 0.1  # seconds between readings of the memory


def write_frames(folder: Path, count: int) -> list[str]:
    """Simulated time-of-flight frames as 16-bit PNG. Returns the arguments that read them."""
    (folder / "frames").mkdir()
    for k in range(count):
        path = folder / "frames" / f"{k}.png"
        if k < SCENES:
            Image.fromarray(simulate.tof(k).image.values).save(path)
        else:
            path.hardlink_to(path.with_stem(str(k % SCENES)))
    (folder / "camera.json").write_text('{"fx": 580, "fy": 580, "cx": 319.5, "cy": 239.5}')
    return ["--camera", str(folder / "camera.json"), "--scale", "0.001"]


def watched(arguments: Sequence[object], helpers: Sequence[psutil.Process] = ()) -> tuple[float, float]:
    """The seconds that a command takes, and the peak megabytes resident in it, its children and its `helpers`."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([*COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL)
    while True:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(), *helpers)))
        with suppress(psutil.TimeoutExpired):
            if process.wait(SAMPLING):
                raise SystemExit(f"failed: {arguments}")
            return time.perf_counter() - start, peak / 1e6


def batches(folder: Path, reading: Sequence[str], count: int) -> None:
    def run(out: str, *where: object, helpers: Sequence[psutil.Process] = ()) -> tuple[float, float]:
        return watched(["segment", folder / "frames", *reading, "--out", folder / out, *where], helpers)

    runs = {
        "one worker": run("one", "--jobs", 1),
        "two workers": run("two", "--jobs", 2),
        "default: one process, every core": run("default"),
        "resuming, all frames done": run("default"),
    }
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        workers = [psutil.Process(nanny.pid) for nanny in cluster.workers.values()]
        runs["Dask, two workers"] = run("dask", "--scheduler", cluster.scheduler_address, helpers=workers)
    print(f"| {count:,} VGA frames | frames a second | × one worker | peak MB, client and workers |\n|---|--:|--:|--:|")
    for name, (seconds, megabytes) in runs.items():
        print(f"| {name} | {count / seconds:.1f} | {runs['one worker'][0] / seconds:.2f} | {megabytes:.0f} |")


def start_up(folder: Path, reading: Sequence[str]) -> None:
    frame = [*COMMAND, "segment", str(folder / "frames" / "0.png"), *reading, "--out", str(folder / "start"), "--force"]
    commands = {
        "python, importing NumPy": [sys.executable, "-c", "import numpy"],
        "rangeseg --version": [*COMMAND, "--version"],
        "rangeseg segment, one VGA frame": frame,
    }
    print("\n| command, from start to exit | ms |\n|---|--:|")
    for name, command in commands.items():
        print(f"| {name} | {milliseconds(partial(subprocess.check_output, command))[0]:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=1000)
    count = parser.parse_args().frames
    with tempfile.TemporaryDirectory() as name:
        reading = write_frames(folder := Path(name), count)
        batches(folder, reading, count)
        start_up(folder, reading)


if __name__ == "__main__":
    main()
