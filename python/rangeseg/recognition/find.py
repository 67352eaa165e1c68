"""A known object in a scene."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .rays import Floats


@dataclass(frozen=True, eq=False)
class Find:
    """One copy of a model in a scene.

    Attributes
    ----------
    name : str
    pose : (4, 4) ndarray
        From the model's frame to the scene's. For a model of several views, from the frame of the one that matched.
    mask : ndarray of bool
        The pixels, or the points of a cloud, that lie on it. No two finds share one.
    score : float
        Up to 1: how well the model and the scene agree. It is no probability.
    view : int
        Which of the model's views matched, from 0.
    points : (N, 3) ndarray
        Points all over that view or mesh, in the scene's frame, the hidden ones too.
    """

    name: str
    pose: Floats
    mask: NDArray[np.bool_] = field(repr=False)
    score: float
    view: int
    points: Floats = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON. In place of the mask, how many pixels it holds."""
        about = {"name": self.name, "score": self.score, "view": self.view}
        return about | {"pixels": int(self.mask.sum()), "pose": self.pose.tolist()}
