"""The pipes of a laser scan in metres: radius, axis, ends and catalogue size, and labels for CloudCompare."""

import argparse

import numpy as np
import rangeseg as rs
from rangeseg import simulate

OUTSIDE_DIAMETERS = {
    "DN25": 0.0337, "DN40": 0.0483, "DN50": 0.0603, "DN65": 0.0761, "DN80": 0.0889, "DN100": 0.1143,
    "DN125": 0.1397, "DN150": 0.1683, "DN200": 0.2191, "DN250": 0.273, "DN300": 0.3239,
}  # fmt: skip
MILL_TOLERANCE = 0.01  # of the diameter
LEAST_ARC = np.radians(60)  # a narrower strip may be any gently bent sheet
MOST_DOUBT = 0.05  # of the radius; sizes lie 15% or more apart


def simulated_station() -> rs.RangeImage:
    """A DN300, a DN200 and a DN150 pipe in a room, in site coordinates."""
    places = {"DN300": (2, 1, 0), "DN200": (-1.5, 1, 0), "DN150": (0.3, -1.5, 0)}
    pipes = [simulate.pipe(OUTSIDE_DIAMETERS[size] / 2).moved(place) for size, place in places.items()]
    scan = simulate.lidar(shape=(128, 2048), world=[simulate.box([4, 3, 1.5]), *pipes], noise=0.2)
    station = np.array([500_000, 5_400_000, 300])
    return rs.from_points(scan.image.points + station, origin=station)


def catalogue_sizes(pipe: rs.Cylinder) -> list[str]:
    """Those within three standard deviations and the tolerance."""
    slack = 3 * 2 * pipe.std["radius"]
    return [size for size, d in OUTSIDE_DIAMETERS.items() if abs(2 * pipe.radius - d) < slack + MILL_TOLERANCE * d]


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("file", nargs="?", help="an E57, PTX or other scan; without one, a station is simulated")
parser.add_argument("--scan", type=int, help="which station of the file, from 0")
args = parser.parse_args()

scene = rs.segment(rs.read(args.file, scan=args.scan) if args.file else simulated_station())
cylinders = [surface for surface in scene.surfaces if isinstance(surface, rs.Cylinder)]
pipes = [c for c in cylinders if c.convex and c.arc > LEAST_ARC and c.length > 4 * c.radius]
pipes = [pipe for pipe in pipes if pipe.std["radius"] < MOST_DOUBT * pipe.radius]

np.set_printoptions(precision=3, suppress=True, floatmode="fixed")
for pipe in pipes:
    radius = rs.Measurement(pipe.radius, pipe.std["radius"])
    print(f"pipe {pipe.label}: radius {radius}, {' or '.join(catalogue_sizes(pipe)) or 'no listed size'}")
    print(f"  along {pipe.axis} from {pipe.ends[0]} to {pipe.ends[1]}")

rs.save(pipes, "pipes.csv")
rs.save(scene, "pipes.labels.ply")
