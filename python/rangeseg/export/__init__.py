"""Writing results for other programs and for people, and reading them back."""

from .result import Result, load
from .saving import save

__all__ = ["Result", "load", "save"]
