"""The answer to a probe."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

_SHOWN = 3  # models in a printed match


class TooSmallError(ValueError):
    """An image shows too little connected surface for its curvature to be measured."""

    def __init__(
        self,
        message: str = "The surface is too small to judge: it needs a solid patch of some 10 × 10 pixels, and as "
        "large as that in the models' resolution. Check the mask and the length unit, or scan it more finely.",
    ) -> None:
        super().__init__(message)


@dataclass(frozen=True)
class Match:
    """What a library takes a surface for.

    Attributes
    ----------
    name : str or None
        The likeliest model, or None if the surface is more likely to be none of them.
    probabilities : dict of str to float
        Of each model, given that the surface is one of them. They sum to 1. Likeliest first.
    unknown : float
        The probability that the surface is none of the models.
    errors : dict of str to float
        Minus the logarithm of each model's likelihood times its prior, up to a constant. Least first.
    """

    name: str | None
    probabilities: dict[str, float]
    unknown: float
    errors: dict[str, float]

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain values, ready for JSON."""
        return asdict(self)

    def __repr__(self) -> str:
        shown = ", ".join(f"{name!r}: {p:.3f}" for name, p in list(self.probabilities.items())[:_SHOWN])
        more = ", ..." * (len(self.probabilities) > _SHOWN)
        return f"Match(name={self.name!r}, probabilities={{{shown}{more}}}, unknown={self.unknown:.3f})"


def decide(errors: Mapping[str, float], error_of_unknown: float) -> Match:
    """The minimum-error rule."""
    ranked = {name: float(errors[name]) for name in sorted(errors, key=errors.__getitem__)}
    best, least = next(iter(ranked.items()))
    odds = np.exp(least - np.array(list(ranked.values())))
    error_of_known = least - np.log(odds.sum())
    unknown = float(np.exp(-np.logaddexp(0, error_of_unknown - error_of_known)))
    probabilities = dict(zip(ranked, (odds / odds.sum()).tolist(), strict=True))
    return Match(best if least <= error_of_unknown else None, probabilities, unknown, ranked)
