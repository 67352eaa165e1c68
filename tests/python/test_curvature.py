import numpy as np
import pytest
import rangeseg as rs
from rangeseg import _core
from scipy.spatial.transform import Rotation

# Each surface is f(x, y, z) = 0 with f > 0 on the sensor's side, and its principal curvatures in closed form.
SURFACES = {
    "sphere": (lambda x, y, z: np.sqrt(x * x + y * y + (z + 90) ** 2) - 90, lambda x, y, z: (1 / 90, 1 / 90)),
    "cup": (lambda x, y, z: 90 - np.sqrt(x * x + y * y + (z - 90) ** 2), lambda x, y, z: (-1 / 90, -1 / 90)),
    "cylinder": (lambda x, y, z: np.hypot(x, z + 80) - 80, lambda x, y, z: (1 / 80, 0)),
    "cone": (
        lambda x, y, z: (np.hypot(x, z + 90) - 90 - 0.3 * y) / np.hypot(1, 0.3),
        lambda x, y, z: (1 / np.hypot(x, z + 90) / np.hypot(1, 0.3), 0),
    ),
    "torus": (
        lambda x, y, z: np.hypot(np.hypot(x, z + 150) - 70, y) - 80,
        lambda x, y, z: (1 / 80, (1 - 70 / np.hypot(x, z + 150)) / 80),
    ),
    "saddle": (lambda x, y, z: z - x * y / 100, lambda x, y, z: saddle_curvatures(x, y, 100)),
}
Y, X = np.mgrid[-30:31, -30:31].astype(float)


def saddle_curvatures(x, y, a):
    w = 1 + (x * x + y * y) / a**2
    mean, gaussian = x * y / a**3 / w**1.5, -1 / (a * w) ** 2
    return mean + np.sqrt(mean**2 - gaussian), mean - np.sqrt(mean**2 - gaussian)


def scan(name, view, tilt=(0, 0, 0)):
    """An image of 61 × 61 pixels, and its points in the surface's own frame."""
    f, turn = SURFACES[name][0], Rotation.from_rotvec(tilt).as_matrix()
    if view == "orthographic":
        starts, rays, t = np.dstack([X, Y, 0 * X]), np.array([0, 0, -1.0]), 0 * X
    else:
        starts, rays, t = np.array([0, 0, 200.0]), np.dstack([X / 200, -Y / 200, -1 + 0 * X]), 200 + 0 * X

    def at(t):
        return np.moveaxis((starts + t[..., None] * rays) @ turn.T, 2, 0)

    for _ in range(40):
        t = t + 0.7 * f(*at(t))
    image = rs.from_height_map(-t, (1, 1)) if view == "orthographic" else rs.from_depth(t, rs.Camera(200, 200, 30, 30))
    return image, at(t)


def histogram_of(image, **options):
    maps, histogram = rs.curvature(image), _core.CurvatureHistogram(0.02, 15, **options)
    histogram.add(maps.k1, maps.k2, maps.area)
    return histogram


def noisy(z, noise, pitch=(1, 1)):
    return rs.from_height_map(z + np.random.default_rng(1).normal(0, noise, z.shape), pitch)


@pytest.fixture
def ragged():
    """A ball and a slope, with a jump, a hole and dropouts, in a grid that fills no whole number of vectors."""
    y, x = np.mgrid[:83, :141]
    z = np.where(x < 70, np.sqrt(120**2 - (x - 30) ** 2 - (y - 40) ** 2), 0.3 * x)
    z[(np.random.default_rng(0).random(z.shape) < 0.02) | (np.hypot(x - 100, y - 30) < 9)] = np.nan
    return noisy(z, 0.03)


@pytest.mark.parametrize("view", ["orthographic", "perspective"])
@pytest.mark.parametrize("name", SURFACES)
def test_curvatures_match_closed_forms_with_their_sign(name, view):
    image, points = scan(name, view, tilt=(0.1, -0.15, 0.5))
    maps = rs.curvature(image)
    for measured, exact in zip((maps.k1, maps.k2), SURFACES[name][1](*points), strict=True):
        error = np.abs(measured - exact)
        assert error[5:-5, 5:-5].max() < 2e-4  # 2% of the curvatures
        assert np.nanmax(error) < 2e-3  # a one-sided fit sees the change of curvature
        assert np.isfinite(error).mean() > 0.98


@pytest.mark.parametrize("sign", [1, -1])
def test_the_default_scale_resolves_a_noisy_ball_and_dent(sign):
    maps = rs.curvature(noisy(sign * np.sqrt(50**2 - X**2 - Y**2), 0.01))
    assert [np.nanmedian(maps.k1), np.nanmedian(maps.k2)] == pytest.approx([sign / 50] * 2, rel=0.05)


@pytest.mark.parametrize("noise", [0.01, 0.1, 1])
def test_the_default_scale_holds_the_scatter_at_any_noise(noise):
    assert np.std(rs.curvature(noisy(np.zeros((300, 300)), noise)).mean[30:-30, 30:-30]) == pytest.approx(4e-4, rel=0.4)


@pytest.mark.parametrize(("name", "index"), [("sphere", 1), ("cup", -1), ("cylinder", 0.5), ("saddle", 0)])
def test_derived_maps_follow_from_the_principal_curvatures(name, index):
    maps, (k1, k2) = rs.curvature(scan(name, "orthographic")[0]), SURFACES[name][1](0, 0, 0)
    assert maps.shape_index[30, 30] == pytest.approx(index, abs=0.01)
    assert maps.mean[30, 30] == pytest.approx((k1 + k2) / 2, abs=1e-4)
    assert maps.gaussian[30, 30] == pytest.approx(k1 * k2, abs=2e-6)


@pytest.mark.parametrize("jump", [1.5, 100])
@pytest.mark.parametrize("edge", [X, Y, X + Y])
def test_nothing_is_smoothed_across_a_jump(edge, jump):
    maps = rs.curvature(noisy(0.2 * X + jump * (edge > 0), 0.002), scale=6)
    assert np.nanmax(np.abs([maps.k1, maps.k2])) < 0.01  # smoothing the small jump would give 0.15
    assert np.isfinite(maps.k1).mean() > 0.95


def test_nothing_is_smoothed_across_a_hole_one_pixel_wide():
    maps = rs.curvature(rs.from_height_map(np.where(X == 0, np.nan, np.abs(X) / 2), (1, 1)), scale=8)
    assert np.isnan(maps.k1[:, 30]).all()
    assert np.abs(maps.k2[:, [29, 31]]).max() < 1e-4


def test_a_mask_acts_as_missing_pixels():
    z, mask = np.sqrt(80**2 - X**2 - Y**2), X + Y < 9
    masked = rs.curvature(rs.from_height_map(z, (1, 1)), mask=mask)
    np.testing.assert_array_equal(masked.k1, rs.curvature(rs.from_height_map(np.where(mask, z, np.nan), (1, 1))).k1)


def test_dropouts_are_unknown_but_spare_their_neighbours():
    lost = np.random.default_rng(2).random(X.shape) < 0.05
    maps = rs.curvature(noisy(np.where(lost, np.nan, np.sqrt(80**2 - X**2 - Y**2)), 0.02))
    assert np.isnan(maps.k1[lost]).all()
    assert np.mean(np.abs(maps.mean[~lost] * 80 - 1) < 0.2) > 0.85


def test_unequal_pitches_give_the_same_ball():
    y, x = np.mgrid[-30:31:2, -30:31:0.25]
    maps = rs.curvature(noisy(np.sqrt(90**2 - x * x - y * y), 0.005, pitch=(0.25, 2)))
    assert np.nanmedian(maps.mean) == pytest.approx(1 / 90, rel=0.01)


@pytest.mark.parametrize(("unit", "offset"), [(1e-6, 0), (1e3, 0), (1, 5e6)])
def test_neither_unit_nor_origin_matters(unit, offset):
    image = scan("torus", "perspective")[0]
    moved = rs.from_points(image.points * unit + offset, origin=[offset] * 3)
    np.testing.assert_allclose(rs.curvature(moved).k1 * unit, rs.curvature(image).k1, atol=2e-5)


def test_the_thread_count_changes_no_bit(ragged):
    np.testing.assert_array_equal(rs.curvature(ragged, threads=1).k1, rs.curvature(ragged, threads=3).k1)
    for one, three in zip(*(_core.CurvatureSampler(ragged.core, None, n).sample(7, n) for n in (1, 3)), strict=True):
        np.testing.assert_array_equal(one, three)


@pytest.mark.parametrize("target", _core.simd_targets()[:-1])
def test_each_simd_target_agrees_with_scalar_code(ragged, target):
    def run(name):
        _core.use_simd_target(name)
        maps = rs.curvature(ragged)
        return maps.k1, maps.k2, maps.area / 100, *_core.CurvatureSampler(ragged.core).sample(7)

    try:
        for vector, scalar in zip(run(target), run(_core.simd_targets()[-1]), strict=True):
            np.testing.assert_allclose(vector, scalar, atol=1e-4)
    finally:
        _core.use_simd_target(_core.simd_targets()[0])


@pytest.mark.parametrize("z", [np.zeros((1, 1)), np.zeros((2, 40)), np.full((20, 20), np.nan)])
def test_too_little_surface_is_unknown(z):
    assert np.isnan(rs.curvature(rs.from_height_map(z, (1, 1))).k1).all()


@pytest.mark.parametrize(
    "options",
    [{"scale": 0}, {"scale": np.nan}, {"scale": "auto"}, {"threads": 0}, {"threads": 1.5}, {"mask": np.ones((2, 2))}],
)
def test_a_bad_argument_is_named(ragged, options):
    with pytest.raises(ValueError, match=next(iter(options))):
        rs.curvature(ragged, **options)


@pytest.mark.parametrize("name", SURFACES)
def test_ball_samples_match_closed_forms(name):
    _, k1, k2, share = _core.CurvatureSampler((image := scan(name, "perspective")[0]).core).sample(6)
    exact = SURFACES[name][1](*scan(name, "perspective")[1][:, 2:-2, 2:-2])
    assert [k1.mean() / 6, k2.mean() / 6] == pytest.approx([np.mean(k) for k in exact], abs=2e-4)
    assert 0.8 < share.sum() < 1
    assert _core.CurvatureSampler(image.core).area == pytest.approx(np.nansum(rs.curvature(image).area), rel=0.01)


@pytest.mark.parametrize("interpolate", [False, True])
@pytest.mark.parametrize("noise", [0, 0.1])
def test_a_histograms_volume_is_the_surface_area(noise, interpolate):
    y, x = np.mgrid[-100:101, -100:101]
    cap = np.sqrt(np.where(np.hypot(x, y) < 100, 160**2 - x * x - y * y, np.nan))
    exact = 2 * np.pi * 160 * (160 - np.sqrt(160**2 - 100**2))
    assert histogram_of(noisy(cap, noise), interpolate=interpolate).volume == pytest.approx(exact, rel=0.01)


@pytest.mark.parametrize("name", ["torus", "saddle", "cone"])
def test_a_histogram_does_not_change_with_pose(name):
    def areas(view, tilt):
        image, (x, y, _) = scan(name, view, tilt)
        maps, histogram = rs.curvature(image), _core.CurvatureHistogram(0.02, 101, interpolate=True)
        histogram.add(maps.k1, maps.k2, maps.area * (np.hypot(x, y) < 22))
        return histogram.areas

    first, second = areas("orthographic", (0, 0, 0)), areas("perspective", (0.25, 0.2, 1))
    assert np.abs(first - second).sum() < 0.04 * first.sum()


def test_bins_are_those_of_a_plain_histogram_of_sum_and_difference():
    k2, k1 = np.sort(np.random.default_rng(3).normal(0, 0.6, (2, 5000)).astype(np.float32), axis=0)
    area, layer = np.linspace(1, 2, 5000), np.arange(5000) % 2
    histogram = _core.CurvatureHistogram(1, 9, layers=2)
    histogram.add(k1, k2, area, layer)
    edges = [[-np.inf, *(axis[1:] + axis[:-1]) / 2, np.inf] for axis in (histogram.half_difference, histogram.mean)]
    expected = np.histogramdd([layer, (k1 - k2) / 2, (k1 + k2) / 2], [2, *edges], weights=area)[0]
    np.testing.assert_allclose(histogram.areas, expected, rtol=1e-6)


@pytest.mark.parametrize("period", [40, 100])
def test_the_limit_on_the_bins_closes_the_wide_gaps_of_a_sine(period):
    x = 2 * np.pi * np.arange(period) / period
    k = np.sin(x) / (1 + np.cos(x) ** 2) ** 1.5
    assert _core.CurvatureHistogram.finest_bin(1, period) == pytest.approx(2.1 / period)

    def widest_gap(**options):
        histogram = _core.CurvatureHistogram(1, 501, **options)
        histogram.add(np.maximum(k, 0), np.minimum(k, 0), np.ones(period))
        return np.diff(np.flatnonzero(histogram.areas.sum((0, 1)))).max() - 1

    assert widest_gap() > 5
    assert widest_gap(period=period) <= 1  # the mean changes by up to 3.2 / period a pixel


@pytest.mark.parametrize("options", [{"limit": 0}, {"bins": 8}, {"bins": 10**6 + 1}, {"period": -1}, {"layers": 0}])
def test_a_histogram_refuses_bad_settings(options):
    with pytest.raises(ValueError, match=next(iter(options)).rstrip("s")):
        _core.CurvatureHistogram(**{"limit": 1} | options)


def test_a_histogram_refuses_samples_that_do_not_line_up():
    with pytest.raises(ValueError, match="each sample"):
        _core.CurvatureHistogram(1).add([0, 0], [0], [1, 1])
    with pytest.raises(ValueError, match="layer"):
        _core.CurvatureHistogram(1).add([0], [0], [1], [1])
