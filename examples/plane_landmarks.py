"""Plane landmarks for SLAM: one line of JSON for each plane of each frame, matched to those seen before."""

import argparse
import json
from collections.abc import Iterator

import numpy as np
import rangeseg as rs
from rangeseg import simulate

# How far a plane may move between frames. A mapper would first predict that with plane.transformed(motion).
MOST_TURN, MOST_SHIFT = np.radians(10), 0.2


def simulated_walk() -> Iterator[rs.RangeImage]:
    """A lidar that moves and turns in a room of 10 × 8 × 3 m."""
    for step in range(3):
        room = simulate.box([5, 4, 1.5]).moved([-0.1 * step, 0, 0], simulate.turn("z", 2 * step))
        yield simulate.lidar(seed=step, shape=(64, 1024), world=[room]).image


def landmark_of(plane: rs.Plane, known: dict[int, rs.Plane]) -> int | None:
    """The nearest known landmark that faces the same way, if one is near."""
    shifts = {k: rs.distance(old, plane).value for k, old in known.items() if rs.angle(old, plane).value < MOST_TURN}
    return min((k for k in shifts if shifts[k] < MOST_SHIFT), key=shifts.__getitem__, default=None)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("files", nargs="*", help="a bag, or frames in order, in metres; without any, a walk is simulated")
parser.add_argument("--camera", help="the intrinsics of depth images")
parser.add_argument("--scale", type=float, help="the length of one count, such as 0.001")
args = parser.parse_args()

recorded = (frame for file in args.files for frame in rs.read_all(file, camera=args.camera, scale=args.scale))
landmarks: dict[int, rs.Plane] = {}
for number, frame in enumerate(recorded if args.files else simulated_walk()):
    scene = rs.segment(frame, min_pixels=1000)
    unmatched = dict(landmarks)
    # The pieces of a wall behind a post are one landmark.
    groups = {label: group for group in scene.same_surface for label in group}
    planes = (surface for surface in scene.surfaces if isinstance(surface, rs.Plane))
    for group in dict.fromkeys(groups.get(plane.label, (plane.label,)) for plane in planes):
        plane = scene.join(*group) if len(group) > 1 else scene.surfaces[group[0] - 1]
        if isinstance(plane, rs.Plane):
            landmark = landmark_of(plane, unmatched) or len(landmarks) + 1
            predicted = unmatched.pop(landmark, plane).normal
            landmarks[landmark] = plane
            covariance = plane.gtsam_factor_covariance(predicted)
            factor = {"normal": plane.normal, "d": plane.offset, "predicted": predicted, "covariance": covariance}
            seen = {"frame": number, "landmark": landmark, **factor, "extent": plane.extent[:2]}
            print(json.dumps(seen, default=np.ndarray.tolist))
