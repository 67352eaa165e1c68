"""The experiments of the curvature paper's Section 5, with the published classifier beside the default.

    python -m benchmarks.curvature_paper [--probes 48] [--out curvature_paper.png]

Prints the share of probes that are named right among the paper's 16 models, against cardinality and against noise, for
each kind of preprocessing. The figure also has the paper's Figures 1 to 4: each model's error for ellipsoid 5.
"""

import argparse
import math
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
import rangeseg as rs
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from rangeseg.recognition import Annealing, FittedQuadric, Gaussian, Median, Published, TooSmallError
from rangeseg.recognition.preprocessing import Step

from . import trials


class Condition(NamedTuple):
    pixels: int = trials.FULL_PATCH
    noise: float = 0.3


SWEEPS = {
    "pixels": [Condition(pixels=pixels) for pixels in (500, 1000, 2000, 4000, trials.FULL_PATCH)],
    "noise": [Condition(noise=noise) for noise in (0.1, 0.3, 1.0, 2.0)],
}
# As in the paper, the number of smoothing steps grows in proportion to the noise.
PREPROCESSING: dict[str, Callable[[float], Sequence[Step]]] = {
    "Gaussian": lambda noise: [Gaussian(5 * math.sqrt(noise / 0.3))],
    "median": lambda _: [Median()],
    "annealing": lambda _: [Annealing()],
    "quadric": lambda _: [FittedQuadric()],
    "median, annealing, quadric": lambda _: [Median(), Annealing(), FittedQuadric()],
}
WEIGHTINGS: tuple[Literal["printed", "weighted"], ...] = ("printed", "weighted")
SUBJECT = "ellipsoid5"


def method(kind: str, noise: float, weighting: Literal["printed", "weighted"] = "printed") -> Published:
    return Published(PREPROCESSING[kind](noise), weighting=weighting)


@cache
def library(published: Published | None) -> rs.Library:
    return trials.library_of(trials.paper_library(), published)


@cache
def probes(condition: Condition, count: int) -> list[tuple[rs.RangeImage, str]]:
    return [(trials.image_of(z), name) for z, name in trials.trials(trials.PAPER_IDS, count, 0, **condition._asdict())]


def errors(published: Published | None, image: rs.RangeImage) -> dict[str, float]:
    try:
        return library(published).recognize(image).errors
    except TooSmallError:
        return {}


@cache
def share_right(published: Published | None, condition: Condition, count: int) -> float:
    """Of probes whose model has the least error."""
    return float(
        np.mean([next(iter(errors(published, image)), None) == name for image, name in probes(condition, count)])
    )


def plot_errors(axes: Axes, kind: str, sweep: str) -> None:
    conditions = SWEEPS[sweep]
    results = [errors(method(kind, c.noise), trials.image_of(trials.probe(SUBJECT, 0, *c))) for c in conditions]
    for name in trials.PAPER_IDS:
        color, width = ("C3", 2) if name == SUBJECT else ("0.7", 0.8)
        values = [result.get(name, np.nan) for result in results]
        axes.semilogy([getattr(c, sweep) for c in conditions], values, color=color, linewidth=width, zorder=width + 2)
    axes.set(xlabel=sweep, ylabel=f"error ({SUBJECT} in red)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--probes", type=int, default=48, help="for each point of a curve")
    parser.add_argument("--out", type=Path, default=Path("curvature_paper.png"))
    args = parser.parse_args()

    figure = Figure(figsize=(16, 11), layout="constrained")
    grid = figure.subplots(2 * len(SWEEPS), len(PREPROCESSING))
    for row, (sweep, conditions) in enumerate(SWEEPS.items()):
        values = [getattr(condition, sweep) for condition in conditions]
        default = [100 * share_right(None, condition, args.probes) for condition in conditions]
        print(f"\n| % right (printed / weighted), by {sweep} | " + " | ".join(f"{value:g}" for value in values) + " |")
        print("|---" * (len(values) + 1) + "|")
        print("| default | " + " | ".join(f"{share:.0f}" for share in default) + " |")
        for column, kind in enumerate(PREPROCESSING):
            shares = [
                [100 * share_right(method(kind, c.noise, weighting), c, args.probes) for weighting in WEIGHTINGS]
                for c in conditions
            ]
            print(f"| {kind} | " + " | ".join(f"{a:.0f} / {b:.0f}" for a, b in shares) + " |", flush=True)
            axes = grid[row, column]
            axes.plot(values, np.column_stack([shares, default]), "o-", label=[*WEIGHTINGS, "default"])
            axes.set(title=kind, xlabel=sweep, ylabel="% right", ylim=(0, 104))
            plot_errors(grid[row + len(SWEEPS), column], kind, sweep)
    grid[0, 0].legend()
    figure.savefig(args.out, dpi=70)


if __name__ == "__main__":
    main()
