"""The noise model against the simulated truth, and the deviations against the scatter of repeated scans."""

import numpy as np
import pytest
import rangeseg as rs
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


@pytest.mark.parametrize("in_millimetres", [False, True])
@pytest.mark.parametrize("fill", [0.15, 2, 10])
@pytest.mark.parametrize("exponent", [0, 2])
def test_a_filled_in_area_is_not_taken_for_a_quiet_sensor(exponent, fill, in_millimetres):
    z = np.repeat([1.0, 1.5, 2.2, 3.3, 5.0], 64) * np.ones(SMALL)
    z += z**exponent * gaussian(SMALL, 0.001)
    z[:96] = fill
    noise = segmented(z.round(3) if in_millimetres else z).noise
    assert noise.exponent == pytest.approx(exponent, abs=0.2)
    assert noise.sigma == pytest.approx(0.001 * noise.range**exponent, rel=0.15)


def test_the_rounding_step_is_measured():
    z = np.round(views.depth(FLOOR, noise=0.001) / 0.004) * 0.004
    assert segmented(z).noise.quantum == pytest.approx(0.004, rel=0.05)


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
        wall, body = scene.surfaces[0], views.under(scene, exact < 1.3)
        if (wall.kind, body.kind) == ("plane", kind):
            radius = (body.radius - 0.25) / body.std["radius"]
            offset = (wall.offset + 2 * views.WALL_NORMAL[2]) / wall.std["offset"]
            scores.append((radius, offset, wall.distance(corner) / wall.distance_std(corner)))
    assert len(scores) >= 0.95 * REPEATS
    # The root mean square of 100 unit normals varies by 0.07; allow four times that. A bias counts too.
    assert np.sqrt(np.mean(np.square(scores), axis=0)) == pytest.approx([1, 1, 1], abs=0.28)


def test_the_width_of_the_blur_is_measured():
    assert segmented(views.exact_depth(WALL) + shared(SMALL, 0)).noise.blur == pytest.approx(1.5, rel=0.1)
    assert segmented(views.depth(WALL)).noise.blur == 0


@pytest.mark.parametrize("share", [0.3, 1, 5])
@pytest.mark.parametrize("axis", [0, 1], ids=["rows", "columns"])
def test_offsets_of_lines_are_measured(axis, share):
    offsets = gaussian((400, 1), share, seed=1)
    noise = views.heights(gaussian((400, 400), 1) + (offsets.T if axis else offsets)).noise
    measured = noise.row_offset, noise.column_offset
    # A hundred bands of four lines fix a deviation to 7%; allow four times that.
    assert measured[axis] == pytest.approx(share, rel=0.28)
    assert measured[1 - axis] < 0.1 * max(share, 1)


def test_a_step_between_rows_has_their_offsets_in_its_error_bar():
    scores = []
    for seed in range(60):
        z = gaussian((200, 300), 0.005, seed) + gaussian((200, 1), 0.002, seed + 100)
        z[120:] += 0.5
        step = rs.distance(*views.heights(z, (0.05, 0.05)).surfaces[:2])
        scores.append((step.value - 0.5) / step.std)
    assert np.sqrt(np.mean(np.square(scores))) == pytest.approx(1, abs=0.37)  # four standard errors


def test_slow_error_that_moves_a_small_face_whole_is_in_its_error_bar():
    pads, scores = np.indices(SMALL) % 80, []
    raised = ((pads >= 30) & (pads < 50)).all(0)
    for seed in range(12):
        slow = ndimage.gaussian_filter(gaussian(SMALL, seed=seed + 100), 16, mode="wrap")
        scene = views.heights(raised + gaussian(SMALL, 0.01, seed) + 0.005 * slow / slow.std())
        assert scene.noise.drift == pytest.approx(0.005, rel=0.4)
        for pad in scene.surfaces[1:]:
            truth = [*pad.center[:2], 1]
            scores.append(pad.distance(truth) / pad.distance_std(truth))
    assert len(scores) == 12 * 12
    assert np.sqrt(np.mean(np.square(scores))) == pytest.approx(1, abs=0.3)


@pytest.mark.parametrize("dither", [0, 0.15, 0.3])
def test_rounding_that_noise_hardly_dithers_is_in_the_error_bar(dither):
    for depth in (1500.1, 1500.3, 1500.45):
        (wall,) = rs.segment(views.image(np.rint(depth + gaussian(SMALL, dither)).astype(np.uint16), 0.001)).surfaces
        truth = [0, 0, depth / 1000]
        assert abs(wall.distance(truth)) < 4 * wall.distance_std(truth) < 0.002


@pytest.mark.parametrize("factor", [2, 3])
def test_enlarged_depth_is_no_surer_than_its_original(factor):
    z = views.depth(BALL, (480 // factor, 639 // factor))
    original, enlarged = (segmented(values).surfaces[1] for values in (z, np.kron(z, np.ones((factor, factor)))))
    assert enlarged.radius == pytest.approx(original.radius, abs=1e-7)
    assert enlarged.std["radius"] == pytest.approx(original.std["radius"], rel=0.01)
