"""Planes, spheres, cylinders, cones, tori and quadrics from range images, each with a covariance."""

from . import core
from ._version import __version__
from .batch import Batch, Outcome
from .camera import Camera
from .cloud import PointCloud, from_cloud
from .curvature import Curvature, curvature
from .export import Result, load, save
from .features import Corner, Edge, Hole
from .fitting import fit
from .image import RangeImage, from_depth, from_height_map, from_points
from .io import read, read_all, read_camera, read_points
from .measure import Measurement, angle, corner, distance, edge, parallelism, squareness
from .mesh import Mesh, from_mesh
from .noise import NoiseModel
from .options import Options
from .published import DistanceHistogram, PublishedMethod
from .reasons import Reason
from .recognition import Find, Library, Match
from .registration import Registration, register
from .scene import Scene
from .segmentation import Segmenter, Stages, segment
from .surfaces import Cone, Cylinder, Plane, Quadric, Sphere, Surface, Torus, tangent_basis

__all__ = [
    "Batch",
    "Camera",
    "Cone",
    "Corner",
    "Curvature",
    "Cylinder",
    "DistanceHistogram",
    "Edge",
    "Find",
    "Hole",
    "Library",
    "Match",
    "Measurement",
    "Mesh",
    "NoiseModel",
    "Options",
    "Outcome",
    "Plane",
    "PointCloud",
    "PublishedMethod",
    "Quadric",
    "RangeImage",
    "Reason",
    "Registration",
    "Result",
    "Scene",
    "Segmenter",
    "Sphere",
    "Stages",
    "Surface",
    "Torus",
    "__version__",
    "angle",
    "core",
    "corner",
    "curvature",
    "distance",
    "edge",
    "fit",
    "from_cloud",
    "from_depth",
    "from_height_map",
    "from_mesh",
    "from_points",
    "load",
    "parallelism",
    "read",
    "read_all",
    "read_camera",
    "read_points",
    "register",
    "save",
    "segment",
    "squareness",
    "tangent_basis",
]
