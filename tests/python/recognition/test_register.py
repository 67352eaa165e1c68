import json

import numpy as np
import pytest
import rangeseg as rs
from blocks import carried, miss, moved, returns, rigid, solids
from rangeseg import simulate
from rangeseg.cli import main

FLOOR = [simulate.wall([0, 0, 1], 0)]
THINGS = (
    FLOOR
    + solids("bracket", rigid([-0.05, 0.03, 0.01], "z", 30))
    + solids("step", rigid([0.07, -0.03, 0.02], "z", 125))
    + [simulate.ball(0.03).moved([-0.03, -0.08, 0.03])]
)
A, B = rigid([0, 0, 0.35], "x", 215), rigid([0.02, 0, 0.38], "zxz", [20, 200, 100])
TRUE = B @ np.linalg.inv(A)
ROOM = [simulate.box([5, 4, 1.5])]


def scan(world, camera, seed=0, shape=(180, 240)):
    return simulate.scanner(seed, shape, moved(world, camera))


def sweep(world, station, seed=0):
    return simulate.lidar(seed, (96, 768), moved(world, station), noise=0.25).image


def error_of(result, true):
    """As GTSAM's local coordinates, for a small one."""
    rest = np.linalg.inv(result.pose) @ true
    return np.r_[(rest - rest.T)[[2, 0, 1], [1, 2, 0]] / 2, rest[:3, 3]]


def squared_distance(result, true):
    error = error_of(result, true)
    return error @ np.linalg.solve(result.covariance, error)


@pytest.fixture(scope="module")
def scans():
    return scan(THINGS, A), scan(THINGS, B, seed=1)


@pytest.fixture(scope="module")
def scenes(scans):
    return [rs.segment(each.image) for each in scans]


@pytest.fixture(scope="module")
def result(scenes):
    return rs.register(*scenes)


def test_the_motion_is_found_with_no_guess_in_either_direction(scenes, result):
    points = returns(scenes[0].image)
    assert miss(result.pose, TRUE, points) < 1e-4  # a fifteenth of a pixel
    assert miss(np.linalg.inv(rs.register(*scenes[::-1]).pose), TRUE, points) < 1e-4


def test_paired_labels_are_one_true_face(scans, scenes, result):
    def true_face(k, label):
        return np.bincount(scans[k].faces[scenes[k].labels == label]).argmax()

    assert len(result.pairs) >= 6  # the floor, the ball, and two faces or more of each part
    assert all(true_face(0, a) == true_face(1, b) for a, b in result.pairs)
    assert all(len(set(side)) == len(side) for side in zip(*result.pairs, strict=True))


def test_the_result_is_the_same_at_any_thread_count(scenes, result):
    assert all(rs.register(*scenes, threads=count).to_dict() == result.to_dict() for count in (1, 3))


@pytest.mark.parametrize("slow", [0, 0.5])
def test_the_covariance_matches_the_scatter_of_repeated_scans(slow):
    rng, frame = np.random.default_rng(1), rigid([3, -2, 1], "xz", [50, 20])
    exact = [scan(THINGS, camera) for camera in (A, B)]

    def noisy(shot):
        rows, columns = np.indices(shot.faces.shape)
        waves = sum(
            np.cos(rng.normal(0, 0.04) * rows + rng.normal(0, 0.04) * columns + rng.uniform(0, 7)) for _ in range(18)
        )
        return shot.exact + 2e-4 * (rng.normal(size=rows.shape) + slow * waves / 3)[..., None] * shot.rays

    squares = []
    for _ in range(40):
        source = rs.from_points(carried(frame, noisy(exact[0])), origin=frame[:3, 3])
        true = TRUE @ np.linalg.inv(frame)
        squares.append(squared_distance(rs.register(source, rs.from_points(noisy(exact[1])), guess=true), true))
    # The median and the 95% point of chi-square with six degrees of freedom. Of 40, six lie beyond once in 70 runs.
    # White noise is counted twice, so its ratio is about 0.7.
    assert 0.5 < np.sqrt(np.median(squares) / 5.35) < 1.3
    assert np.sum(np.greater(squares, 12.6)) < 6


@pytest.mark.parametrize(("unit", "shift"), [(1e-4, (0, 0, 0)), (1e3, (0, 0, 0)), (1, (4e5, 5e6, 300))])
def test_neither_the_unit_nor_the_frame_matters(scans, unit, shift):
    source, target = (rs.from_points((s.image.points + shift) * unit, origin=np.multiply(shift, unit)) for s in scans)
    true = rigid(shift) @ TRUE @ np.linalg.inv(rigid(shift))
    true[:3, 3] *= unit
    assert miss(rs.register(source, target).pose, true, returns(source)) < 1e-4 * unit


@pytest.mark.parametrize("origin", [(0, 0, 0), None])
def test_a_cloud_registers_to_an_image(scans, origin):
    points = np.random.default_rng(0).permutation(returns(scans[0].image))
    assert miss(rs.register(rs.from_cloud(points, origins=origin), scans[1].image).pose, TRUE, points) < 3e-4


def test_three_sphere_targets_seen_from_opposite_sides_are_enough():
    targets = [simulate.ball(0.25).moved(at) for at in ([0, -1.2, 0], [0.2, 0.5, 0.6], [-0.1, 1.5, -0.4])]
    west, east = rigid([2.5, 0, 0], "z", 10), rigid([-1, -2.2, 0.1], "zx", [70, 2])
    true = east @ np.linalg.inv(west)
    results = [rs.register(sweep(targets, west, seed), sweep(targets, east, 10 + seed)) for seed in range(8)]
    assert all(len(each.pairs) == 3 and abs(error_of(each, true)).max() < 5e-3 for each in results)
    # The mean of eight chi-squares of six degrees varies by 1.2.
    assert 1.5 < np.mean([squared_distance(each, true) for each in results]) < 10


def test_targets_in_a_line_do_not_fix_the_motion():
    targets = [simulate.ball(0.25).moved([0, y, 0]) for y in (-1.2, 0.5, 1.5)]
    with pytest.raises(ValueError, match="do not fix"):
        rs.register(sweep(targets, rigid([2.5, 0, 0])), sweep(targets, rigid([2.4, 0.5, 0], "z", 20), 1))


def test_a_symmetric_room_is_refused_unless_a_guess_settles_it():
    true = rigid([0.4, -0.2, 0.05], "z", 6)
    source, target = sweep(ROOM, np.eye(4)), sweep(ROOM, true, 1)
    with pytest.raises(ValueError, match="two different poses"):
        rs.register(source, target)
    assert abs(error_of(rs.register(source, target, guess=np.eye(4)), true)).max() < 1e-3


@pytest.mark.parametrize("world", [FLOOR, [*FLOOR, simulate.lathe([(0.06, 0), (0.04, 0.05), (0, 0.05)])]])
def test_surfaces_that_slide_or_spin_are_refused(world):
    with pytest.raises(ValueError, match="slide or spin"):
        rs.register(scan(world, A).image, scan(world, B, seed=1).image)


def test_different_things_are_refused(scenes):
    other = FLOOR + solids("stranger", rigid([0, 0, 0.015])) + solids("stranger", rigid([0.03, 0.09, 0.015], "z", 70))
    with pytest.raises(ValueError, match="The scans do not"):
        rs.register(scenes[0], scan(other, B).image)


def test_misuse_is_named(scenes):
    for message, call in {
        "target needs a RangeImage": lambda: rs.register(scenes[0], np.zeros((9, 3))),
        "source shows too little": lambda: rs.register(scenes[0].image[:5, :5], scenes[1]),
        "target shows too little": lambda: rs.register(scenes[0], rs.from_cloud(np.ones((500, 3)))),
        "4×4": lambda: rs.register(*scenes, guess=np.eye(3)),
        "must be a rotation": lambda: rs.register(*scenes, guess=np.diag([2, 2, 2, 1])),
        "threads": lambda: rs.register(*scenes, threads=0),
    }.items():
        with pytest.raises(ValueError, match=message):
            call()


def test_real_frames_half_a_second_apart_follow_the_recorded_path(data):
    camera, poses = rs.Camera(585, 585, 320, 240), np.load(data / "kitchen/poses.npz")
    source, target = (rs.read(data / f"kitchen/{name}.png", camera, scale=1e-3) for name in ("0425", "0440"))
    error = error_of(rs.register(source, target), np.linalg.inv(poses["0440"]) @ poses["0425"])
    assert abs(error).max() < 0.04  # the recorded path drifts by a degree


def test_the_command_prints_the_pose_and_draws_it(scans, tmp_path, capsys):
    pytest.importorskip("matplotlib")
    files = [str(tmp_path / name) for name in ("a.npy", "b.npy")]
    for file, each in zip(files, scans, strict=True):
        np.save(file, each.image.points)
    assert main(["register", *files, "--json", "--picture", str(tmp_path / "both.png")]) == 0
    assert np.array(json.loads(capsys.readouterr().out)["pose"]) == pytest.approx(TRUE, abs=5e-4)
    assert (tmp_path / "both.png").read_bytes().startswith(b"\x89PNG")

    assert main(["register", *files]) == 0
    row = next(line for line in capsys.readouterr().out.splitlines() if "rotation vector" in line)
    vector = np.radians([float(word) for word in row.split("degrees")[1].split()[:3]])
    angle = np.linalg.norm(vector)
    cross = np.cross(np.eye(3), vector / angle)
    assert np.eye(3) + np.sin(angle) * cross + (1 - np.cos(angle)) * cross @ cross == pytest.approx(
        TRUE[:3, :3], abs=5e-4
    )
