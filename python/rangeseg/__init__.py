"""Planes, spheres, cylinders, cones and quadrics from range images, each with a covariance."""

# Images
from .camera import Camera
from .image import RangeImage, from_depth, from_height_map, from_points
from .io import read, read_all, read_camera, read_points

# Surfaces
from .fitting import fit
from .measure import Measurement, angle, distance
from .scene import Scene
from .surfaces import Cone, Cylinder, Plane, Quadric, Sphere, Surface, tangent_basis

# Segmentation
from . import core
from .noise import NoiseModel
from .options import Options
from .published import DistanceHistogram, PublishedMethod
from .segmentation import Segmenter, Stages, segment

# Recognition
from .curvature import Curvature, curvature
from .recognition import Library, Match

# Output
from ._version import __version__
from .batch import Batch, Outcome
from .export import Result, load, save
