"""Run fuzzers, one on each core, and print what each one got done. Logs and finds go to build/fuzz/."""

import argparse
import os
import random
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

FOLDER = Path("build/fuzz")
PARSERS = (
    "pcd", "ply", "stl", "obj", "las", "laz", "bin", "ptx", "npy", "bag", "x3p", "text", "pts", "netpbm", "camera",
    "result", "library",
)  # fmt: skip
CORE = ("formats", "segment", "cloud", "align", "mesh", "published", "fit", "curvature", "histogram", "regrid")
RANDOM_STARTS = 100
CHOICES = 120
# The time limit is generous because it is by the wall clock, and the machine may be busy.
FLAGS = ("-timeout=300", "-rss_limit_mb=2000", "-malloc_limit_mb=1000", "-print_final_stats=1")


def fuzz(name: str, seconds: int) -> tuple[str, bool]:
    """A row of the table, and whether all went well."""
    corpus, log = FOLDER / "corpus" / name, FOLDER / f"{name}.log"
    corpus.mkdir(parents=True, exist_ok=True)
    if name in CORE:
        command = [f"build/fuzz/fuzz/fuzz_{name}"]
        # Their bytes are a list of choices. From an empty start, the later ones would hardly be reached.
        for seed in range(RANDOM_STARTS):
            (corpus / f"random{seed}").write_bytes(random.Random(seed).randbytes(CHOICES))
    else:
        command = [sys.executable, "fuzz/parsers.py", name, str(FOLDER / "samples")]
    command += [str(corpus), *FLAGS, f"-max_total_time={seconds}", f"-artifact_prefix={FOLDER / name}-"]
    start = time.monotonic()
    with log.open("wb") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
    wall, cpu = time.monotonic() - start, usage.ru_utime + usage.ru_stime
    runs = re.search(rb"number_of_executed_units: (\d+)", log.read_bytes())
    passed = status == 0 and b"FOUND" not in log.read_bytes()
    verdict = "nothing" if passed else f"see {log}"
    return f"| {name} | {wall:.0f} | {cpu:.0f} | {int(runs[1]) if runs else 0:,} | {verdict} |", passed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=PARSERS + CORE, help="default: %(default)s")
    parser.add_argument("--seconds", type=int, default=600, help="for each (default: %(default)s)")
    args = parser.parse_args()
    if unknown := set(args.names) - {*PARSERS, *CORE}:
        parser.error(f"there is no fuzzer named {unknown.pop()}")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        rows, passed = zip(*pool.map(lambda name: fuzz(name, args.seconds), args.names), strict=True)
    print("| fuzzer | wall, s | CPU, s | executions | found |", "|---|--:|--:|--:|---|", *rows, sep="\n")
    sys.exit(not all(passed))
