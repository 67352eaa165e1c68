"""Segmenting many files or frames, on this machine or a cluster."""

from .frames import Outcome
from .runner import Batch

__all__ = ["Batch", "Outcome"]
