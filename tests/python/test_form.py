"""Flatness and roundness. Labels are given, so that only the measuring is under test."""

import numpy as np
import pytest
import rangeseg as rs
from scipy import ndimage
from shapes import SITE, labelled_plate, move, pose, tube

Y, X = np.indices((200, 260), float)
PITCH, NOISE = 0.2, 0.02
RADIUS = np.hypot(X - 110, Y - 90)
FLAWS = {
    "pit": RADIUS < 4,
    "speck": (abs(X - 110.5) < 1) & (abs(Y - 90.5) < 1),
    "scratch": (abs(X - Y - 20) < 0.5) & (abs(Y - 90) < 40),
    "scratch from the edge": (X == 110) & (Y < 90),
    "wide dent": np.exp(-(RADIUS**2) / (2 * 12**2)),
}


def noise(seed=0, blur=0):
    values = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=X.shape), blur)
    return NOISE * values / values.std()


def flatness(z, labels=1):
    return labelled_plate(z, labels, PITCH, NOISE).flatness


def points_of(z):
    return rs.from_height_map(z, (PITCH, PITCH)).points


@pytest.mark.parametrize("labelled", [True, False])
@pytest.mark.parametrize("size", [-1.0, 0.3, 2.0])
@pytest.mark.parametrize("flaw", FLAWS)
def test_a_flaw_counts_in_full_whatever_its_label(flaw, size, labelled):
    form = -size * FLAWS[flaw]
    plane = labelled_plate(form + noise(), labelled | (abs(form) < 3 * NOISE), PITCH, NOISE)
    # The filter itself passes 94% of the wide dent.
    assert plane.flatness == pytest.approx(abs(size), rel=0.07, abs=1.5 * NOISE)
    valley, peak = plane.extremes
    assert peak[2] - valley[2] == pytest.approx(plane.flatness, rel=1e-6)
    column, row = np.round((valley if size > 0 else peak)[:2] / PITCH).astype(int)
    assert FLAWS[flaw][row, column] > 0.7


@pytest.mark.parametrize("flaw", FLAWS)
def test_a_flaw_counts_among_loose_points_that_are_no_inliers(flaw):
    points = points_of(noise() - FLAWS[flaw]).reshape(-1, 3)
    moved = np.random.default_rng(0).permutation(move(points, pose(np.random.default_rng(1), SITE)))
    assert rs.fit(moved, "plane").flatness == pytest.approx(1, rel=0.1)


@pytest.mark.parametrize("seed", range(4))
def test_noise_and_lone_spikes_are_no_form(seed):
    spikes = np.random.default_rng(seed + 10).choice([-2, 0, 2], X.shape, p=[0.002, 0.996, 0.002])
    z = noise(seed) + spikes
    assert flatness(z) < NOISE
    assert rs.fit(points_of(z), "plane").flatness < 1.5 * NOISE
    assert labelled_plate(z, 1, PITCH, NOISE).peak_to_valley == pytest.approx(np.ptp(z))


def test_noise_that_neighbours_share_or_that_grows_across_the_face_is_no_flaw():
    assert flatness(noise(blur=1)) < 3 * NOISE  # a raw peak to valley is 8.5 times the noise
    assert flatness(noise() * (1 + 4 * (X / 260) ** 4)) < 5 * NOISE  # the noise where it is greatest


@pytest.mark.parametrize("wavelength", [16, 32, 100])
def test_waves_pass_as_a_gaussian_filter_with_a_cut_off_of_16_samples_lets_them(wavelength):
    # The waves fade toward the border, where the filter is one-sided.
    fade = np.clip(np.minimum(X, 259 - X) / 60, 0, 1)
    passed = 0.5 ** ((16 / wavelength) ** 2)  # ISO 16610-21
    assert flatness(fade * np.cos(2 * np.pi * (X - 0.5) / wavelength)) == pytest.approx(2 * passed, rel=0.05)


def test_a_blurred_rim_is_no_form():
    disc = RADIUS < 70
    z = ndimage.gaussian_filter(np.where(disc, 0.0, -5), 1.5) + noise()
    assert flatness(z, z > -2) < 1.5 * NOISE


@pytest.mark.parametrize(
    "feature",
    [
        -3.0 * (RADIUS < 6),
        0.2 * (np.maximum(abs(X - 110), abs(Y - 90)) < 15),
        PITCH * np.sqrt(np.maximum(20**2 - RADIUS**2, 0)),
        -3.0 * (abs(X - 110) < 10) * (Y < 120),
        100.0 * (X == 110) * (Y < 120),
    ],
    ids=["bore", "pad", "half ball", "slot", "wire before it"],
)
def test_another_feature_is_no_form(feature):
    assert flatness(feature + noise(), feature == 0) < 1.5 * NOISE


def test_clutter_and_the_back_of_a_plate_are_no_form():
    rng = np.random.default_rng(0)
    front, back = (
        rng.normal(z, NOISE, (n, 3)) + rng.uniform(0, (40, 40, 0), (n, 3)) for z, n in [(0, 40_000), (2, 25_000)]
    )
    for other in (back, rng.uniform((0, 0, -3), (40, 40, 3), (35_000, 3))):
        assert rs.fit(np.vstack([front, other]), "plane").flatness < 2 * NOISE


def test_a_dent_counts_among_scattered_points_and_clutter():
    rng = np.random.default_rng(0)
    points = rng.uniform(0, (40, 40, 0), (40_000, 3)) + rng.normal(0, NOISE, (40_000, 3))
    points[np.hypot(points[:, 0] - 15, points[:, 1] - 25) < 1.5, 2] -= 0.5
    clutter = rng.uniform((0, 0, -10), (40, 40, 10), (10_000, 3))
    assert rs.fit(np.vstack([points, clutter]), "plane").flatness == pytest.approx(0.5, abs=2 * NOISE)


def test_a_few_probed_points_are_not_filtered():
    plane = rs.fit(np.random.default_rng(0).normal(0, (10, 10, 0.01), (25, 3)), "plane", outliers=False)
    assert plane.flatness == plane.peak_to_valley > 0.02


@pytest.mark.parametrize("where", np.arange(4) * np.pi / 2)
def test_roundness_sees_lobes_and_a_dent_anywhere_round_a_bore(where):
    rng = np.random.default_rng(0)
    angles, heights = rng.uniform(0, (2 * np.pi, 20), (60_000, 2)).T
    radii = 10 + 0.05 * np.cos(3 * angles) + rng.normal(0, NOISE, 60_000)
    assert rs.fit(tube(angles, heights, radii), "cylinder").roundness == pytest.approx(0.1, abs=NOISE)
    dent = np.hypot(10 * np.angle(np.exp(1j * (angles - where))), heights - 10) < 0.8
    expected = 1.05 - 0.05 * np.cos(3 * where)
    assert rs.fit(tube(angles, heights, radii - dent), "cylinder").roundness == pytest.approx(expected, abs=2 * NOISE)


def test_roundness_sees_a_dent_in_a_ball():
    dome = np.sqrt(40**2 - (PITCH * RADIUS) ** 2) + noise()
    for depth in (0, 0.5):
        image = rs.from_height_map(dome - depth * FLAWS["pit"], (PITCH, PITCH))
        for ball in (rs.segment(image).surfaces[0], rs.fit(image.points, "sphere")):
            assert ball.roundness == pytest.approx(depth, abs=2 * NOISE)


def test_a_dent_in_a_real_pad_is_seen_and_its_rim_is_not(data):
    file = np.load(data / "sick/pads.npz")
    z = np.where(file["counts"] > 0, file["counts"] * file["unit"], np.nan)
    rows, columns = np.indices(z.shape)
    for depth in (0, 2):
        dented = z - depth * (np.hypot(rows - 660, columns - 425) < 4)
        scene = rs.segment(rs.from_height_map(dented, tuple(file["pitch"])))
        assert scene.surfaces[scene.labels[680, 425] - 1].flatness == pytest.approx(depth, abs=0.2)
