"""rangeseg demo."""

import argparse
from pathlib import Path
from typing import Any

import numpy as np

from ..export import save
from ..export.result import strict_json
from ..segmentation import segment
from ..surfaces import Surface
from ..wording import plus_minus, printable, table
from . import arguments
from .terminal import say

_EXAMPLES = """
rangeseg demo
rangeseg demo --out tour --seed 3
"""
_SIZES = {
    "plane": ["offset"],
    "sphere": ["radius"],
    "cylinder": ["radius"],
    "cone": ["half_angle"],
    "torus": ["major_radius", "minor_radius"],
    "quadric": ["semi_axes"],
}
_COLUMNS = ("label", "kind", "true kind", "pixels", "parameter", "estimate ± std", "truth", "error / std")


def declare(commands: Any) -> None:
    about = "simulate a scan, segment it, and compare the result with the truth"
    add = arguments.add_command(commands, "demo", about, _EXAMPLES, run).add_argument
    add("--out", type=Path, default=Path("rangeseg-demo"), metavar="DIR", help="for the files (default: %(default)s)")
    add("--seed", type=arguments.count, default=1, metavar="N", help="which draw of the noise (default: %(default)s)")


def run(args: argparse.Namespace) -> int:
    from .. import simulate

    args.out.mkdir(parents=True, exist_ok=True)
    table_top, *objects = simulate.showcase()
    ring = simulate.ring(0.055, 0.022).moved((0, -0.04, 0.022)).moved(table_top.position, table_top.rotation)
    scan = simulate.scanner(args.seed, world=[table_top, *objects, ring])
    scene = segment(scan.image)
    truths = {s: scan.truth_under(scene.labels == s.label) for s in scene.surfaces}
    rows = [row for s, truth in truths.items() for name in _SIZES[s.kind] for row in _compared(s, truth, name)]
    if args.json:
        say(strict_json({"comparison": rows, "surfaces": [surface.to_dict() for surface in scene.surfaces]}))
    else:
        say("A simulated scanner 0.8 m from a table, with 0.1 mm of noise. Lengths are in metres.\n")
        say(table([_COLUMNS, *map(_cells, rows)], "><<><<>>"))
    picture, report = args.out / "demo.png", args.out / "demo.html"
    scene.plot(picture)
    save(scene, report, name="A simulated scan")
    save(scene, args.out / "demo.json")
    if not args.json:
        say(f"\nPicture: {printable(str(picture))}\nReport:  {printable(str(report))}")
    return 0


def _compared(surface: Surface, truth: Any, name: str) -> list[dict[str, Any]]:
    """A row for each number of one of its sizes. NaN where the estimate or the truth has no such size."""
    sizes = (getattr(surface, name), surface.std.get(name), getattr(truth, name, None))
    numbers = np.column_stack(np.broadcast_arrays(*(np.array(size, float, ndmin=1) for size in sizes))).tolist()
    face = {"label": surface.label, "kind": surface.kind, "true_kind": truth and truth.kind, "pixels": surface.pixels}
    return [face | {"parameter": name, "estimate": value, "std": std, "truth": true} for value, std, true in numbers]


def _cells(row: dict[str, Any]) -> list[Any]:
    factor, unit = (np.degrees(1), "°") if row["parameter"] == "half_angle" else (1, "")
    value, std, truth = (row[key] * factor for key in ("estimate", "std", "truth"))
    name = row["parameter"].replace("semi_axes", "semi-axis").replace("_", " ")
    true = plus_minus(truth, std).partition(" ±")[0] + unit
    compared = (true, f"{(value - truth) / std:+.1f}") if np.isfinite(value - truth) else ("", "")
    return [row["label"], row["kind"], row["true_kind"], row["pixels"], name, plus_minus(value, std) + unit, *compared]
