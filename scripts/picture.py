"""Draw docs/scans.jpg, of real scans coloured by kind: scripts/picture.py DATA. docs/accuracy.md lists that folder."""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import rangeseg as rs
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from numpy.typing import NDArray
from rangeseg import _core
from rangeseg.pictures.view import light_of
from rangeseg.pictures.views import Views

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "scans.jpg"
COLOURS = {
    "plane": "#9cc3e6",
    "cylinder": "#ffa23e",
    "sphere": "#f0524f",
    "cone": "#ffe14d",
    "torus": "#5fd068",
    "quadric": "#c38cf0",
    "no surface": "#969696",
}
HEIGHT = 4.2  # inches


def scans(data: Path) -> Iterator[tuple[str, rs.RangeImage, str]]:
    """Each with its title, and the side of the picture on which its first row belongs."""
    yield "Depth camera", rs.read(data / "pcl_organized/milk_cartoon_all_small_clorox.pcd"), "upper"
    yield "Terrestrial scanner", rs.read(data / "e57_pump/pumpAVisualReferenceImage.e57"), "lower"
    plate = np.load(data / "sick/pads.npz")
    heights = np.where(plate["counts"] > 0, plate["counts"] * plate["unit"], np.nan)
    yield "Laser profiler", rs.from_height_map(heights, tuple(plate["pitch"])), "upper"


def by_kind(image: rs.RangeImage) -> tuple[NDArray[np.float64], float]:
    """The colours of the rows and columns that have a return, and the true height over width of a pixel."""
    scene, (rows, columns) = rs.segment(image), image.shape
    palette = np.array([to_rgb(COLOURS[kind]) for kind in ("no surface", *(s.kind for s in scene.surfaces))])
    cosines = _core.incidences(image.core, scene.labels, [surface.core for surface in scene.surfaces])
    pixels = palette[scene.labels] * light_of(cosines, scene.labels)[..., None]
    is_return = scene.reasons != rs.Reason.NO_RETURN
    pixels[~is_return] = 1
    return pixels[is_return.any(1)][:, is_return.any(0)], Views(scene).ratio * columns / rows


def main(data: Path) -> None:
    panels = [(title, origin, *by_kind(image)) for title, image, origin in scans(data)]
    widths = [pixels.shape[1] / pixels.shape[0] / aspect for _, _, pixels, aspect in panels]
    figure = Figure(figsize=(HEIGHT * sum(widths), HEIGHT + 0.7), layout="constrained")
    all_axes = figure.subplots(1, len(panels), width_ratios=widths)
    for axes, (title, origin, pixels, aspect) in zip(all_axes, panels, strict=True):
        axes.imshow(pixels, aspect=aspect, origin=origin)
        axes.set_title(title)
        axes.set_axis_off()
    key = [Patch(color=colour, label=kind) for kind, colour in COLOURS.items()]
    figure.legend(handles=key, loc="outside lower center", ncols=len(key), frameon=False)
    figure.savefig(PICTURE, dpi=125, pil_kwargs={"quality": 88})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
