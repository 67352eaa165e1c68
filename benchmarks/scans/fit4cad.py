"""The measure of Fit4CAD (Romanengo, Raffo, Qie, Anwer and Falcidieno, Computers & Graphics 2021)."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import rangeseg as rs
from numpy.typing import NDArray
from rangeseg.surfaces import Floats
from scipy.spatial import cKDTree

from .results import Results


def dice(points: Floats, faces: Sequence[NDArray[Any]]) -> float:
    """The mean over the true faces, each against the label that overlaps it most."""
    labels = rs.segment(rs.from_cloud(points)).labels
    sizes, scores = np.bincount(labels, minlength=2), []
    for face in faces:
        shared = np.bincount(labels[face], minlength=len(sizes))
        label = 1 + shared[1:].argmax()
        scores.append(2 * shared[label] / (sizes[label] + len(face)))
    return float(np.mean(scores))


def results(folder: Path) -> Results:
    scores = []
    for path in sorted(path for path in (folder / "fit4cad").iterdir() if path.suffix == ".npz"):
        with np.load(path) as file:
            points, faces = file["points"], np.split(file["members"], np.cumsum(file["counts"])[:-1])
        spacing = np.median(cKDTree(points).query(points, 2)[0][:, 1])
        noise = np.random.default_rng(0).normal(0, spacing / 100, points.shape)
        scores.append((dice(points, faces), dice(points + noise, faces)))
    exact, noisy = np.mean(scores, axis=0)
    measure = "Its Dice measure, on exact points and with noise of a hundredth of the spacing"
    return {measure: f"{exact:.2f}, {noisy:.2f}"}
