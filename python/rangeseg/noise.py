"""The sensor's noise, as measured from an image."""

from dataclasses import dataclass


@dataclass(frozen=True)
class NoiseModel:
    """What `segment` found the noise to be. Lengths are along the ray (along z, in a depth image).

    Attributes
    ----------
    range : float
        The typical range, at which the other figures hold. 0 for parallel rays.
    sigma : float
        The standard deviation of one pixel on a surface that faces the sensor.
    exponent : float
        `sigma` grows as range to this power.
    lateral : float
        The sideways error: the variance grows by (lateral × tan(incidence))².
    quantum : float
        The step between the values that the sensor can report. 0 if there is none to see.
    correlation : float
        How many pixels it takes to get the information of one independent pixel. 1 for white noise.
    warp : float
        The slow error that no averaging removes, as a root mean square over 64 × 64 pixels.
    blur : float
        The width over which the sensor spreads one pixel's error: a Gaussian's standard deviation, in pixels.
    row_offset, column_offset : float
        The standard deviation of the offset that a whole row or column shares, such as a profile or a lidar's ring.
    drift : float
        The slow error as a root mean square over the widest flat area. It moves a small face as a whole.
    """

    range: float
    sigma: float
    exponent: float
    lateral: float
    quantum: float
    correlation: float
    warp: float
    blur: float
    row_offset: float
    column_offset: float
    drift: float
