"""Runs every benchmark in turn: python -m benchmarks [NAME...] [--data DIR] [--out DIR]. Needs rangeseg[bench]."""

import argparse
import subprocess
import sys
from pathlib import Path

NAMES = (
    "segment",
    "clouds",
    "interfaces",
    "accuracy",
    "scans",
    "fit",
    "recognition",
    "poses",
    "curvature_paper",
    "readers",
    "results",
    "batch",
    "soak",
)
NEED_SCANS = ("scans", "poses")
READ_SCANS = ("segment", "results", "recognition", *NEED_SCANS)
PLOTS = {"segment": "speed.png", "curvature_paper": "curvature_paper.png"}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of {', '.join(NAMES)}; by default, all")
    parser.add_argument("--data", type=Path, help=f"the folder of public scans, which {' and '.join(NEED_SCANS)} need")
    parser.add_argument("--out", type=Path, default=Path("out"), help="the folder for the plots")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(NAMES):
        parser.error(f"there is no benchmark named {min(unknown)}. Choose from {', '.join(NAMES)}.")
    arguments.out.mkdir(parents=True, exist_ok=True)
    failed = []
    for name in arguments.names or NAMES:
        print(f"\n## {name}\n", flush=True)
        if name in NEED_SCANS and not arguments.data and not arguments.names:
            print("Skipped: it needs --data.")
            continue
        # A process each, since some set their count of threads before any library loads.
        command = [sys.executable, "-m", f"benchmarks.{name}"]
        if arguments.data and name in READ_SCANS:
            command += ["--data", str(arguments.data)]
        if name in PLOTS:
            command += ["--out", str(arguments.out / PLOTS[name])]
        if subprocess.call(command):
            failed.append(name)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
