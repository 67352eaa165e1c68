"""Reading the files that sensors and their software write."""

from .cameras import read_camera
from .formats import FORMATS
from .reading import count_scans, read, read_all, read_points

SUFFIXES = tuple(FORMATS)
"""The file endings that `read` takes, in lower case."""

__all__ = ["SUFFIXES", "count_scans", "read", "read_all", "read_camera", "read_points"]
