"""Seeded range images with exact ground truth.

Each sensor takes a seed and returns a `Scan`. It sees a random scene, or the `world` that it is given.

Examples
--------
>>> from rangeseg import simulate
>>> scan = simulate.scanner(seed=1, shape=(120, 160), world=simulate.showcase())
>>> scan.image.shape
(120, 160)
>>> sorted({scan.truths[face].kind for face in scan.face_of.values()})
['cone', 'cylinder', 'plane', 'quadric', 'sphere']
"""

from .points import loose_points
from .scan import Scan
from .scoring import Tally, match
from .sensors import SENSORS, lidar, profiler, scanner, stereo, tof
from .solids import Solid, Truth, ball, boss, box, capsule, ellipsoid, filleted_bar, lathe, pipe, polyhedron, ring, wall
from .worlds import plant_room, showcase, tabletop, turn

__all__ = [
    "SENSORS", "Scan", "Solid", "Tally", "Truth", "ball", "boss", "box", "capsule", "ellipsoid", "filleted_bar",
    "lathe", "lidar", "loose_points", "match", "pipe", "plant_room", "polyhedron", "profiler", "ring", "scanner",
    "showcase", "stereo", "tabletop", "tof", "turn", "wall",
]  # fmt: skip
