"""rangeseg fit."""

import argparse
from pathlib import Path
from typing import Any

from ..export.details import details, full_kind
from ..export.result import as_json
from ..fitting import fit
from ..io import read_points
from ..surfaces import KINDS
from ..wording import table
from . import arguments
from .terminal import say

_EXAMPLES = """
rangeseg fit points.ply
rangeseg fit target.xyz --kind sphere --origin 0 0 0 --radius 0.05
rangeseg fit pipe.csv --kind cylinder --json
rangeseg fit stem.xyz --kind cylinder --axis 0 0 1
rangeseg fit probed.txt --kind plane --no-outliers
"""


def declare(commands: Any) -> None:
    about = "fit one surface to loose points, which may hold outliers"
    add = (parser := arguments.add_command(commands, "fit", about, _EXAMPLES, run)).add_argument
    add("points", type=Path, metavar="POINTS", help="a file of points, in any format that segment reads")
    add("--kind", type=str.lower, choices=[kind.kind for kind in KINDS], help="by default, the simplest that fits")
    add("--origin", nargs=3, type=float, metavar=arguments.XYZ, help="the sensor's position: noise runs along its rays")
    add("--radius", type=arguments.positive, metavar="R", help="the known radius of a sphere or cylinder")
    add("--noise", type=arguments.positive, metavar="S", help="the noise's standard deviation, if it is known")
    add("--axis", nargs=3, type=float, metavar=arguments.XYZ, help="the known direction of the axis or plane's normal")
    add("--no-outliers", dest="outliers", action="store_false", help="plain least squares on all the points")
    arguments.add_reading(parser)


def run(args: argparse.Namespace) -> int:
    points = read_points(args.points, scan=args.scan, **arguments.point_reading(args))
    settings = {name: getattr(args, name) for name in ("kind", "origin", "radius", "noise", "outliers", "axis")}
    try:
        surface = fit(points, **settings)
    except ValueError as error:
        raise ValueError(f"{args.points}: {error}") from error
    if args.json:
        say(as_json([surface], name=args.points.name, points=len(points), settings=settings).replace("\n", ""))
    else:
        inliers = f"{surface.pixels} of {len(points)}"
        say(table([("kind", full_kind(surface)), *details(surface), ("inliers", inliers)], "<<"))
    return 0
