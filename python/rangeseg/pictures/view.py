"""One picture, as indices into a palette."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..reasons import Reason
from . import colours
from .colours import Pixels
from .png import png

_CLIPPED = 1  # the percentage of pixels that may lie beyond each end of a colour scale
_MOST_RESIDUAL = 6  # times the median size, which is four standard deviations: a few bad faces must not set the scale
_ENOUGH = 20_000  # values to set a scale by
_SHADES = 64  # of each colour
_BORDER = 0.55  # the brightness of a face's last pixels
AMBIENT = 0.5  # the brightness of a surface seen edge-on
# Past the steps of a scale.
UNLABELLED, NOTHING = colours.STEPS, colours.STEPS + 1


@dataclass(frozen=True)
class View:
    """If it shows a quantity, it has a colour scale. `key` names the colours that stand alone."""

    title: str
    indices: NDArray[Any]
    palette: Pixels
    limits: tuple[float, float] | None = None
    key: tuple[tuple[str, str], ...] = ()

    @cached_property
    def pixels(self) -> Pixels:
        """(H, W, 3)."""
        return self.opaque_pixels[..., :3]

    @property
    def opaque_pixels(self) -> Pixels:
        """(H, W, 4), which is the quicker to make and to draw."""
        words = np.column_stack([self.palette, np.full(len(self.palette), 255, np.uint8)]).view(np.uint32)[:, 0]
        pixels: Pixels = words.take(self.indices)[..., None].view(np.uint8)
        return pixels

    @property
    def scale(self) -> Pixels:
        """(STEPS, 3): the colours from one limit to the other."""
        shades = _SHADES if len(self.palette) > 256 else 1
        return self.palette[shades - 1 :: shades][: colours.STEPS]

    def png(self) -> bytes:
        if len(self.palette) <= 256:
            return png(self.indices.astype(np.uint8, copy=False), self.palette)
        return png(self.palette.view("V3")[:, 0].take(self.indices)[..., None].view(np.uint8))


def scaled(
    title: str, values: NDArray[Any], limits: tuple[float, float], stops: Sequence[str], is_nothing: NDArray[np.bool_]
) -> View:
    """Values on a colour scale. NaN is unlabelled."""
    indices = steps_of(values, limits)
    np.putmask(indices, is_nothing, NOTHING)
    palette = np.vstack([colours.ramp(stops), colours.UNLABELLED, colours.NO_RETURN]).astype(np.uint8)
    return View(title, indices, palette, limits)


def steps_of(values: NDArray[Any], limits: tuple[float, float]) -> Pixels:
    """Each value's step on a colour scale, and UNLABELLED for NaN."""
    steps = values - limits[0]
    steps *= colours.STEPS / (limits[1] - limits[0])
    indices: Pixels = np.fmin(steps.clip(0, colours.STEPS - 1, out=steps), UNLABELLED, out=steps).astype(np.uint8)
    return indices


def tones_of(labels: NDArray[np.int32], reasons: NDArray[np.uint8]) -> NDArray[np.int32]:
    """Indices into `colours.tones`."""
    return labels + np.where(labels > 0, np.int32(len(Reason) - 1), reasons)


def key_of(reasons: NDArray[np.uint8]) -> tuple[tuple[str, str], ...]:
    """The name and colour of each reason that occurs."""
    found = [reason for reason in colours.REASONS if (reasons == reason.value).any()]
    return tuple(
        (reason.name.lower().replace("_", " "), f"#{bytes(colours.REASONS[reason]).hex()}") for reason in found
    )


def lit(title: str, tones: NDArray[Any], palette: Pixels, light: NDArray[Any], **more: Any) -> View:
    """Colours of a palette at a brightness from 0 to 1."""
    shades = palette[:, None] * np.linspace(0, 1, _SHADES)[:, None]
    indices = tones * np.int32(_SHADES) + (light * (_SHADES - 1)).astype(np.int32)
    return View(title, indices, np.rint(shades).astype(np.uint8).reshape(-1, 3), **more)


def light_of(cosines: NDArray[Any], labels: NDArray[np.int32]) -> NDArray[Any]:
    """From the angle at which each pixel is seen. Borders between faces are dark."""
    light: NDArray[Any] = 1 - (1 - AMBIENT) * (1 - cosines)
    has_label, is_border = labels > 0, np.zeros(labels.shape, bool)
    is_border[1:] = (labels[1:] != labels[:-1]) & has_label[:-1]
    is_border[:, 1:] |= (labels[:, 1:] != labels[:, :-1]) & has_label[:, :-1]
    np.multiply(light, _BORDER, out=light, where=is_border & has_label)
    return light


def limits_of(values: NDArray[Any]) -> tuple[float, float]:
    known = _some_known(values)
    low, high = np.percentile(known, [_CLIPPED, 100 - _CLIPPED]).tolist() if known.size else (0.0, 0.0)
    margin = 0 if low < high else abs(low) / 100 or 1.0
    return low - margin, high + margin


def signed_limits_of(values: NDArray[Any]) -> tuple[float, float]:
    most = max(map(abs, limits_of(values)))
    return -most, most


def residual_limits(residuals: NDArray[Any]) -> tuple[float, float]:
    sizes = abs(_some_known(residuals))
    most = (_MOST_RESIDUAL * float(np.median(sizes)) or float(sizes.max())) if sizes.size else 0.0
    return -(most or 1.0), most or 1.0


def _some_known(values: NDArray[Any]) -> NDArray[Any]:
    known: NDArray[Any] = values[np.isfinite(values)]
    return known[:: len(known) // _ENOUGH | 1]
