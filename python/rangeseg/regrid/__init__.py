"""Putting the loose points of one view back on a grid."""

from .grid import regrid
from .stagger import is_staggered

__all__ = ["is_staggered", "regrid"]
