import pickle
import tomllib

import numpy as np
import pytest
import rangeseg as rs
from rangeseg import simulate

SPACING, SIGMA = 0.8, 0.02
# A place on the wide cylinder, the cone and the narrow cylinder of Fig. 8: rows 1 to 3 of Table 1.
FACES = [(100, 45), (100, 73), (100, 95)]
X, Y = np.arange(68, 132, SPACING), np.arange(30, 110, SPACING)


def figure_8(seed, scale=1.0):
    """Turned about the line x = 100, z = 50, before a plane. The noise is on all three coordinates."""
    x, y = np.meshgrid(X, Y)
    height = np.clip((100 - y) * 5 / 9, 10, 20) ** 2 - (x - 100) ** 2
    points = np.dstack([x, y, np.where(height > 0, 50 + np.sqrt(abs(height)), 25)])
    points += np.random.default_rng(seed).normal(0, SIGMA, points.shape)
    return rs.from_points(points * scale, direction=(0, 0, -1))


def table_1():
    def turned(radius, slope):
        """(x − 100)² + (z − 50)² = radius² + slope² (y − 100)², with k = 1."""
        s = slope**2
        return np.array([1, -s, 1, 0, 0, 0, -200, 200 * s, -100]) / (12500 - radius**2 - 1e4 * s)

    return [turned(20, 0), turned(0, 5 / 9), turned(10, 0)]


def faces_of(scene):
    labels = [scene.labels[abs(Y - y).argmin(), abs(X - x).argmin()] for x, y in FACES]
    assert min(labels) > 0
    return [scene.surfaces[label - 1] for label in labels]


def heights(shape, sigma=SIGMA, seed=0):
    return np.random.default_rng(seed).normal(0, sigma, shape)


def published(z, **thresholds):
    return rs.segment(rs.from_height_map(z, pitch=(1, 1)), published=thresholds, stages=True)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("threshold", [100, None])
def test_the_published_method_recovers_table_1_within_4_percent(threshold, seed):
    scene = rs.segment(figure_8(seed), published=rs.PublishedMethod(threshold=threshold))
    assert sorted(surface.kind for surface in scene.surfaces) == ["plane"] * 2 + ["quadric"] * 3
    for surface, truth in zip(faces_of(scene), table_1(), strict=True):
        assert surface.unit_constant_form()[0][truth != 0] == pytest.approx(truth[truth != 0], rel=0.04)


@pytest.mark.parametrize("seed", range(5))
def test_the_default_finds_each_face_of_figure_8_once_as_its_kind(seed):
    scene = rs.segment(figure_8(seed))
    # The object cuts the plane behind it in two.
    assert sorted(surface.kind for surface in scene.surfaces) == ["cone", "cylinder", "cylinder", "plane", "plane"]
    wide, cone, narrow = faces_of(scene)
    assert (wide.radius, np.tan(cone.half_angle), narrow.radius) == pytest.approx((20, 5 / 9, 10), rel=0.01)


def test_the_covariances_match_the_scatter_of_repeated_scans():
    probes = np.array([[106, 40, 50 + np.sqrt(400 - 36)], [72, 50, 25]])
    z = []
    for seed in range(40):
        scene = rs.segment(figure_8(seed), published=True)
        surfaces = faces_of(scene)[0], scene.surfaces[scene.labels[25, 5] - 1]
        z.append([s.distance(p) / s.distance_std(p) for s, p in zip(surfaces, probes, strict=True)])
    # Of 40 unit normals, the mean varies by 0.16 and the std by 0.11; allow three times that.
    assert np.mean(z, axis=0) == pytest.approx(0, abs=0.48)
    assert np.std(z, axis=0) == pytest.approx(1, abs=0.33)


@pytest.mark.parametrize("scale", [2.0**-10, 2.0**10])
def test_no_default_depends_on_the_unit_and_given_lengths_are_in_it(scale):
    def labels(unit, given):
        lengths = {"depth_jump": unit, "point_distance": 0.8 * unit, "planarity": 5e-4 * unit**2}  # the paper's
        return rs.segment(figure_8(0, unit), published=lengths if given else True).labels

    for given in (False, True):
        assert np.array_equal(labels(scale, given), labels(1, given))
        assert labels(scale, given).max() >= 5


def test_a_camera_scan_gives_each_face_as_a_plane_or_a_quadric_toward_the_sensor():
    scan = simulate.scanner(1, world=simulate.showcase())
    scene = rs.segment(scan.image, published=True)
    found, _ = simulate.match(scan, scene.labels)
    assert len(found) >= len(scan.face_of) - 1
    for region, label in found.items():
        surface, pixels = scene.surfaces[label - 1], scan.regions == region
        assert surface.kind == ("plane" if scan.truths[scan.face_of[region]].kind == "plane" else "quadric")
        assert np.median(surface.distance((scan.exact + 1e-3 * scan.normals)[pixels])) == pytest.approx(1e-3, rel=0.1)


def test_window_outliers_are_those_of_equations_13_and_14():
    image = figure_8(0)
    windows = np.lib.stride_tricks.sliding_window_view(image.points, (5, 5), (0, 1)).reshape(-1, 3, 25)
    least = np.linalg.eigvalsh([np.cov(window) for window in windows])[:, 0]
    ratio = least / np.median(least)
    outliers = rs.segment(image, published={"depth_jump": 1e9}, stages=True).stages.outliers[2:-2, 2:-2].ravel()
    # The windows at the image's rim move the median a little.
    assert outliers[ratio > 28].all()
    assert not outliers[ratio < 22].any()


@pytest.mark.parametrize("method", [None, True])
def test_both_methods_mark_spikes_and_steps_as_outliers(method):
    z = heights((40, 60))
    z[:, 30:] += 10
    z[10, 10] += 3
    outliers = rs.segment(rs.from_height_map(z, pitch=(1, 1)), published=method, stages=True).stages.outliers
    assert outliers[:, 29:31].all()
    assert outliers[10, 10]
    assert not outliers[20:, :27].any()


def test_a_given_depth_jump_marks_the_pixels_on_both_sides():
    z = heights((40, 60))
    z[:, 30:] += 1.5
    outliers = published(z, depth_jump=1, window_ratio=1e9).stages.outliers
    assert np.array_equal(outliers, np.broadcast_to(np.isin(np.arange(60), [29, 30]), z.shape))


def test_ambiguous_sels_join_no_region_until_the_refinement():
    z = heights((40, 60))
    z[:, 30:] += 10
    scene = published(z)
    assert not scene.stages.regions[:, 28:32].any()
    assert np.array_equal(scene.labels == scene.labels[0, 0], z < 5)
    assert scene.labels.all()


def test_the_least_noisy_face_is_grown_first():
    z = heights((40, 90)) * np.repeat([2, 1, 3], 30) + np.repeat([0, 10, 20], 30)
    stages = published(z).stages
    assert stages.regions[20, [45, 15, 75]].tolist() == [1, 2, 3]


def test_non_fitted_points_stop_a_region_at_a_step_that_no_other_test_sees():
    z = heights((40, 60))
    z[:, 32:] += 0.5
    blind = {"window_ratio": 1e9, "threshold": 1e9, "planarity": 1e9}
    assert published(z, **blind).stages.regions.max() > 1
    assert published(z, **blind, misfit_share=1).stages.regions.max() == 1


def test_a_smaller_threshold_gives_more_regions():
    z = heights((60, 60))
    assert published(z, threshold=1e-3).stages.regions.max() > published(z).stages.regions.max() == 1


def test_the_threshold_is_read_just_past_the_bulk_of_the_histogram():
    z = heights((100, 100))
    histogram = published(z).stages.histogram
    assert 0.95 < histogram.counts[histogram.edges[1:] <= histogram.threshold].sum() / histogram.counts.sum() < 1
    assert published(z, threshold=30).stages.histogram.threshold == 30


def test_kinds_that_are_not_allowed_stay_unlabelled():
    scene = rs.segment(figure_8(0), published=True, kinds=["plane"])
    assert [surface.kind for surface in scene.surfaces] == ["plane", "plane"]


@pytest.mark.parametrize("slope", [0, 0.3])
def test_exact_data_need_no_noise(slope):
    y, x = np.mgrid[-30:30, -30:30]
    (plane,) = published(slope * x + 0.0).surfaces
    assert (plane.kind, plane.pixels) == ("plane", x.size)
    (dome,) = published(slope * x + np.sqrt(3600 - x**2 - y**2)).surfaces
    assert np.prod(dome.semi_axes) == pytest.approx(60**3, rel=1e-3)


@pytest.mark.parametrize("shape", [(1, 1), (1, 300), (300, 2), (7, 9)])
def test_images_too_small_for_a_patch_give_no_surfaces(shape):
    assert published(heights(shape)).surfaces == []
    assert published(np.full(shape, np.nan)).surfaces == []


def test_a_real_table_is_the_largest_surface(data):
    camera = data / "formats/open3d/camera_primesense.json"
    image = rs.read(data / "osd/derived/learn33_depth.png", camera=camera, scale=0.001)
    table = rs.segment(image[::2, ::2], published=True).surfaces[0]
    assert table.pixels > 0.5 * np.isfinite(image[::2, ::2].points[..., 2]).sum()
    assert table.rms < 0.005


def test_the_setting_survives_toml_dicts_and_pickling():
    options = rs.Options.from_dict(tomllib.loads("[published]\nthreshold = 30\n"))
    assert options.published == rs.PublishedMethod(threshold=30)
    assert rs.Options.from_dict(options.to_dict()) == pickle.loads(pickle.dumps(options)) == options
    assert rs.Options(published=True).published == rs.PublishedMethod()
    assert rs.Options(published=False) == rs.Options() != options


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"published": "yes"}, "published must be"),
        ({"published": {"T_d": 3}}, "no threshold named 'T_d'"),
        ({"published": {"threshold": -1}}, "threshold must be a positive"),
        ({"published": {"depth_jump": np.nan}}, "depth_jump"),
        ({"published": {"window_ratio": None}}, "window_ratio must be a number"),
        ({"published": {"misfit_share": 20}}, "share from 0 to 1"),
        ({"published": True, "noise": 0.02}, "takes no noise"),
        ({"published": True, "kinds": ["sphere"]}, "planes and quadrics"),
    ],
)
def test_bad_settings_name_their_cause(settings, cause):
    with pytest.raises(ValueError, match=cause):
        rs.segment(figure_8(0), **settings)
