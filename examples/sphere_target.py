"""The centre and radius of a sphere target, from a crop that also holds its stand and some background."""

import argparse

import numpy as np
import rangeseg as rs
from rangeseg import simulate

HALF_CAP = np.radians(60)  # ASTM E3125 keeps the 120° cap that faces the scanner


def simulated_crop() -> np.ndarray:
    """A sphere of radius 0.05 at (0, 0, 0.4), on a rod before a wall."""
    rod = simulate.lathe([(0.008, 0), (0.008, 0.3)]).moved([0, 0, 0.4], simulate.turn("x", -90))
    world = [simulate.ball(0.05).moved([0, 0, 0.4]), rod, simulate.wall([0, 0, 1], 0.6)]
    return simulate.scanner(shape=(240, 320), world=world, noise=4).image[78:166, 118:202].points.reshape(-1, 3)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("file", nargs="?", help="the cropped points; without them, a target is simulated")
parser.add_argument("--origin", nargs=3, type=float, default=(0, 0, 0), help="the scanner's position")
parser.add_argument("--radius", type=float, help="the calibrated radius, to hold it fixed")
args = parser.parse_args()

points = rs.read_points(args.file) if args.file else simulated_crop()
rough = rs.fit(points, "sphere", origin=args.origin, radius=args.radius)
outward, to_scanner = points - rough.center, args.origin - rough.center
on_cap = outward @ to_scanner > np.cos(HALF_CAP) * np.linalg.norm(outward, axis=1) * np.linalg.norm(to_scanner)
sphere = rs.fit(points[on_cap], "sphere", origin=args.origin, radius=args.radius)

for axis, value, std in zip("xyz", sphere.center, sphere.std["center"], strict=True):
    print(axis, rs.Measurement(value, std))
print("radius", rs.Measurement(sphere.radius, sphere.std["radius"]))
print(f"rms {sphere.rms:.2g}, from {sphere.pixels} inliers of {on_cap.sum()} points on the cap")
print(f"covariance of x, y, z and radius:\n{np.array2string(sphere.covariance, precision=2)}")
rs.save(sphere, "sphere_target.json")
