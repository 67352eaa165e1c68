"""The pipe runs of a laser scan in metres: diameter, length, bends and catalogue size, and labels for CloudCompare."""

import argparse
import math
from itertools import combinations

import numpy as np
import rangeseg as rs
from rangeseg import simulate

Piece = rs.Cylinder | rs.Torus

OUTSIDE_DIAMETERS = {
    "DN25": 0.0337, "DN40": 0.0483, "DN50": 0.0603, "DN65": 0.0761, "DN80": 0.0889, "DN100": 0.1143,
    "DN125": 0.1397, "DN150": 0.1683, "DN200": 0.2191, "DN250": 0.273, "DN300": 0.3239,
}  # fmt: skip
MILL_TOLERANCE = 0.01  # of the diameter
SAME_SIZE = 0.07  # of the diameter; sizes lie 15% or more apart
LEAST_ARC = np.radians(60)  # a narrower strip may be any gently bent sheet
WIDEST_BEND = np.radians(200)  # a return bend; more is a ring or a casing
SHORTEST_RUN = 2  # diameters; a shorter one may be a flange or a boss


def simulated_station() -> rs.RangeImage:
    """A DN300 and a DN150 riser, and a DN200 run with an elbow, in a room in site coordinates."""
    risers = {"DN300": (2, 1, 0), "DN150": (0.3, -1.5, 0)}
    world = [simulate.pipe(OUTSIDE_DIAMETERS[size] / 2).moved(place) for size, place in risers.items()]
    radius, bend = OUTSIDE_DIAMETERS["DN200"] / 2, 0.305
    leg = simulate.lathe([(radius, 0), (radius, 0.8)])
    legs = [leg.moved((bend, 0, 0), simulate.turn("x", 90)), leg.moved((0, bend, 0), simulate.turn("y", -90))]
    world += [
        part.moved((0.3, 2.2, 0.2), simulate.turn("x", 90)) for part in [simulate.ring(bend, radius, np.pi / 2), *legs]
    ]
    scan = simulate.lidar(shape=(128, 2048), world=[simulate.box([4, 3, 1.5]), *world], noise=0.2)
    station = np.array([500_000, 5_400_000, 300])
    return rs.from_points(scan.image.points + station, origin=station)


def is_piece(surface: rs.Surface) -> bool:
    if isinstance(surface, rs.Torus):
        return surface.convex and surface.major_radius > surface.minor_radius and surface.arc < WIDEST_BEND
    return isinstance(surface, rs.Cylinder) and surface.convex and surface.arc > LEAST_ARC


def diameter(*pieces: Piece) -> rs.Measurement:
    """Their weighted mean. Its deviation grows where they disagree."""
    names = ["minor_radius" if isinstance(piece, rs.Torus) else "radius" for piece in pieces]
    values, stds = 2 * np.array([(getattr(p, name), p.std[name]) for p, name in zip(pieces, names, strict=True)]).T
    mean = np.average(values, weights=stds**-2)
    misfit = np.sum(((values - mean) / stds) ** 2) / max(len(pieces) - 1, 1)
    return rs.Measurement(mean, math.sqrt(max(misfit, 1) / np.sum(stds**-2)))


def gap(a: Piece, b: Piece) -> float:
    return min(math.dist(p, q) for p in a.ends for q in b.ends)


def meet(a: Piece, b: Piece) -> bool:
    """Whether they are of one size, and end within a diameter of each other."""
    first, second = diameter(a), diameter(b)
    slack = 3 * math.hypot(first.std, second.std) + SAME_SIZE * first.value
    return abs(first.value - second.value) < slack and gap(a, b) < min(first.value, second.value)


def runs_of(pieces: list[Piece]) -> list[list[Piece]]:
    runs: list[list[Piece]] = []
    for piece in pieces:
        met = [run for run in runs if any(meet(piece, other) for other in run)]
        runs = [run for run in runs if run not in met] + [[*(other for run in met for other in run), piece]]
    return runs


def length_of(run: list[Piece]) -> float:
    """Its pieces, and the joints between them."""
    joints = sorted(gap(a, b) for a, b in combinations(run, 2))[: len(run) - 1]
    return sum(piece.length for piece in run) + sum(joints)


def angle_of(bend: rs.Torus, run: list[Piece]) -> float:
    """The straights on either side give it better than the part of the bend that was seen."""
    straights = [piece for piece in run if isinstance(piece, rs.Cylinder) and meet(piece, bend)]
    if len(straights) != 2:
        return bend.arc
    acute = rs.angle(*straights).value
    return min(acute, np.pi - acute, key=lambda angle: abs(angle - bend.arc))


def is_pipe(run: list[Piece]) -> bool:
    straight = sum(piece.length for piece in run if isinstance(piece, rs.Cylinder))
    return straight > SHORTEST_RUN * diameter(*run).value


def catalogue_size(measured: rs.Measurement) -> str:
    """Named only if it is the one size within three deviations and the tolerance."""
    slack = 3 * measured.std
    sizes = [size for size, d in OUTSIDE_DIAMETERS.items() if abs(measured.value - d) < slack + MILL_TOLERANCE * d]
    if len(sizes) > 1 or slack > SAME_SIZE * measured.value:
        return "size uncertain"
    return sizes[0] if sizes else "no listed size"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", help="an E57, PTX or other scan; without one, a station is simulated")
    parser.add_argument("--scan", type=int, help="which station of the file, from 0")
    args = parser.parse_args()

    scene = rs.segment(rs.read(args.file, scan=args.scan) if args.file else simulated_station())
    runs = list(filter(is_pipe, runs_of(list(filter(is_piece, scene.surfaces)))))
    runs.sort(key=lambda run: -sum(piece.pixels for piece in run))

    np.set_printoptions(precision=3, suppress=True, floatmode="fixed")
    for number, run in enumerate(runs, 1):
        size, length = diameter(*run), length_of(run)
        print(f"run {number}: diameter {size}, length {length:.3f}, {catalogue_size(size)}")
        for piece in run:
            what = "straight"
            if isinstance(piece, rs.Torus):
                what = f"bend of {np.degrees(angle_of(piece, run)):.0f} degrees at radius {piece.major_radius:.3f}"
            print(f"  label {piece.label}: {what} from {piece.ends[0]} to {piece.ends[1]}")

    rs.save([piece for run in runs for piece in run], "pipes.csv")
    rs.save(scene, "pipes.labels.ply")


if __name__ == "__main__":
    main()
