"""Surfaces with known parameters, and random draws from their covariances."""

import numpy as np
import rangeseg as rs
from scipy.spatial.transform import Rotation

KINDS = ("plane", "sphere", "cylinder", "cone", "quadric")
FREEDOM = dict(zip(KINDS, (3, 4, 5, 6, 9), strict=True))
SITE = np.array([500_000.0, 5_400_000.0, 300.0])


def unit(v):
    return np.asarray(v, float) / np.linalg.norm(v, axis=-1, keepdims=True)


def make(kind, covariance=None, **fields):
    covariance = np.zeros((FREEDOM[kind],) * 2) if covariance is None else covariance
    defaults = {"kind": kind, "label": 3, "pixels": 500, "rms": 1e-3, "convex": True, "covariance": covariance}
    return rs.Surface.from_dict(defaults | fields)


def random_covariance(kind, rng, scale=1e-4):
    root = scale * rng.normal(size=(FREEDOM[kind],) * 2)
    return root @ root.T


def quadric(diagonal, linear, point, covariance=None):
    """The surface diagonal . x^2 + linear . x = constant that passes through `point`."""
    gradient = 2 * np.multiply(diagonal, point) + linear
    form = np.r_[diagonal, 0, 0, 0] / np.linalg.norm(gradient)
    return make("quadric", covariance, point=point, normal=unit(gradient), form=form)


def example(kind, rng, convex=True):
    """In a random place, with a small random covariance."""
    covariance, place, way = random_covariance(kind, rng), rng.normal(size=3), unit(rng.normal(size=3))
    if kind == "quadric":
        semi_axes = np.array([0.5, 0.8, 1.3])
        return quadric((1 if convex else -1) / semi_axes**2, 0, way * semi_axes, covariance).transformed(pose(rng))
    fields = {"center": place, "apex": place, "normal": way, "axis": way, "radius": 0.7, "half_angle": 0.4}
    return make(kind, covariance, convex=convex, **fields)


def pose(rng, translation=None):
    out = np.eye(4)
    out[:3, :3] = Rotation.from_quat(rng.normal(size=4)).as_matrix()
    out[:3, 3] = rng.normal(size=3) if translation is None else translation
    return out


def move(points, matrix):
    return points @ matrix[:3, :3].T + matrix[:3, 3]


def gtsam_basis(u):
    first = unit(np.cross(u, np.eye(3)[np.argmin(abs(u))]))
    return np.array([first, np.cross(u, first)])


def nudged(s, d):
    """The surface after a step in its free parameters, in the documented order."""

    def tilt(u, t):
        return unit(u + t @ gtsam_basis(u))

    match s.kind:
        case "plane":
            fields = {"normal": tilt(s.normal, d[:2]), "center": s.center + d[2] * s.normal}
        case "sphere":
            fields = {"center": s.center + d[:3], "radius": s.radius + d[3]}
        case "cylinder":
            center = s.center + d[:2] @ gtsam_basis(s.axis)
            fields = {"center": center, "axis": tilt(s.axis, d[2:4]), "radius": s.radius + d[4]}
        case "cone":
            fields = {"apex": s.apex + d[:3], "axis": tilt(s.axis, d[3:5]), "half_angle": s.half_angle + d[5]}
        case _:
            # The equation loses d[8] about a fixed origin. Restate it about the point that is now on the surface.
            xx, yy, zz, xy, xz, yz = form = s.form + d[:6]
            step = d[8] * s.normal
            gradient = tilt(s.normal, d[6:8]) + np.array([[2 * xx, xy, xz], [xy, 2 * yy, yz], [xz, yz, 2 * zz]]) @ step
            fields = {"point": s.point + step, "normal": unit(gradient), "form": form / np.linalg.norm(gradient)}
    return make(s.kind, s.covariance, convex=s.convex, **fields)


def draws(s, rng, count=1000):
    """The standard deviation of a quantity over 1000 draws is good to 2.2%."""
    return [nudged(s, d) for d in rng.multivariate_normal(np.zeros(len(s.covariance)), s.covariance, count)]


def tube(angles, heights, radii):
    return np.column_stack(np.broadcast_arrays(radii * np.cos(angles), radii * np.sin(angles), heights))


def degrees(a, b):
    """Between two lines."""
    return np.degrees(np.arctan2(np.linalg.norm(np.cross(a, b)), abs(np.dot(a, b))))


def labelled_plate(z, labels, pitch, rms):
    """The plane z = 0 as the face of a height map that has these labels."""
    image = rs.from_height_map(z, np.broadcast_to(pitch, 2))
    labels = (np.isfinite(z) * labels).astype(np.int32)
    core = make("plane", center=[0, 0, 0], normal=[0, 0, 1], rms=rms).core
    return rs.Scene(image, labels, [core], None, None, list).surfaces[0]
