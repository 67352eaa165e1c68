"""Drop the table from each depth frame, and list the surfaces of what stands on it."""

import argparse

import numpy as np
import rangeseg as rs
from rangeseg import simulate

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("file", nargs="?", help="a ROS bag or a depth image; without one, a frame is simulated")
parser.add_argument("--camera", help="the intrinsics, if the file does not hold them")
parser.add_argument("--scale", type=float, help="the length of one count, such as 0.001")
args = parser.parse_args()

if args.file:
    frames = rs.read_all(args.file, camera=args.camera, scale=args.scale)
else:
    frames = [simulate.tof(world=simulate.showcase()).image]

segmenter = rs.Segmenter()
for number, frame in enumerate(frames):
    scene = segmenter(frame)
    table = next((surface for surface in scene.surfaces if isinstance(surface, rs.Plane)), None)
    if table is None:
        print(f"frame {number}: no table")
        continue

    # A face's mean height is far more certain than one pixel's, so even a thin thing stands out from the table.
    heights = np.nan_to_num(table.distance(frame.points))
    totals = np.bincount(scene.labels.ravel(), heights.ravel())
    objects = [s for s in scene.surfaces if totals[s.label] / s.pixels > table.rms]

    print(f"frame {number}: table {table}")
    for surface in objects:
        print(f"  {surface}")
    np.save(f"objects_{number}.npy", np.where(np.isin(scene.labels, [s.label for s in objects]), scene.labels, 0))
