"""Clocks, memory gauges and tables that the benchmarks share."""

import multiprocessing
import os
import sys
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

Job = Callable[[], Any]


class Timing(NamedTuple):
    """A job's median time, half the range between its quartiles, and what it returned."""

    ms: float
    spread: float
    result: Any

    def __str__(self) -> str:
        return f"{self.ms:.2f} ± {self.spread:.2f}" if self.spread else f"{self.ms:.0f}"


def use_one_core() -> None:
    """Pins this thread, and the threads and processes that it starts, where the system allows."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


def race(*jobs: Job, repeats: int = 9, budget: float = np.inf) -> list[Timing]:
    """Runs the jobs in turns, after one round to warm up.

    The order changes each round, since a job runs faster after one like it.
    A job drops out once it has taken `budget` seconds. If its first run does, that one counts.
    """
    seconds: list[list[float]] = [[] for _ in jobs]
    results = [None] * len(jobs)
    rng = np.random.default_rng(0)
    for k in np.concatenate([rng.permutation(len(jobs)) for _ in range(repeats + 1)]):
        if sum(seconds[k]) < budget:
            start = time.perf_counter()
            results[k] = jobs[k]()
            seconds[k].append(time.perf_counter() - start)
    quartiles = (1e3 * np.percentile(times[1:] or times, [25, 50, 75]) for times in seconds)
    return [Timing(ms, (high - low) / 2, result) for (low, ms, high), result in zip(quartiles, results, strict=True)]


def milliseconds(*jobs: Job, repeats: int = 9) -> list[float]:
    """The median time of each job in a `race`."""
    return [timing.ms for timing in race(*jobs, repeats=repeats)]


def cost(
    job: Callable[..., object], *arguments: object, load: Callable[..., object] | None = None
) -> tuple[float, int]:
    """The seconds and the bytes of peak memory that job(*arguments) takes in a fresh process.

    With `load`, it is job(load(*arguments)), and loading does not count.
    """
    with multiprocessing.get_context("forkserver").Pool(1) as pool:
        return pool.apply(_cost_here, (job, arguments, load))


def _cost_here(job: Callable[..., object], arguments: Any, load: Callable[..., object] | None) -> tuple[float, int]:
    arguments = [load(*arguments)] if load else arguments
    before, start = peak_bytes(), time.perf_counter()
    job(*arguments)
    return time.perf_counter() - start, peak_bytes() - before


def peak_bytes() -> int:
    """The most memory that this process has held so far."""
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def table(header: str, rows: Iterable[str]) -> None:
    print(f"\n| {header} |\n" + "|---" * (header.count("|") + 1) + "|")
    for row in rows:
        print(f"| {row} |", flush=True)
