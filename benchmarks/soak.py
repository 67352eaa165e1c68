"""Segment 100,000 frames in a row, and fail if memory grows: `python -m benchmarks.soak [FRAMES]`. For Linux."""

import mmap
import sys
from itertools import cycle, islice
from pathlib import Path

import rangeseg as rs
from rangeseg import simulate

SHAPES = ((60, 80), (72, 96))
READINGS = 10
# Over 90,000 frames, a leak of malloc's smallest block in each would show.
ALLOWED_GROWTH = 2e6


def resident_bytes() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE


def main(frames: int) -> None:
    images = [sensor(1, shape).image for sensor in simulate.SENSORS.values() for shape in SHAPES]
    calls = (rs.segment, rs.Segmenter(threads=2), rs.Segmenter(detail="coarse"))
    work = zip(cycle(calls), cycle(images))
    readings, surfaces = [], 0
    print("| frames | surfaces | resident, MB |\n|--:|--:|--:|")
    for reading in range(1, READINGS + 1):
        for call, image in islice(work, frames // READINGS):
            surfaces += len([surface.to_dict() for surface in call(image[:, :]).surfaces])
        readings.append(resident_bytes())
        print(f"| {reading * frames // READINGS:,} | {surfaces:,} | {readings[-1] / 1e6:.1f} |", flush=True)
    if (growth := readings[-1] - readings[0]) > ALLOWED_GROWTH:
        sys.exit(f"Memory grew by {growth / 1e6:.1f} MB after the first reading.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
