"""The same surfaces, however the numbers arrive."""

import sys

import numpy as np
import pytest
import rangeseg as rs
import views
from rangeseg import simulate
from views import BALL, VGA, WALL, assert_is_the_ball, assert_is_the_wall, content, gaussian, kinds, segmented

from benchmarks.soak import resident_bytes


@pytest.fixture(scope="module")
def ball():
    return views.depth(BALL, VGA)


@pytest.fixture(scope="module")
def wall():
    return views.depth(WALL, VGA)


def test_site_coordinates_cost_no_precision(ball):
    shift, points = np.array([500_000, 5_400_000, 300]), views.points(ball)
    near = rs.segment(rs.from_points(points))
    far = rs.segment(rs.from_points(points @ simulate.turn("x", 90).T + shift, origin=shift))
    assert_is_the_ball(near)
    assert np.mean(far.labels == near.labels) >= 0.999
    assert far.surfaces[1].radius == pytest.approx(near.surfaces[1].radius, abs=1e-5)


@pytest.mark.parametrize("unit", [1e-9, 1e-6, 1e3, 1e6])
def test_lengths_and_their_errors_scale_with_the_unit(ball, unit):
    metres, scaled = (rs.segment(rs.from_points(views.points(ball) * factor)) for factor in (1, unit))
    assert np.mean(scaled.labels == metres.labels) >= 0.999
    for name, ours, theirs in zip(("offset", "radius"), scaled.surfaces, metres.surfaces, strict=True):
        assert getattr(ours, name) / unit == pytest.approx(getattr(theirs, name), abs=1e-5)
        assert ours.std[name] / unit == pytest.approx(theirs.std[name], rel=0.05)


@pytest.mark.parametrize(
    ("convert", "invalid", "wrap"),
    [
        (lambda z: np.rint(z * 1000).astype(np.uint16), [0, 65535], lambda z: views.image(z, 0.001)),
        (np.float32, [np.nan, np.inf, -np.inf, -1], views.image),
        (np.copy, [np.nan, np.inf, -np.inf, -1], views.image),
        (views.points, [0], rs.from_points),
    ],
    ids=["uint16", "float32", "float64", "points"],
)
def test_blocks_of_invalid_values_stay_unlabelled(wall, convert, invalid, wrap):
    values, blocked = convert(wall), np.zeros(VGA, bool)
    for k, value in enumerate(invalid):
        block = np.s_[53 + 90 * k : 113 + 90 * k, 71 + 130 * k : 131 + 130 * k]
        values[block], blocked[block] = value, True
    scene = rs.segment(wrap(values))
    assert_is_the_wall(scene)
    assert not scene.labels[blocked].any()
    assert scene.labels[~blocked].mean() > 0.999
    assert np.isfinite(scene.surfaces[0].covariance).all()


@pytest.mark.parametrize("detail", ["fine", "coarse"])
def test_the_count_of_threads_changes_no_bit(ball, detail):
    for image in (views.image(ball), simulate.tof(1, views.SMALL).image):
        one, *more = (content(rs.segment(image, threads=count, detail=detail)) for count in (1, 2, 8))
        assert more == [one, one]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_thousand_calls_give_one_result_in_flat_memory():
    image, resident = views.image(views.depth(BALL, (120, 160))), []
    first = content(rs.segment(image))
    for calls in (100, 900):
        assert all(content(rs.segment(image)) == first for _ in range(calls))
        resident.append(resident_bytes())
    assert resident[1] - resident[0] < 2e6  # a leak of the labels would be 70 MB


def test_a_call_does_not_depend_on_those_before_it(ball):
    first = content(segmented(ball))
    for sensor in simulate.SENSORS.values():
        rs.segment(sensor(1, (60, 90)).image)
        assert content(segmented(ball)) == first


@pytest.mark.parametrize(("rows", "columns"), [(479, 637), (37, 53), (13, 640), (480, 13), (17, 17)])
def test_a_plane_reaches_the_last_row_and_column_at_any_size(wall, rows, columns):
    scene = rs.segment(views.image(wall)[:rows, :columns])
    assert kinds(scene) == ["plane"]
    assert min(scene.labels[-1].mean(), scene.labels[:, -1].mean()) > 0.9


@pytest.mark.parametrize(
    "lay_out",
    [
        np.asfortranarray,
        lambda z: z.astype(">f8"),
        lambda z: np.broadcast_to(z, z.shape),
        lambda z: np.flip(np.flip(z).copy()),
    ],
    ids=["Fortran", "big-endian", "read-only", "negative strides"],
)
def test_the_layout_of_the_array_changes_nothing(ball, lay_out):
    values = lay_out(ball.copy())
    assert content(segmented(values)) == content(segmented(ball))
    assert (values == ball).all()


@pytest.mark.parametrize("detail", ["fine", "coarse"])
@pytest.mark.parametrize("z", [np.zeros(VGA), np.ones((1, 1)), np.ones((1, 500)), np.ones((500, 1)), np.ones((5, 5))])
def test_too_little_gives_no_surfaces(z, detail):
    scene = segmented(z, detail=detail)
    assert (scene.surfaces, scene.labels.shape, scene.labels.any()) == ([], z.shape, False)


@pytest.mark.parametrize(
    "make",
    [
        lambda z: rs.from_depth(z, rs.Camera(525, -525, 319.5, 239.5)),
        lambda z: rs.from_points(views.points(z)[::-1]),
        lambda z: rs.from_points(views.points(z).swapaxes(0, 1)),
    ],
    ids=["negative fy", "rows reversed", "transposed"],
)
def test_the_normal_faces_the_sensor_whichever_way_the_grid_runs(wall, make):
    assert_is_the_wall(rs.segment(make(wall)))


@pytest.mark.parametrize("precision", [np.float32, np.float64])
class TestWithoutNoise:
    def test_a_wall_is_one_whole_plane(self, precision):
        scene = segmented(views.exact_depth(WALL).astype(precision))
        assert_is_the_wall(scene, degrees=1e-4)
        assert scene.labels.all()

    def test_a_constant_depth_is_one_plane_with_a_usable_covariance(self, precision):
        (plane,) = segmented(np.full((60, 80), 2, precision)).surfaces
        assert (plane.kind, plane.pixels, plane.offset) == ("plane", 4800, pytest.approx(2))
        assert np.linalg.eigvalsh(plane.covariance).min() > 0

    def test_a_ball_is_exact(self, precision):
        scene = segmented(views.exact_depth(BALL).astype(precision))
        assert_is_the_ball(scene, tolerance=1e-5)
        assert (scene.labels > 0).mean() > 0.995

    def test_each_kind_is_told_apart(self, precision):
        scan = simulate.scanner(0, views.SMALL, simulate.showcase(), noise=0)
        scene = rs.segment(rs.from_points(scan.exact.astype(precision)))
        found = [views.under(scene, scan.regions == region).kind for region in scan.face_of]
        assert found == [scan.truths[face].kind for face in scan.face_of.values()]

    @pytest.mark.parametrize(
        ("height", "expected"),
        [
            (lambda x, y: 0 * x, ["plane"]),
            (lambda x, y: 1000 + 0.31 * x - 0.17 * y, ["plane"]),
            (lambda x, y: 5 * (x > 10), ["plane"] * 2),
            (lambda x, y: -0.2 * abs(x - 10), ["plane"] * 2),
            (lambda x, y: -np.maximum(abs(x), abs(y)), ["plane"] * 4),
            (lambda x, y: np.sqrt(100**2 - x**2 - y**2), ["sphere"]),
            (lambda x, y: np.sqrt(100**2 - x**2), ["cylinder"]),
            (lambda x, y: -0.7 * np.hypot(x, y), ["cone"]),
            (lambda x, y: (x**2 - y**2) / 200, ["quadric"]),
        ],
        ids=["zero", "ramp", "step", "roof", "pyramid", "dome", "vault", "peak", "saddle"],
    )
    def test_a_height_map_has_its_faces(self, precision, height, expected):
        y, x = np.mgrid[-48:48, -60:60]
        scene = views.heights(height(x, y).astype(precision))
        assert kinds(scene) == expected
        assert (scene.labels > 0).mean() > 0.98


@pytest.mark.parametrize("noise", [0, 0.0005])
@pytest.mark.parametrize("step", [0.001, 0.005, 0.01])
def test_rounded_depth_is_not_taken_for_terraces(step, noise):
    counts = np.rint(views.depth(BALL, noise=noise) / step).astype(np.uint16)
    assert_is_the_ball(rs.segment(views.image(counts, step)), tolerance=step / 2)


@pytest.mark.parametrize("slope", [0.02, 0.05, 0.3])
def test_a_ramp_in_whole_numbers_is_one_plane(slope):
    y, x = np.indices((200, 300))
    scene = views.heights(np.rint(slope * (x + 0.4 * y)))
    assert kinds(scene) == ["plane"]
    assert views.degrees_between(scene.surfaces[0].normal, [-slope, -0.4 * slope, 1]) < 0.05


@pytest.mark.parametrize("noise", [0, 0.0005])
def test_points_rounded_in_all_three_coordinates_keep_their_surfaces(noise):
    assert_is_the_ball(rs.segment(rs.from_points(views.points(views.depth(BALL, noise=noise)).round(3))))


def test_a_rendered_room_in_whole_millimetres_has_five_planes():
    assert kinds(segmented(views.exact_depth([simulate.box([1, 0.8, 3])], VGA).round(3))) == ["plane"] * 5


@pytest.mark.parametrize("factor", [2, 3, 4])
def test_depth_enlarged_by_repeating_pixels_keeps_its_surfaces(factor):
    z = views.depth(BALL, (480 // factor, 640 // factor))
    assert_is_the_ball(segmented(np.kron(z, np.ones((factor, factor)))))


def test_a_crop_of_enlarged_depth_is_counted_pixel_by_pixel():
    z = np.kron(views.depth(BALL, (160, 213)), np.ones((3, 3)))
    image, mask = views.image(z)[2:, 1:-1], gaussian(z.shape, seed=1)[2:, 1:-1] > -0.004
    scene = rs.segment(image, mask=mask)
    assert_is_the_ball(scene)
    assert (scene.reasons[~mask] == rs.Reason.MASKED).all()
    for surface in scene.surfaces:
        residuals = scene.residuals[scene.labels == surface.label]
        assert (surface.pixels, surface.rms) == (residuals.size, pytest.approx(np.sqrt(np.mean(residuals**2))))


def test_float32_points_that_site_coordinates_have_ruined_are_refused(ball):
    shift = [500_000, 5_400_000, 300]
    with pytest.raises(ValueError, match="float64"):
        rs.segment(rs.from_points((views.points(ball) + shift).astype(np.float32), origin=shift))


@pytest.mark.parametrize(
    "missing",
    [np.s_[::2], np.s_[:, ::2], np.s_[::16], views.gaussian(VGA, seed=1) > 0],
    ids=["rows", "columns", "lines", "half"],
)
def test_scattered_gaps_split_nothing(ball, missing):
    z = ball.copy()
    z[missing] = 0
    assert_is_the_ball(segmented(z))


@pytest.mark.parametrize("share", [0.01, 0.05, 0.2])
def test_gross_errors_hide_no_surface(share):
    rng, z = np.random.default_rng(1), views.depth(BALL)
    spiked = rng.random(z.shape) < share
    scene = segmented(np.where(spiked, rng.uniform(0.5, 4, z.shape), z))
    assert_is_the_ball(scene)
    assert (scene.labels[~spiked] > 0).mean() > 0.98
