"""Plane landmarks for SLAM: one line of JSON for each plane of each frame, with the landmark that it shows."""

import argparse
import json
import sys
from collections.abc import Iterator
from itertools import count

import numpy as np
import rangeseg as rs
from rangeseg import simulate


def simulated_walk() -> Iterator[rs.RangeImage]:
    """A lidar that moves and turns in a room of 10 × 8 × 3 m."""
    for step in range(3):
        room = simulate.box([5, 4, 1.5]).moved([-0.1 * step, 0, 0], simulate.turn("z", 2 * step))
        yield simulate.lidar(seed=step, shape=(64, 1024), world=[room]).image


def motion_between(before: rs.Scene, now: rs.Scene, last_motion: np.ndarray) -> rs.Registration | None:
    """The last motion is a guess that settles a symmetric room. After a jolt, there is none."""
    for guess in (last_motion, None):
        try:
            return rs.register(before, now, guess=guess)
        except ValueError as error:
            reason = error
    print(f"Starting new landmarks. {reason}", file=sys.stderr)
    return None


def planes_of(scene: rs.Scene) -> Iterator[tuple[tuple[int, ...], rs.Plane]]:
    """Each plane with its labels: the pieces of a wall behind a post are one."""
    groups = {label: group for group in scene.same_surface for label in group}
    for group in dict.fromkeys(groups.get(s.label, (s.label,)) for s in scene.surfaces if isinstance(s, rs.Plane)):
        plane = scene.join(*group) if len(group) > 1 else scene.surfaces[group[0] - 1]
        if isinstance(plane, rs.Plane):
            yield group, plane


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("files", nargs="*", help="a bag, or frames in order; without any, a walk is simulated")
parser.add_argument("--camera", help="the intrinsics of depth images")
parser.add_argument("--scale", type=float, help="the length of one count, such as 0.001")
args = parser.parse_args()

recorded = (frame for file in args.files for frame in rs.read_all(file, camera=args.camera, scale=args.scale))
before, motion, fresh = None, np.eye(4), count(1)
landmarks: dict[int, tuple[int, rs.Plane]] = {}  # by the labels of the frame before
for number, frame in enumerate(recorded if args.files else simulated_walk()):
    scene = rs.segment(frame, min_pixels=1000)
    found = None if before is None else motion_between(before, scene, motion)
    motion = found.pose if found else np.eye(4)
    known = {new: landmarks[old] for old, new in (found.pairs if found else ()) if old in landmarks}
    before, landmarks = scene, {}
    for labels, plane in planes_of(scene):
        used = {landmark for landmark, _ in landmarks.values()}
        earlier = next((known[label] for label in labels if label in known and known[label][0] not in used), None)
        landmark = earlier[0] if earlier else next(fresh)
        predicted = earlier[1].transformed(motion).normal if earlier else plane.normal
        landmarks |= dict.fromkeys(labels, (landmark, plane))
        covariance = plane.gtsam_factor_covariance(predicted)
        factor = {"normal": plane.normal, "d": plane.offset, "predicted": predicted, "covariance": covariance}
        seen = {"frame": number, "landmark": landmark, **factor, "extent": plane.extent[:2]}
        print(json.dumps(seen, default=np.ndarray.tolist))
