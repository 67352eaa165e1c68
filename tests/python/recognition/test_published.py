import numpy as np
import pytest
import rangeseg as rs
from rangeseg.recognition import Annealing, FittedQuadric, Gaussian, Median, Published, TooSmallError
from scipy import ndimage

from benchmarks import trials
from benchmarks.trials import image_of, library_of

Y, X = np.mgrid[-30:31, -30:31].astype(float)
NOISE = np.random.default_rng(0).normal(0, 0.1, X.shape)
STEPS = [Gaussian(2, rim=0), Median(), Annealing(), FittedQuadric()]


def heights(image):
    return image.points[..., 2]


def test_a_fitted_quadric_names_the_papers_full_size_probes():
    library = library_of(trials.paper_library(), Published([FittedQuadric()]))
    results = [(library.recognize(image_of(z)), name) for z, name in trials.trials(trials.PAPER_IDS, 48, 0)]
    assert np.mean([match.name == name for match, name in results]) >= 0.95
    assert all(match.unknown == 0 for match, _ in results)


@pytest.mark.parametrize("weighting", ["printed", "weighted"])
def test_the_error_is_that_of_equations_44_and_45(weighting):
    rng = np.random.default_rng(1)
    seen, model = rng.random((2, 5, 9)) * (rng.random((2, 5, 9)) < 0.5)
    total = 0
    for i in np.ndindex(seen.shape):
        donors = sum(model[j] * np.exp(-(np.subtract(i, j) ** 2).sum() / 2) for j in np.ndindex(model.shape))
        cost = -np.log(donors / (np.sqrt(2 * np.pi) * np.count_nonzero(model) * model.sum()))
        excess = seen[i] - model[i]
        total += -excess if excess <= 0 else excess + cost if weighting == "printed" else excess * cost
    assert Published(weighting=weighting)._error(seen, model) == pytest.approx(total)


def test_hiding_part_of_a_model_costs_the_hidden_area():
    library = library_of({"plane": 0 * X}, Published([]))
    assert library.recognize(image_of(0 * X[:41])).errors["plane"] == pytest.approx(20 * 59)


def test_iterated_smoothing_is_a_gaussian():
    smooth = heights(Gaussian(3)(image_of(NOISE)))
    assert np.isnan(smooth[:6]).all()
    np.testing.assert_allclose(smooth[6:-6, 6:-6], ndimage.gaussian_filter(NOISE, 3)[6:-6, 6:-6], atol=5e-4)


def test_the_median_removes_spikes_and_fills_dropouts():
    np.testing.assert_allclose(
        heights(Median()(image_of(NOISE)))[1:-1, 1:-1], ndimage.median_filter(NOISE, 3)[1:-1, 1:-1]
    )
    z = X / 2
    z[10, 10], z[20, 20:25] = 99, np.nan
    np.testing.assert_allclose(heights(Median()(image_of(z))), X / 2, atol=1e-12)


def test_annealing_removes_noise_but_keeps_a_crease():
    roof = np.abs(X)
    error = heights(Annealing()(image_of(roof + NOISE))) - roof
    assert error.std() < 0.04
    assert np.abs(error[:, 30]).mean() < 0.1  # a Gaussian that removes as much noise is off by 0.7


@pytest.mark.parametrize("step", STEPS[:3])
def test_no_filter_blurs_a_jump(step):
    x, _, z = step(image_of(20 * (X > 0) + NOISE)).points.T
    assert np.abs(z - 20 * (x > 30.5)).max() < 0.4


@pytest.mark.parametrize("step", STEPS)
def test_each_step_brings_a_perspective_ball_nearer_the_truth(step):
    rays = np.dstack([X / 200, Y / 200, 1 + 0 * X])
    a = (rays**2).sum(2)
    image = rs.from_depth((400 - np.sqrt(400**2 - a * (400**2 - 200**2))) / a + NOISE, rs.Camera(200, 200, 30, 30))
    assert np.std(np.linalg.norm(step(image).points - [0, 0, 400], axis=2)) < 0.7 * NOISE.std()


def test_the_papers_chain_names_a_cylinder_with_dropouts():
    models = {str(radius): np.sqrt(radius**2 - X**2) for radius in (40, 50, 60)}
    library = library_of(models, Published([Median(), Annealing(), FittedQuadric()]))
    assert library.recognize(image_of(np.where(NOISE > 0.13, np.nan, models["50"].T + NOISE))).name == "50"


@pytest.mark.parametrize("step", STEPS)
def test_a_sliver_is_too_small(step):
    with pytest.raises(TooSmallError):
        library_of({"plane": X}, Published([step])).recognize(image_of(X[:2]))


@pytest.mark.parametrize("options", [{"bins": 4}, {"weighting": "x"}, {"preprocessing": Median()}, {"period": 0}])
def test_a_bad_setting_is_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Published(**options)
