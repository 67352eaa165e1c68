import numpy as np
import pytest
import rangeseg as rs
from rangeseg.core import HomogeneityTest, MergeQueue, QuadricFitter

CENTER = np.array([0.2, -0.1, 5.0])
SENSORS = {"none": {}, "origin": {"origin": (0, 0, 0)}, "parallel": {"direction": (0, 0, 1)}}
PROBES = 3  # the first points of a face, at which its position is checked
TRIALS = 400


def face(kind, count=300, seed=0):
    """Exact points of a surface near CENTER, on the side that faces (0, 0, 0)."""
    u, v = np.random.default_rng(seed).uniform(-1, 1, (2, count))
    ball = np.column_stack([np.sin(u) * np.cos(v * 0.7), np.sin(v * 0.7), -np.cos(u) * np.cos(v * 0.7)])
    radius = 1 + 0.3 * v * (kind == "cone")
    turned = np.column_stack([radius * np.sin(u), v, -radius * np.cos(u)])
    shapes = {"plane": np.column_stack([u, v, 0.3 * u]), "sphere": ball, "quadric": ball * [1.3, 1, 0.8]}
    return CENTER + shapes.get(kind, turned)


def noisy(points, sensor, sigma, rng):
    """The noise that a fitter for this sensor expects. With an origin, sigma holds at CENTER."""
    if sensor == "none":
        return points + rng.normal(0, sigma, points.shape)
    way = points / CENTER[2] if sensor == "origin" else np.array([0, 0, 1])
    return points + way * rng.normal(0, sigma, (len(points), 1))


def fitter_of(points, sensor="none", weights=1.0):
    fitter = QuadricFitter(**SENSORS[sensor])
    fitter.add(points, weights)
    return fitter


def terms(points):
    x, y, z = points.T
    return np.column_stack([x * x, y * y, z * z, x * y, x * z, y * z, x, y, z, np.ones(len(x))])


@pytest.mark.parametrize("sensor", SENSORS)
@pytest.mark.parametrize("kind", ["plane", "sphere", "cylinder", "cone", "quadric"])
def test_fits_are_unbiased_and_their_covariance_matches_the_scatter(kind, sensor):
    rng, exact = np.random.default_rng(1), face(kind)
    fits = [fitter_of(noisy(exact, sensor, 0.002, rng), sensor).fit(kind) for _ in range(TRIALS)]

    z = np.array([fit.distance(exact[:PROBES]) / fit.distance_std(exact[:PROBES]) for fit in fits])

    # Of 400 unit normals, the mean varies by 0.05 and the std by 0.035; allow four times that.
    assert z.mean(axis=0) == pytest.approx(0, abs=0.2)
    assert z.std(axis=0) == pytest.approx(1, abs=0.14)


@pytest.mark.parametrize("sensor", SENSORS)
def test_renormalization_removes_the_bias_of_least_squares_and_finds_the_noise(sensor):
    rng, exact, sigma = np.random.default_rng(2), face("quadric", 4000), 0.01
    truth = np.linalg.svd(terms(exact), full_matrices=False)[2][-1]
    fitters = [fitter_of(noisy(exact, sensor, sigma, rng), sensor) for _ in range(100)]
    found = [fitter.renormalize() for fitter in fitters]

    def bias_over_its_error(estimates):
        ratios = np.array([c[2] / c[0] for c in estimates])
        return abs(ratios.mean() - truth[2] / truth[0]) / (ratios.std() / np.sqrt(len(ratios)))

    assert bias_over_its_error(f.coefficients for f in found) < 4
    assert bias_over_its_error(np.linalg.eigh(f.moments)[1][:, 0] for f in fitters) > 20
    unit = CENTER[2] if sensor == "origin" else 1
    assert np.mean([f.noise_variance for f in found]) == pytest.approx((sigma / unit) ** 2, rel=0.02)


def test_weights_make_the_covariance_right_for_uneven_noise():
    rng, exact = np.random.default_rng(3), face("sphere")
    sigma = np.where(exact[:, 0] > CENTER[0], 0.01, 0.001)
    scans = (exact + sigma[:, None] * rng.normal(size=exact.shape) for _ in range(TRIALS))
    fits = [fitter_of(points, weights=7 / sigma**2).fit("sphere") for points in scans]
    assert np.std([(fit.radius - 1) / fit.std["radius"] for fit in fits]) == pytest.approx(1, abs=0.14)


def test_merged_fitters_hold_the_moments_of_all_their_points():
    points = face("cone")
    weights = np.linspace(0, 2, len(points))
    merged = QuadricFitter()
    for part in np.array_split(np.arange(len(points)), 3):
        merged.merge(fitter_of(points[part], weights=weights[part]))
    merged.add([[np.nan, 0, 0]])
    assert len(merged) == len(points) - 1
    assert merged.moments == pytest.approx(terms(points).T * weights @ terms(points))
    assert merged.fit("cone").half_angle == pytest.approx(np.arctan(0.3))


@pytest.mark.parametrize(("scale", "shift"), [(1e-6, 0), (1e6, 0), (1, 5e6)])
def test_a_fit_does_not_depend_on_the_unit_or_the_place(scale, shift):
    points = noisy(face("cylinder"), "none", 0.002, np.random.default_rng(4))
    fit, moved = fitter_of(points).fit("cylinder"), fitter_of(points * scale + shift).fit("cylinder")
    assert moved.radius / scale == pytest.approx(fit.radius, rel=1e-6)
    assert moved.convex


@pytest.mark.parametrize("significance", [0.01, 0.1])
def test_the_homogeneity_test_rejects_at_its_level(significance):
    rng, test, pairs = np.random.default_rng(5), HomogeneityTest(significance), 2000
    faces = face("sphere", seed=1), face("sphere", 600, seed=2)

    def estimate(points):
        fit = fitter_of(noisy(points, "origin", 0.002, rng), "origin").fit("sphere")
        return [*fit.center, fit.radius], fit.covariance

    rejected = sum(not test.accepts(*estimate(faces[0]), *estimate(faces[1])) for _ in range(pairs))

    assert rejected == pytest.approx(pairs * significance, abs=3.5 * np.sqrt(pairs * significance))
    assert not test.accepts(*estimate(faces[0]), *estimate(faces[1] + [0, 0, 0.002]))


@pytest.mark.parametrize("size", range(1, 10))
def test_the_optimal_distance_and_its_threshold_follow_their_definitions(size):
    stats = pytest.importorskip("scipy.stats")
    rng = np.random.default_rng(size)
    a, b = rng.normal(size=(2, size))
    va, vb = (root @ root.T for root in rng.normal(size=(2, size, size)))
    assert HomogeneityTest.distance(a, va, b, vb) == pytest.approx((a - b) @ np.linalg.solve(va + vb, a - b) / 2)
    assert HomogeneityTest(1e-3).threshold(size) == pytest.approx(stats.chi2.isf(1e-3, size) / 2, rel=1e-5)
    assert HomogeneityTest(threshold=30).threshold(size) == 30


def test_the_queue_behaves_as_a_sorted_list():
    rng, queue, entries = np.random.default_rng(6), MergeQueue(), []
    for action in rng.choice(["push", "pop", "withdraw", "clear"], 3000, p=[0.4, 0.45, 0.14, 0.01]):
        if action == "push":
            new = rng.integers(0, 12, (3, rng.integers(4)))  # few values, so that ties are common
            queue.push(*new)
            entries = sorted(entries + [tuple(entry) for entry in new.T.tolist()])
        elif action == "pop":
            assert queue.pop() == (entries.pop(0) if entries else None)
        elif action == "withdraw":
            item = rng.integers(12)
            queue.withdraw(item)
            entries = [entry for entry in entries if item not in entry[1:]]
        else:
            queue.clear()
            entries = []
    assert list(queue) == entries


def test_the_curvature_histogram_is_a_building_block():
    histogram = rs.core.CurvatureHistogram(1.0)
    histogram.add([0.5, 0.0], [0.1, 0.0], [2.0, 3.0])
    assert histogram.areas.sum() == pytest.approx(5)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: QuadricFitter(origin=(0, 0, 0), direction=(0, 0, 1)), "not both"),
        (lambda: QuadricFitter(direction=(0, 0, 0)), "direction"),
        (lambda: QuadricFitter().fit(), "no points"),
        (lambda: QuadricFitter().merge(QuadricFitter(origin=(0, 0, 0))), "same origin"),
        (lambda: fitter_of(np.ones((5, 2))), "shape"),
        (lambda: fitter_of(np.ones((5, 3)), weights=[1, 2]), "weights"),
        (lambda: fitter_of(np.ones((5, 3)), weights=-1), "negative"),
        (lambda: fitter_of(np.ones((50, 3))).fit("plane"), "do not fix a plane"),
        (lambda: fitter_of(np.ones((50, 3))).renormalize(), "fix no quadric"),
        (lambda: fitter_of(face("sphere", 4)).fit("sphere"), "more than 4"),
        (lambda: fitter_of(face("sphere")).fit("torus"), "torus"),
        (lambda: HomogeneityTest(2), "significance"),
        (lambda: HomogeneityTest(threshold=0), "positive"),
        (lambda: HomogeneityTest().threshold(10), "1 to 9"),
        (lambda: HomogeneityTest.distance([0, 1], np.eye(2), [0], np.eye(2)), "b needs 2"),
        (lambda: HomogeneityTest.distance([0, 1], [[1, 1], [0, 1]], [0, 0], np.eye(2)), "symmetric"),
        (lambda: HomogeneityTest.distance([0], [[0]], [1], [[0]]), "positive definite"),
        (lambda: MergeQueue().push(np.nan, 0), "NaN"),
        (lambda: MergeQueue().push(1, 0.5), "whole numbers"),
        (lambda: MergeQueue().withdraw(2**40), "whole numbers"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
