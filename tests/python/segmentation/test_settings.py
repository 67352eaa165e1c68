import numpy as np
import pytest
import rangeseg as rs
import views
from rangeseg import simulate
from views import BALL, SMALL, VGA, WALL, content, gaussian, heights, kinds, segmented


@pytest.fixture(scope="module")
def ball():
    return views.depth(BALL)


@pytest.mark.parametrize("allowed", [("plane",), ("sphere",), ("plane", "cylinder"), ("cone",), ("quadric",)])
def test_only_the_allowed_kinds_are_reported(allowed):
    scan = simulate.scanner(1, SMALL, simulate.showcase())
    scene = rs.segment(scan.image, kinds=allowed)
    assert set(kinds(scene)) == set(allowed)
    for region, face in scan.face_of.items():
        if scan.truths[face].kind in allowed:
            assert views.under(scene, scan.regions == region).kind == scan.truths[face].kind


@pytest.mark.parametrize(("min_pixels", "count"), [(30, 4), (100, 3), (500, 2), (5000, 1), (50_000, 0)])
def test_min_pixels_is_the_smallest_surface(min_pixels, count):
    z = gaussian((120, 160), 0.01)
    for corner, side in ((9, 8), (31, 15), (62, 40)):
        z[corner : corner + side, corner : corner + side] += 1
    scene = heights(z, min_pixels=min_pixels)
    assert len(scene.surfaces) == count
    assert all(surface.pixels >= min_pixels for surface in scene.surfaces)


@pytest.mark.parametrize("significance", [1e-15, 1e-8, 1e-2])
def test_a_plain_scene_is_the_same_at_any_significance(ball, significance):
    views.assert_is_the_ball(segmented(ball, significance=significance))


def test_a_smaller_significance_keeps_the_simpler_kind_longer():
    y, x = np.mgrid[-1:1:64j, -1:1:64j]
    domes = [sag * (x**2 + y**2) + gaussian(x.shape, 0.01) for sag in np.geomspace(1e-4, 0.1, 40)]
    lax, strict = (sum(kinds(heights(z, significance=level)) == ["plane"] for z in domes) for level in (1e-2, 1e-12))
    assert 0 < lax < strict < len(domes)


def test_a_form_tolerance_lets_a_bowed_plate_be_a_plane():
    bowed = 0.2 * np.linspace(-1, 1, 160) ** 2 + gaussian((120, 160), 0.005)
    assert kinds(heights(bowed)) == ["cylinder"]
    tolerant = heights(bowed, form_tolerance=0.2)
    assert kinds(tolerant) == ["plane"]
    assert tolerant.labels.mean() > 0.99


def test_a_form_tolerance_keeps_larger_shapes(ball):
    views.assert_is_the_ball(segmented(ball, form_tolerance=0.003))


@pytest.mark.parametrize("noise", [0.002, np.full(SMALL, 0.002), np.full(SMALL, np.nan)], ids=["number", "map", "NaN"])
def test_the_true_noise_gives_what_the_measured_one_does(ball, noise):
    told, measured = segmented(ball, noise=noise), segmented(ball)
    views.assert_is_the_ball(told)
    assert told.noise.sigma == pytest.approx(0.002, rel=0.1)
    assert told.surfaces[1].std["radius"] == pytest.approx(measured.surfaces[1].std["radius"], rel=0.3)


def test_a_noise_for_each_pixel_weighs_the_good_ones():
    sigma = np.where(gaussian((96, 96), seed=99) > 0, 0.001, 0.03)
    planes = [heights(gaussian(sigma.shape, sigma, seed), noise=sigma).surfaces[0] for seed in range(20)]
    ideal = (sigma**-2).sum() ** -0.5  # a fifteenth of the error of a plain mean
    assert np.sqrt(np.mean([plane.distance([47.5, 47.5, 0]) ** 2 for plane in planes])) < 2 * ideal
    assert min(plane.pixels for plane in planes) > 0.98 * sigma.size


def test_stages_are_kept_on_request_and_change_nothing(ball):
    spiked, spikes = ball.copy(), np.s_[10:60:7, 10:300:13]
    spiked[spikes] += 0.1
    plain, staged = segmented(spiked), segmented(spiked, stages=True)
    assert plain.stages is None
    assert content(staged) == content(plain)
    assert staged.stages.outliers[spikes].all()
    assert staged.stages.outliers.mean() < 0.05
    assert views.agreement(staged.stages.regions, staged.labels) > 0.85
    assert list(staged.stages.uncertainty) == [1, 2]


BAD = {
    "detail": ["medium", None, 1],
    "kinds": [[], 3],
    "min_pixels": [0, -5, 2.5, True, "100"],
    "significance": [0, 0.95, np.nan, "low"],
    "form_tolerance": [-1, np.inf, np.nan],
    "noise": [0, -1, np.nan, "low", np.ones(5), np.ones((5, 5)), -np.ones(SMALL)],
    "stages": ["yes"],
    "threads": [0, -1, 1.5],
    "mask": [np.ones((5, 5)), True],
    "threshold": [0.01],
}


@pytest.mark.parametrize(("name", "value"), [(name, value) for name, values in BAD.items() for value in values])
def test_a_bad_setting_is_refused_by_name(ball, name, value):
    with pytest.raises(ValueError, match=name):
        segmented(ball, **{name: value})


def test_an_unknown_kind_and_a_bare_array_get_the_remedy(ball):
    with pytest.raises(ValueError, match="cylinder"):
        segmented(ball, kinds=["helix"])
    with pytest.raises(ValueError, match="from_depth"):
        rs.segment(ball)


@pytest.mark.parametrize("shape", [VGA, (479, 637)])
def test_coarse_gives_the_large_surfaces_with_full_size_labels(shape):
    z = views.depth(BALL, shape)
    coarse, fine = segmented(z, detail="coarse"), segmented(z)
    views.assert_is_the_ball(coarse)
    assert views.agreement(coarse.labels, fine.labels) > 0.98
    assert min(coarse.labels[-1].mean(), coarse.labels[:, -1].mean()) > 0.9
    assert coarse.surfaces[1].std["radius"] > fine.surfaces[1].std["radius"]


def test_the_rms_of_a_thinned_image_is_that_of_all_its_pixels_through_a_lens():
    lens = rs.Camera(525, 525, 319.5, 239.5, distortion=(-0.2, 0.05, 0, 0, 0))
    rays = rs.from_depth(np.ones(VGA), lens).points
    scene = rs.segment(rs.from_depth(2 / (1 - 0.3 * rays[..., 0]) + gaussian(VGA, 0.0005), lens), detail="coarse")
    (wall,) = scene.surfaces
    assert wall.rms == pytest.approx(np.sqrt(np.nanmean(scene.residuals**2)), rel=0.01)


def test_coarse_labels_no_pixel_that_is_missing_or_masked():
    z, mask = views.depth(WALL), gaussian(SMALL, seed=1) > -0.004
    z[gaussian(SMALL, seed=2) > 0.004] = np.nan
    scene = segmented(z, mask=mask, detail="coarse")
    assert kinds(scene) == ["plane"]
    assert not scene.labels[np.isnan(z) | ~mask].any()


@pytest.mark.parametrize("detail", ["fine", "coarse"])
def test_a_stream_never_changes_a_scene_that_it_returned(ball, detail):
    segmenter = rs.Segmenter(detail=detail)
    first = segmenter(views.image(ball))
    rows, labels = first.labels[10:], first.labels.copy()
    surface, before = first.surfaces[0], content(first)
    for z in (views.squares(), views.depth(WALL), ball[::-1]):
        segmenter(views.image(z))
    assert content(first) == before
    del first
    for _ in range(3):
        segmenter(views.image(views.squares()))
    assert (rows == labels[10:]).all()
    assert surface.to_dict() == before[1][0]


def test_a_stream_follows_a_change_of_noise_size_and_sensor(ball):
    segmenter = rs.Segmenter()
    frames = [ball, views.depth(BALL, noise=0.0001), np.zeros(SMALL), ball, 1000 * ball, views.depth(BALL, (121, 163))]
    for image in [*map(views.image, frames), rs.from_height_map(ball, (0.01, 0.01)), views.image(ball)]:
        streamed, alone = segmenter(image), rs.segment(image)
        assert kinds(streamed) == kinds(alone)
        assert views.agreement(streamed.labels, alone.labels) > 0.99
