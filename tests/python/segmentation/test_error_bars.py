"""The noise model against the simulated truth, and the deviations against the scatter of repeated scans."""

import numpy as np
import pytest
import views
from rangeseg import simulate
from scipy import ndimage
from views import BALL, NOISE, SMALL, WALL, gaussian, segmented

REPEATS = 100
FLOOR = [simulate.wall([0, 0.7, 1], 1.5)]


def shared(shape, seed):
    smooth = ndimage.gaussian_filter(gaussian(shape, seed=seed), 1.5, mode="wrap")
    return NOISE * smooth / smooth.std()


@pytest.mark.parametrize("sigma", [1e-5, 2e-3])
def test_white_noise_is_measured_as_white(sigma):
    noise = segmented(views.depth(BALL, noise=sigma)).noise
    assert noise.sigma == pytest.approx(sigma, rel=0.1)
    assert noise.range == pytest.approx(2, rel=0.1)
    assert noise.correlation == pytest.approx(1, abs=0.3)
    assert noise.quantum == 0
    assert noise.warp < 0.1 * sigma


def test_a_height_maps_noise_is_in_its_own_unit():
    noise = views.heights(gaussian(SMALL, 7.0), (100, 300)).noise
    assert (noise.sigma, noise.range) == (pytest.approx(7, rel=0.05), 0)


@pytest.mark.parametrize("exponent", [0, 1, 2])
def test_the_growth_of_noise_with_range_is_measured(exponent):
    z = np.repeat([1.0, 1.5, 2.2, 3.3, 5.0], 64) * np.ones(SMALL)
    noise = segmented(z + z**exponent * gaussian(SMALL, 0.001)).noise
    assert noise.exponent == pytest.approx(exponent, abs=0.2)
    assert noise.sigma == pytest.approx(0.001 * noise.range**exponent, rel=0.15)


def test_the_rounding_step_is_measured():
    z = np.round(views.depth(FLOOR, noise=0.001) / 0.004) * 0.004
    # The step is read over half an octave of range, across which its size in 1 / z halves.
    assert segmented(z).noise.quantum == pytest.approx(0.004, rel=0.3)


def test_noise_that_neighbours_share_is_measured():
    noise = segmented(views.exact_depth(WALL) + shared(SMALL, 0)).noise
    assert noise.sigma == pytest.approx(NOISE, rel=0.3)
    assert 0.5 < noise.correlation / (4 * np.pi * 1.5**2) < 2  # the area under a Gaussian filter's autocorrelation


def test_a_slow_warp_is_measured():
    v, u = np.indices(views.VGA)
    warp = 0.002 * np.sin(u / 40) * np.sin(v / 35)
    over_64_pixels = segmented(views.depth(WALL, views.VGA) + warp).noise.warp

    # The model's warp grows as the square root of the width.
    assert over_64_pixels * (warp.size / 64**2) ** 0.25 == pytest.approx(warp.std(), rel=0.4)


@pytest.mark.parametrize(
    ("detail", "shape", "noise"),
    [
        ("fine", (120, 160), lambda shape, seed: gaussian(shape, seed=seed)),
        ("fine", (120, 160), shared),
        ("coarse", SMALL, lambda shape, seed: gaussian(shape, seed=seed)),
    ],
    ids=["white", "correlated", "coarse"],
)
@pytest.mark.parametrize(
    ("kind", "solid"),
    [("sphere", simulate.ball(0.25)), ("cylinder", simulate.pipe(0.25).moved(rotation=views.UPRIGHT))],
)
def test_deviations_match_the_scatter_of_repeated_scans(kind, solid, detail, shape, noise):
    exact = views.exact_depth([*WALL, solid.moved([-0.4, 0, 1.3])], shape)
    corner, scores = views.points(exact)[5, -5], []
    for seed in range(REPEATS):
        scene = segmented(exact + noise(shape, seed), detail=detail)
        label = np.bincount(scene.labels[exact < 1.3]).argmax()
        wall, body = scene.surfaces[0], scene.surfaces[label - 1]
        if label and (wall.kind, body.kind) == ("plane", kind):
            radius = (body.radius - 0.25) / body.std["radius"]
            offset = (wall.offset + 2 * views.WALL_NORMAL[2]) / wall.std["offset"]
            scores.append((radius, offset, wall.distance(corner) / wall.distance_std(corner)))
    assert len(scores) >= 0.95 * REPEATS
    # The root mean square of 100 unit normals varies by 0.07; allow four times that. A bias counts too.
    # The deviations carry margins for borders and long waves, so they may be too wide: by up to three times in
    # an image this small, which shows little of its correlation.
    ratios = np.sqrt(np.mean(np.square(scores), axis=0))
    assert (ratios < 1.28).all() and (ratios > 1 / 3).all(), ratios
