"""Step heights, flatness, parallelism and holes from a laser profiler's height map."""

import argparse

import numpy as np
import rangeseg as rs

PARALLEL = np.radians(2)  # a face tilted further from the datum has no one height


def simulated_part() -> rs.RangeImage:
    """A tilted part in millimetres, with a step of 0.02, a hole of radius 1.5, noise of 0.005 and dropouts."""
    rng = np.random.default_rng(0)
    row, column = np.mgrid[:200, :300]
    z = 0.02 * (column >= 180) + 0.01 * 0.05 * column - 0.005 * 0.2 * row + rng.normal(0, 0.005, row.shape)
    z[rng.random(z.shape) < 0.02] = np.nan
    z[np.hypot(0.05 * column - 4, 0.2 * row - 20) < 1.5] = np.nan
    return rs.from_height_map(z, pitch=(0.05, 0.2))


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("file", nargs="?", help="a height map; without one, a part is simulated")
parser.add_argument("--pitch", nargs=2, type=float, metavar=("DX", "DY"), help="if the file does not state it")
parser.add_argument("--scale", type=float, help="the height of one count of an integer image")
args = parser.parse_args()

scene = rs.segment(rs.read(args.file, pitch=args.pitch, scale=args.scale) if args.file else simulated_part())
planes = [surface for surface in scene.surfaces if isinstance(surface, rs.Plane)]
if not planes:
    raise SystemExit("The part shows no flat face.")

datum = planes[0]
for face in planes:
    form = f"rms {face.rms:.2g}, flatness {face.flatness:.2g}"
    if face is datum:
        print(f"face {face.label}: datum, {form}")
    elif rs.angle(datum, face).value < PARALLEL:
        step, parallelism = rs.distance(datum, face, signed=True), rs.parallelism(datum, face)
        print(f"face {face.label}: step {step}, parallelism {parallelism}, {form}")
    else:
        print(f"face {face.label}: tilted by {rs.angle(datum, face)}, {form}")
    for hole in face.holes:
        x, y, _ = map(rs.Measurement, hole.center, hole.std["center"])
        print(f"  hole at x {x}, y {y}, radius {rs.Measurement(hole.radius, hole.std['radius'])}")

np.save("residuals.npy", scene.residuals)
scene.plot("step_height.png")
