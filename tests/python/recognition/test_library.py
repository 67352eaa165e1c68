import json
import pickle

import numpy as np
import pytest
import rangeseg as rs
from rangeseg import simulate
from rangeseg.recognition import Mixture, TooSmallError

from benchmarks import trials
from benchmarks.trials import image_of, library_of

HILLS = trials.FREEFORM_IDS[:6]
Y, X = np.mgrid[-30:31, -30:31].astype(float)


@pytest.fixture(scope="module")
def quadrics():
    return library_of(trials.paper_library())


@pytest.fixture(scope="module")
def hill_maps():
    return {name: trials.altitudes(trials.SURFACES[name]) for name in HILLS}


@pytest.fixture(scope="module")
def hills(hill_maps):
    return library_of(hill_maps)


def matches(library, ids, count, **options):
    return [(library.recognize(image_of(z)), name) for z, name in trials.trials(ids, count, 0, **options)]


def test_every_quadric_is_named_in_another_pose(quadrics):
    assert [match.name for match, _ in matches(quadrics, trials.PAPER_IDS, 16)] == list(trials.PAPER_IDS)


def test_other_quadrics_are_unknown(quadrics):
    assert all(match.name is None and match.unknown > 0.5 for match, _ in matches(quadrics, trials.PAPER_UNKNOWN, 8))


def test_half_hidden_free_forms_are_named_and_strangers_are_not(hills):
    assert all(match.name == name for match, name in matches(hills, HILLS, 12, hidden=0.5))
    assert sum(match.name is None for match, _ in matches(hills, trials.FREEFORM_UNKNOWN, 12, hidden=0.5)) >= 10


@pytest.mark.parametrize(("models", "ids", "pixels"), [("quadrics", trials.PAPER_IDS, 600), ("hills", HILLS, 600)])
def test_probabilities_match_how_often_the_likeliest_is_right(request, models, ids, pixels):
    results = matches(request.getfixturevalue(models), ids, 144, pixels=pixels)
    stated = np.array([max(match.probabilities.values()) for match, _ in results])
    right = np.array([next(iter(match.probabilities)) == name for match, name in results])
    assert stated.mean() < 0.9  # the probes are hard enough to tell
    assert right.mean() == pytest.approx(stated.mean(), abs=0.12)  # three deviations of 144 tosses
    assert all(sum(match.probabilities.values()) == pytest.approx(1) for match, _ in results)


@pytest.mark.parametrize("name", HILLS[:3])
def test_a_probe_may_have_another_resolution_noise_or_sensor(hills, name):
    fine = image_of(trials.probe(name, 1, pixels=13_000, noise=0.1))
    assert hills.recognize(fine[::2, ::2]).name == name
    assert hills.recognize(image_of(trials.probe(name, 1, noise=1))).name == name

    depth = np.full((200, 200), 400.0)
    y, x = np.mgrid[-100:100, -100:100] / 500
    for _ in range(8):
        starts = np.array([x * depth, -y * depth, 0 * x]).reshape(3, -1)
        depth = 400 - np.nan_to_num(z := trials.SURFACES[name].hit(starts, np.array([0, 0, 1]))).reshape(x.shape)
    counts = np.where(np.hypot(x, y) * depth + z.reshape(x.shape) * 0 < 58, depth * 2, 0).round().astype(np.uint16)
    assert hills.recognize(rs.from_depth(counts, rs.Camera(500, 500, 100, 100), scale=0.5)).name == name


@pytest.mark.parametrize("unit", [1e-6, 1e3])
def test_the_length_unit_changes_nothing(hill_maps, unit):
    def errors(unit):
        library = rs.Library()
        for name, z in {**hill_maps, "ball": np.sqrt(50**2 - X**2 - Y**2)}.items():
            library.add(name, rs.from_height_map(z * unit, (unit, unit)))
        probes = trials.probe(HILLS[0], 0), trials.probe("small_sphere", 0)
        return [library.recognize(rs.from_height_map(z * unit, (unit, unit))).errors for z in probes]

    for scaled, plain in zip(errors(unit), errors(1), strict=True):
        assert scaled == pytest.approx(plain, rel=0.02, abs=0.05)


def test_planes_and_dents_are_told_from_balls():
    ball = np.sqrt(200**2 - X**2 - Y**2)
    library = library_of({"plane": 0 * X, "ball": ball, "dent": -ball})
    noise = np.random.default_rng(0).normal(0, 0.05, X.shape)
    for name, z in {"plane": X / 2, "ball": ball, "dent": -ball}.items():
        assert library.recognize(image_of(z)).name == name
        assert library.recognize(image_of(z + noise)).name == name


def test_spikes_and_dropouts_do_not_hide_a_quadric(quadrics):
    rng = np.random.default_rng(0)
    for z, name in trials.trials(trials.PAPER_IDS[3:7], 4, 0):
        z += np.where(rng.random(z.shape) < 0.005, rng.normal(0, 30, z.shape), 0)
        assert quadrics.recognize(image_of(np.where(rng.random(z.shape) < 0.05, np.nan, z))).name == name


@pytest.mark.parametrize(("model", "probe"), [("scanner", "stereo"), ("stereo", "scanner"), ("scanner", "tof")])
def test_balls_are_named_across_sensors_whose_noise_differs_in_kind(model, probe):
    def image(sensor, radius):
        return simulate.SENSORS[sensor](1, world=[simulate.ball(radius).moved([0, 0, 0.7])]).image

    library = rs.Library()
    for radius in (0.06, 0.07):
        library.add(str(radius), image(model, radius))
    assert [library.recognize(image(probe, radius)).name for radius in (0.06, 0.07, 0.1)] == ["0.06", "0.07", None]


def test_a_texture_that_a_model_has_is_not_taken_for_noise():
    y, x = np.mgrid[:120, :120]
    models = {"smooth": 0.0 * x, "knurled": 0.5 * np.sin(x / 2) * np.sin(y / 2)}
    library, noise = library_of(models), np.random.default_rng(0).normal(0, 0.02, x.shape)
    assert [library.recognize(image_of(z + noise)[15:, 7:]).name for z in models.values()] == list(models)


def test_a_scrap_is_not_named(hills):
    assert all(match.name is None for match, _ in matches(hills, trials.FREEFORM_UNKNOWN, 6, pixels=200))


def test_a_model_is_known_by_any_of_its_views(hill_maps):
    a, b, c = (image_of(hill_maps[name]) for name in HILLS[:3])
    library = rs.Library()
    library.add("both", a, b)
    library.add("other", c)
    assert [match.name for match, _ in matches(library, HILLS[:3], 3)] == ["both", "both", "other"]


def test_masks_pick_an_object_out_of_a_larger_image(hill_maps):
    pair = image_of(np.hstack([hill_maps[name] for name in HILLS[:2]]))
    left = np.indices(pair.shape)[1] < pair.shape[1] // 2
    library = rs.Library()
    library.add("left", pair, masks=[left])
    library.add("right", pair, masks=[~left])
    assert [library.recognize(pair, mask).name for mask in (left, ~left)] == ["left", "right"]


def test_priors_follow_bayes_rule(hill_maps):
    twins = library_of({"a": hill_maps[HILLS[0]], "b": hill_maps[HILLS[0]]})
    match = twins.recognize(image_of(trials.probe(HILLS[0], 0)), priors={"b": 3})
    assert match.name == "b"
    assert match.probabilities == pytest.approx({"a": 0.25, "b": 0.75})
    assert json.loads(json.dumps(match.to_dict()))["name"] == "b"


def test_the_tolerance_moves_the_line_between_known_and_unknown(hill_maps):
    probe, model = image_of(trials.probe(HILLS[0], 0)), {"a": hill_maps[HILLS[0]]}
    assert [library_of(model, Mixture(t)).recognize(probe).name for t in (0.01, 0.2)] == [None, "a"]


def test_a_pickled_library_gives_the_same_answer(hills):
    probe = image_of(trials.probe(HILLS[0], 0))
    assert pickle.loads(pickle.dumps(hills)).recognize(probe) == hills.recognize(probe)


@pytest.mark.parametrize("side", [0, 1, 5])
def test_a_probe_too_small_to_judge_says_so(quadrics, side):
    mask = np.zeros(X.shape, bool)
    mask[:side, :side] = True
    with pytest.raises(TooSmallError, match="too small"):
        quadrics.recognize(image_of(X), mask)


def test_misuse_is_named_and_leaves_the_library_as_it_was():
    library, image = rs.Library(), image_of(X)
    with pytest.raises(ValueError, match="empty"):
        library.recognize(image)
    library.add("a", image)
    for message, call in {
        "already has": lambda: library.add("a", image),
        "at least one": lambda: library.add("b"),
        "View 2 of 'b'": lambda: library.add("b", image, image[:3, :3]),
        "name needs": lambda: library.add(image, image),
        "RangeImage": lambda: library.add("b", X),
        "one mask": lambda: library.add("b", image, masks=X > 0),
        "no model named": lambda: library.remove("b"),
        "positive": lambda: library.recognize(image, priors={"a": -1}),
        "prior of 'a'": lambda: library.recognize(image, priors={"a": "0.5"}),
        "tolerance needs": lambda: Mixture(tolerance=None),
        "use load": lambda: rs.Library("parts.rslib"),
    }.items():
        with pytest.raises(ValueError, match=message):
            call()
    assert list(library) == ["a"]
    library.remove("a")
    assert len(library) == 0


def test_real_statues_are_named_from_new_directions(data):
    def views(folder, *names):
        return [rs.read(data / f"stanford_{folder}" / f"{name}.ply") for name in names]

    library = rs.Library()
    library.add("bunny", *views("bunny", "bun000", "bun090"))
    library.add("dragon", *views("dragon", "dragonStandRight_0", "dragonStandRight_96"))
    probes = views("bunny", "bun045") + views("dragon", "dragonStandRight_24") + views("buddha", "happyStandRight_0")
    assert [library.recognize(probe).name for probe in probes] == ["bunny", "dragon", None]
