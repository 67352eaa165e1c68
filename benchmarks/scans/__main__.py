"""Accuracy on real and rendered scans, alone and beside peers: python -m benchmarks.scans --data DIR [NAME...]

rangeseg runs with default settings. docs/accuracy.md says what DIR holds.
"""

import argparse
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from ..measuring import table
from . import fit4cad, flat_points, kinect, objects, peers, rendered, repeats, rooms
from .results import Results

# What the data are, and what measures them.
CHECKS: dict[str, tuple[str, Callable[[Path], Results]]] = {
    "kinect": (
        "45 Kinect frames of the Object Segmentation Database, labelled by A. Richtsfeld and S. Alexandrov",
        kinect.results,
    ),
    "rooms": ("A room of ICL-NUIM and one of SynPEB", rooms.results),
    "steady": ("16 scans from depth cameras, profilers, scanners and lidars", repeats.cropped),
    "sequence": ("Two seconds of a hand-held Kinect in a kitchen", repeats.consecutive),
    "parts": ("40 rendered views of CAD parts, with slight slow error", rendered.views),
    "lidars": ("Seven lidar sweeps, as loose points", flat_points.sweeps),
    "merged": ("Three real scans merged from several viewpoints", flat_points.merged),
    "clouds": ("The CAD parts as clouds, merged from eight noisy views", rendered.clouds),
    "meshes": ("The CAD parts as STL", rendered.meshes),
    "fit4cad": ("47 training clouds of Fit4CAD", fit4cad.results),
    "objects": ("Eight objects of the Kinect frames, in clutter (identities are model-labelled)", objects.results),
}
NAMES = (*CHECKS, "peers")


def rows(folder: Path, names: Iterable[str]) -> Iterator[str]:
    for name in names:
        title, check = CHECKS[name]
        for k, (measure, result) in enumerate(check(folder).items()):
            yield f"{'' if k else title} | {measure} | {result}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scans", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of {', '.join(NAMES)}; by default, all")
    parser.add_argument("--data", type=Path, required=True, metavar="DIR", help="the folder of public scans")
    arguments = parser.parse_args()
    names, folder = arguments.names or NAMES, arguments.data
    if unknown := set(names) - set(NAMES):
        parser.error(f"there is no check named {min(unknown)}. Choose from {', '.join(NAMES)}.")
    if not folder.is_dir():
        parser.error(f"{folder} is no folder. docs/accuracy.md says what --data must hold.")
    if checks := [name for name in CHECKS if name in names]:
        table("Data | Measure | Result", rows(folder, checks))
    if "peers" in names:
        table(" | ".join(["Beside peers", "rangeseg", *peers.PEERS]), peers.rows(folder))


if __name__ == "__main__":
    main()
