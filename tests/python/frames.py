"""Small scans on disk, and ways to run the command line on them."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import rangeseg as rs
from rangeseg import simulate

COMMAND = [sys.executable, "-m", "rangeseg"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(rs.__file__).parents[1]), "PYTHONUTF8": "1"}
PITCH = ["--pitch", "1", "1"]


@cache
def showcase():
    """A scan with a surface of each kind, and its scene."""
    scan = simulate.scanner(1, shape=(240, 320), world=simulate.showcase())
    return scan, rs.segment(scan.image)


def step(height):
    """Two planes that lie `height` apart."""
    z = np.random.default_rng(0).normal(0, 0.01, (48, 64))
    z[:, 40:] += height
    return z


def write_step(path, height):
    path.parent.mkdir(parents=True, exist_ok=True)
    np.save(path, step(height))
    return path


def write_steps(folder, count):
    """File k has a step of k + 1."""
    return [write_step(folder / f"{k}.npy", k + 1) for k in range(count)]


def height_in(result):
    return round(rs.distance(*result.surfaces).value)


def started(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], env=ENVIRONMENT, encoding="utf-8", **pipes | options)
