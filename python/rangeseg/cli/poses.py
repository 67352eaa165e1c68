"""rangeseg register, and what it shares with rangeseg locate."""

import argparse
from pathlib import Path
from typing import Any

import numpy as np

from ..batch.inputs import explain
from ..export.result import strict_json
from ..io import read
from ..registration import as_scene, register
from ..scene import Scene
from ..surfaces import Floats
from ..wording import table
from . import arguments
from .terminal import say

_EXAMPLES = """
rangeseg register station2.e57 station1.e57 --picture joined.png
rangeseg register site.ptx site.ptx --scans 1 0 --json
rangeseg register 0001.png 0000.png --camera camera.json --scale 0.001
"""
_SITE_COORDINATES = 1e4  # from this shift on, six digits would leave at most one decimal


def declare(commands: Any) -> None:
    parser = arguments.add_command(commands, "register", "find the motion between two scans", _EXAMPLES, run)
    parser.add_argument("source", type=Path, metavar="SOURCE", help="the scan to move")
    parser.add_argument("target", type=Path, metavar="TARGET", help="the scan whose frame it is moved into")
    parser.add_argument("--picture", type=Path, metavar="FILE", help="draw the two together, as PNG, PDF or SVG")
    arguments.add_threads(parser)
    reading = arguments.add_reading(parser)
    reading.add_argument("--scans", nargs=2, type=int, metavar=("J", "K"), help="the source's scan, and the target's")
    arguments.add_viewpoint(reading)


def run(args: argparse.Namespace) -> int:
    scans: list[Any] = args.scans or [args.scan] * 2
    source, target = (_scene(path, scan, args) for path, scan in zip((args.source, args.target), scans, strict=True))
    result = register(source, target, threads=args.threads)
    if args.json:
        say(strict_json({"source": str(args.source), "target": str(args.target)} | result.to_dict()))
    else:
        deviations = np.sqrt(np.diag(result.covariance))
        shift, turn = pose_cells(result.pose)
        rows = [
            ("shift", shift, "± " + _numbers(deviations[3:], ".2g")),
            ("rotation vector, degrees", turn, "± " + _numbers(np.degrees(deviations[:3]), ".2g")),
            ("overlap", f"{result.overlap:.0%}", ""),
            ("rms", f"{result.rms:.2g}", ""),
            ("faces paired", str(len(result.pairs)), ""),
        ]
        say(table([("", "source to target", "along the source's axes"), *rows], "<<<"))
    if args.picture:
        from ..plot_poses import plot_registration

        plot_registration(source, target, result, args.picture, title=f"{args.source.name} on {args.target.name}")
    return 0


def pose_cells(pose: Floats) -> tuple[str, str]:
    """The shift and the rotation vector."""
    # The quaternion is the leading eigenvector of this matrix (Bar-Itzhack 2000), which holds at half a turn too.
    turn = pose[:3, :3]
    skew = (turn - turn.T)[[2, 0, 1], [1, 2, 0]]
    matrix = np.block([[turn + turn.T - np.trace(turn) * np.eye(3), skew[:, None]], [skew, np.trace(turn)]])
    quaternion = np.linalg.eigh(matrix)[1][:, -1]
    *vector, w = quaternion * np.copysign(1, quaternion[3])
    half = np.arctan2(np.linalg.norm(vector), w)
    rotation = np.degrees(2 * np.array(vector) / np.sinc(half / np.pi))
    shift_style = ".10g" if abs(pose).max() > _SITE_COORDINATES else ".6g"
    return _numbers(pose[:3, 3], shift_style), _numbers(rotation, ".3f")


def _scene(path: Path, scan: int | None, args: argparse.Namespace) -> Scene:
    try:
        return as_scene(read(path, scan=scan, **arguments.reading(args)), "It", args.threads)
    except ValueError as error:
        raise ValueError(f"{path}: {explain(error, path)}") from None


def _numbers(values: Floats, style: str) -> str:
    return " ".join(format(value, style) for value in values)
