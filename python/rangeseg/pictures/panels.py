"""Views as the panels of a Matplotlib figure.

Automatic layout, colour bars and the resampling of images would each take longer than all the rest of a picture.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, ScalarFormatter
from matplotlib.transforms import Bbox, IdentityTransform
from PIL import Image

from .colours import Pixels
from .view import View

PANEL_AREA = 24  # square inches
_WIDE = 0.45  # the height over the width below which panels are stacked
# In inches: the room round a panel, that of the figure's title, and the colour bar's distance and width.
_LEFT, _RIGHT, _ABOVE, _BELOW, _TITLE, _BAR = 0.45, 0.85, 0.35, 0.5, 0.25, 0.11
_TICKS = 4


class _Pixels(AxesImage):
    """Resampled in bytes when it is seen whole."""

    def __init__(self, axes: Axes, pixels: Pixels, extent: Any, **options: Any) -> None:
        super().__init__(axes, origin="upper", extent=extent, **options)
        self.set_data(pixels)
        self._source = Image.fromarray(pixels)

    def make_image(self, renderer: Any, magnification: float = 1.0, unsampled: bool = False) -> Any:
        left, right, bottom, top = self.get_extent()
        box = Bbox([[left, bottom], [right, top]]).transformed(self.get_transform())
        is_cropped = self.get_clip_on() and self.axes and not np.allclose(box.bounds, self.axes.bbox.bounds)
        if unsampled or is_cropped:
            return super().make_image(renderer, magnification, unsampled)
        size = max(round(box.width * magnification), 1), max(round(box.height * magnification), 1)
        shrinks = size[0] < self._source.width / 1.5 or size[1] < self._source.height / 1.5
        resized = self._source.resize(size, Image.Resampling.BOX if shrinks else Image.Resampling.NEAREST)
        return np.asarray(resized)[::-1], box.x0, box.y0, IdentityTransform()


def panels(count: int, ratio: float, figure: Figure) -> Sequence[Axes]:
    """Sizes the figure for panels of this height over width."""
    width = math.sqrt(PANEL_AREA / ratio)
    rows, columns = (count, 1) if ratio < _WIDE else (2, 2) if count == 4 else (1, count)
    cell = np.array([width + _RIGHT, width * ratio + _ABOVE + _BELOW])
    figure.set_size_inches(*(size := cell * (columns, rows) + (_LEFT, _TITLE)))
    corners = (cell * (k % columns, rows - 1 - k // columns) + (_LEFT, _BELOW) for k in range(count))
    return [figure.add_axes((*corner / size, *(width, width * ratio) / size)) for corner in corners]


def draw(axes: Axes, view: View, step: int, has_ticks: bool, names: Mapping[float, str] | None = None) -> None:
    """The axes count the pixels of the whole image. `names` stand on the colour bar in place of numbers."""
    rows, columns = (step * size for size in view.indices.shape)
    axes.add_image(_Pixels(axes, view.opaque_pixels, extent := (-0.5, columns - 0.5, rows - 0.5, -0.5)))
    axes.set(xlim=extent[:2], ylim=extent[2:])
    axes.set_title(view.title, y=1)
    if has_ticks:
        axes.tick_params(labelsize=7)
        axes.locator_params(nbins=_TICKS, integer=True)
        # Otherwise they are placed by measuring the ticks once more.
        axes.xaxis.set_label_coords(0, 0)
        axes.yaxis.set_label_coords(0, 0)
    else:
        axes.set_axis_off()
    if view.key:
        swatches = [Patch(facecolor=colour, edgecolor="grey", label=name) for name, colour in view.key]
        place: dict[str, Any] = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "borderaxespad": 1 + has_ticks}
        axes.legend(handles=swatches, ncols=len(swatches), fontsize=7, frameon=False, columnspacing=1, **place)
    if view.limits is not None:
        _draw_scale(axes, view.scale, view.limits, names)


def _draw_scale(axes: Axes, scale: Pixels, limits: tuple[float, float], names: Mapping[float, str] | None) -> None:
    width = _BAR * axes.figure.dpi / axes.bbox.width
    bar = np.pad(scale[::-1, None], ((0, 0), (0, 0), (0, 1)), constant_values=255)
    axes.add_artist(_Pixels(axes, bar, (1 + width, 1 + 2 * width, 0, 1), transform=axes.transAxes, clip_on=False))
    low, high = limits
    if names is None:
        ticks = [tick for tick in MaxNLocator(_TICKS + 1).tick_values(low, high) if low <= tick <= high]
        # Enough digits to tell them apart, even at site coordinates.
        digits = 3 + max(0, round(math.log10(max(abs(low), abs(high)) / (high - low))))
        names = {tick: ScalarFormatter.fix_minus(f"{tick:z.{digits + 2}g}") for tick in ticks}
    for value, name in names.items():
        axes.text(1 + 2.3 * width, (value - low) / (high - low), name, size=8, va="center", transform=axes.transAxes)
