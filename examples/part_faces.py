"""The faces of a part, with their sizes: python part_faces.py [MESH or CLOUD]."""

import math
import sys

import numpy as np
import rangeseg as rs
from rangeseg.wording import plus_minus


def bushing() -> rs.Mesh:
    """A flanged bushing with a chamfer and a fillet, in millimetres."""
    fillet = [(12 - 2 * math.sin(a), 6 - 2 * math.cos(a)) for a in np.linspace(0, math.pi / 2, 5)]
    radius, z = np.array([(6, 0), (16, 0), (16, 4), *fillet, (10, 19), (9, 20), (6, 20), (6, 0)]).T[..., None]
    angle = np.linspace(0, 2 * math.pi, 37)
    rings = np.stack(np.broadcast_arrays(radius * np.cos(angle), radius * np.sin(angle), z), axis=-1)
    index = np.arange(rings.size // 3).reshape(rings.shape[:2])
    a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
    return rs.from_mesh(rings.reshape(-1, 3).astype(np.float32), np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3))


def callout(face: rs.Surface) -> str:
    std = face.std
    if isinstance(face, rs.Cylinder):
        is_whole = (face.arc or 0) > math.pi  # A narrower one rounds an edge.
        if is_whole:
            return f"{'shaft' if face.convex else 'bore'}, diameter {plus_minus(2 * face.radius, 2 * std['radius'])}"
        return f"{'round' if face.convex else 'fillet'}, radius {plus_minus(face.radius, std['radius'])}"
    if isinstance(face, rs.Torus):
        return f"{'round' if face.convex else 'fillet'}, radius {plus_minus(face.minor_radius, std['minor_radius'])}"
    if isinstance(face, rs.Cone):
        return f"chamfer or taper, {plus_minus(math.degrees(face.half_angle), math.degrees(std['half_angle']))}°"
    if isinstance(face, rs.Sphere):
        return f"ball, radius {plus_minus(face.radius, std['radius'])}"
    return face.kind


def main() -> None:
    scene = rs.segment(rs.read(sys.argv[1]) if len(sys.argv) > 1 else bushing())
    datum = next((face for face in scene.surfaces if isinstance(face, rs.Plane)), None)
    for face in scene.surfaces:
        text = callout(face)
        if isinstance(face, rs.Plane) and datum and face != datum and math.sin(rs.angle(datum, face).value) < 0.01:
            text += f", {rs.distance(datum, face)} from face {datum.label}"
        print(f"{face.label:>4}  area {face.area:<9.4g} {text}")


if __name__ == "__main__":
    main()
