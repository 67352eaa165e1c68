"""Naming a surface by comparing its curvatures with a library of models."""

from .library import Library
from .match import Match, TooSmallError
from .mixture import Mixture
from .preprocessing import Annealing, FittedQuadric, Gaussian, Median
from .published import Published

__all__ = [
    "Annealing",
    "FittedQuadric",
    "Gaussian",
    "Library",
    "Match",
    "Median",
    "Mixture",
    "Published",
    "TooSmallError",
]
