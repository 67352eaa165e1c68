import numpy as np
import pytest
import rangeseg as rs
import views
from rangeseg import simulate
from views import PIPE_BEHIND_POST, WALL, kinds, segmented

UNITS = [1e-6, 1, 1e3]


def of_kind(scene, kind):
    return [surface for surface in scene.surfaces if surface.kind == kind]


@pytest.mark.parametrize("unit", UNITS)
def test_a_pipe_behind_a_post_joins_into_one_better_cylinder(unit):
    scene = segmented(unit * views.depth(PIPE_BEHIND_POST))
    left, right = of_kind(scene, "cylinder")
    assert (left.label, right.label) in scene.same_surface
    assert sorted(map(len, scene.same_surface)) == [2, 4]  # the wall shows in four pieces
    pipe = scene.join(left, right)
    assert (pipe.kind, pipe.pixels) == ("cylinder", left.pixels + right.pixels)
    assert pipe.radius / unit == pytest.approx(0.15, abs=4 * pipe.std["radius"] / unit)
    assert pipe.std["radius"] < min(left.std["radius"], right.std["radius"])
    assert pipe.length > left.length + right.length


@pytest.mark.parametrize("unit", UNITS)
def test_coplanar_patches_join_into_one_plane(unit):
    scene = segmented(unit * views.squares())
    assert scene.same_surface == [(2, 3)]
    plane = scene.join(2, 3)
    assert (plane.kind, plane.offset / unit) == ("plane", pytest.approx(1.5, abs=2e-4))
    assert views.degrees_between(plane.normal, [0, 0, -1]) < 0.05
    assert plane == scene.join(3, 2, 3)


@pytest.mark.parametrize("unit", UNITS)
def test_patches_a_deviation_apart_are_not_one_surface(unit):
    z = views.squares()
    z[:, 160:] -= views.NOISE * (z[:, 160:] < 1.7)
    scene = segmented(unit * z)
    assert (kinds(scene), scene.same_surface) == (["plane"] * 3, [])


def test_equal_balls_and_parallel_pipes_are_not_one_surface():
    balls = [simulate.ball(0.12).moved([x, 0, 1.4]) for x in (-0.15, 0.15)]
    pipes = [simulate.pipe(0.1).moved([x, 0, 1.4], views.UPRIGHT) for x in (-0.5, 0.5)]
    scene = segmented(views.depth([*WALL, *balls, *pipes]))
    assert len(of_kind(scene, "sphere")) == len(of_kind(scene, "cylinder")) == 2
    assert [{scene.surfaces[label - 1].kind for label in group} for group in scene.same_surface] == [{"plane"}]


@pytest.mark.parametrize("detail", ["fine", "coarse"])
def test_joining_one_face_gives_that_face(detail):
    scene = segmented(views.depth(views.BALL), detail=detail)
    face, joined = scene.surfaces[1], scene.join(2)
    assert (joined.kind, joined.pixels) == ("sphere", face.pixels)
    assert joined.radius == pytest.approx(face.radius, abs=3 * face.std["radius"])


def test_a_joined_plane_is_not_surer_than_correlated_noise_allows():
    world, scores = [simulate.wall([0.2, 0, 1], 1), simulate.box([0.03, 2, 0.01]).moved([0, 0, 0.7])], []
    for seed in range(20):
        scan = simulate.stereo(seed, (120, 160), world)
        scene = rs.segment(scan.image)
        plane, probe = scene.join(1, 2), scan.exact[60, 40]
        scores.append(plane.distance(probe) / plane.distance_std(probe))
    assert np.sqrt(np.mean(np.square(scores))) < 1.6  # four standard errors above 1


def test_a_join_takes_a_kind():
    scene = segmented(views.depth(PIPE_BEHIND_POST))
    pieces = of_kind(scene, "cylinder")
    assert scene.join(*pieces, kind="plane").rms > 10 * scene.join(*pieces, kind="cylinder").rms
    assert scene.join(*pieces, kind="quadric").kind == "quadric"
    with pytest.raises(ValueError, match="cylinder"):
        scene.join(*pieces, kind="pipe")


def assert_groups_fit(scene):
    for group in scene.same_surface:
        assert scene.join(*group).rms < 2 * max(scene.surfaces[label - 1].rms for label in group)


def test_small_tiles_that_are_vague_about_their_tilt_are_grouped_only_if_one_plane_fits():
    tiles = np.kron(np.random.default_rng(0).uniform(0, 10, (20, 20)), np.ones((16, 16)))
    scene = views.heights(tiles + views.gaussian(tiles.shape, 0.02))
    assert scene.same_surface
    assert_groups_fit(scene)


@pytest.mark.parametrize("number", [19, 220, 396, 436])
def test_each_group_of_a_real_frame_fits_one_surface(data, number):
    assert_groups_fit(
        rs.segment(rs.read(data / f"kitchen/{number:04d}.png", rs.Camera(585, 585, 320, 240), scale=1e-3))
    )
