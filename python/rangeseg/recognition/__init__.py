"""A library of models: naming a surface, and locating objects in a scene."""

from .find import Find
from .library import Library
from .match import Match, TooSmallError
from .mixture import Mixture
from .preprocessing import Annealing, FittedQuadric, Gaussian, Median
from .published import Published

__all__ = [
    "Annealing",
    "Find",
    "FittedQuadric",
    "Gaussian",
    "Library",
    "Match",
    "Median",
    "Mixture",
    "Published",
    "TooSmallError",
]
