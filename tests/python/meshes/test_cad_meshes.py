import pickle
from collections import Counter

import numpy as np
import pytest
import rangeseg as rs
from numpy.testing import assert_allclose, assert_array_equal
from parts import HUB_AREAS, HUB_KINDS, arc, circle, hub, owners, placed, prism, soup, turned

PLATE = [(0, 0), (60, 0), (60, 40), (0, 40)]


def segment(corners, **settings):
    return rs.segment(rs.from_mesh(*soup(corners)), **settings)


def kinds(scene):
    return Counter(surface.kind for surface in scene.surfaces)


def is_partition(scene, faces):
    """Whether labels and true faces match one to one."""
    return (
        scene.labels.all() and len(set(zip(scene.labels, faces, strict=True))) == len(scene.surfaces) == faces.max() + 1
    )


def digits(values, count):
    return np.array([float(f"{value:.{count}g}") for value in values.ravel()]).reshape(values.shape)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("sides", "steps"), [(12, 3), (48, 6), (150, 20)])
def test_every_face_of_a_turned_part_has_its_kind_and_exact_size(seed, sides, steps):
    corners, faces = turned(hub(steps), sides)
    corners, pose = placed(corners, seed)
    order = np.random.default_rng(seed).permutation(len(faces))
    scene = segment(corners[order].astype(np.float32))
    base, chamfer, rim, _, fillet, neck, top, bore = found = owners(scene, faces[order])
    assert is_partition(scene, faces[order]) and [face.kind for face in found] == HUB_KINDS
    sizes = [(rim, "radius", 20), (neck, "radius", 10), (bore, "radius", 4), (chamfer, "half_angle", np.pi / 4)]
    for face, name, truth in (*sizes, (fillet, "major_radius", 13), (fillet, "minor_radius", 3)):
        assert abs(getattr(face, name) - truth) < 3 * face.std[name] < 3e-4
    assert [face.convex for face in (rim, fillet, bore)] == [True, False, False]
    assert_allclose([base.normal, top.normal], [-pose[:3, 2], pose[:3, 2]], atol=1e-6)


@pytest.mark.parametrize("is_turned", [False, True])
@pytest.mark.parametrize(
    "store",
    [
        lambda corners: corners,
        lambda corners: digits(corners, 6),
        lambda corners: corners.round(3),
        lambda corners: (corners / 1000).round(6),
        lambda corners: corners.round(4) * 25.4 + 0.123456789,
        lambda corners: (corners + 900).astype(np.float32) - np.float64(900),
        lambda corners: corners + np.array([5e5, 54e5, 300]),
        lambda corners: corners * 1e-9,
    ],
)
def test_the_faces_do_not_depend_on_unit_place_or_digits(store, is_turned):
    corners, faces = turned(hub())
    scene = segment(store(placed(corners, 1)[0] if is_turned else corners))
    found = owners(scene, faces)
    assert is_partition(scene, faces) and [face.kind for face in found] == HUB_KINDS
    assert found[2].radius / found[7].radius == pytest.approx(5, rel=2e-4)


def test_a_part_is_measured_from_its_triangles():
    corners, faces = turned(hub(24), 360)
    scene = segment(corners)
    base, _, rim, _, _, _, top, bore = found = owners(scene, faces)
    assert_allclose([face.area for face in found], HUB_AREAS, rtol=1e-3)
    assert_allclose([face.area for face in scene.surfaces], sorted(HUB_AREAS, reverse=True), rtol=1e-3)
    assert_allclose(bore.ends, [[0, 0, 0], [0, 0, 20]], atol=1e-9)
    assert_allclose([rim.arc, *rim.center, *rim.extent], [2 * np.pi, 0, 0, 4, 40, 40, 4], atol=2e-3)
    assert_allclose(np.hypot(*top.outline.T[:2]), 10)
    assert_allclose(
        [[*hole.center, hole.radius] for hole in base.holes + top.holes], [[0, 0, 0, 4], [0, 0, 20, 4]], atol=1e-6
    )
    assert found[3].holes == []  # What stands in its middle is a boss.
    assert scene.touching == sorted(tuple(sorted((found[k - 1].label, found[k].label))) for k in range(8))
    assert max(abs(scene.residuals).max(), top.flatness) < 1e-9


def test_a_drilled_plate_lists_its_round_holes_and_its_four_corners():
    holes = [circle((15, 20), 6), circle((45, 10), 2.5, 12), circle((45, 28), 5, 6)]
    corners, faces = prism(PLATE, holes)
    scene = segment(corners.astype(np.float32))
    top = owners(scene, faces)[0]
    assert kinds(scene) == {"plane": 12, "cylinder": 2}
    assert_allclose([[*hole.center, hole.radius] for hole in top.holes], [[15, 20, 5, 6], [45, 10, 5, 2.5]], atol=1e-5)
    assert sorted(top.outline.round(5).tolist()) == sorted([x, y, 5] for x, y in PLATE)


@pytest.mark.parametrize(
    ("sides", "expected"), [(4, {"plane": 6}), (8, {"plane": 10}), (9, {"plane": 2, "cylinder": 1})]
)
def test_a_prism_of_nine_sides_or_more_is_a_cylinder(sides, expected):
    assert kinds(segment(placed(prism(circle((0, 0), 10, sides))[0], 0)[0])) == expected


def test_a_flat_on_a_shaft_is_a_plane_though_its_corners_lie_on_the_cylinder():
    scene = segment(placed(prism(arc((0, 0), 10, (15, 345), 66))[0], 0)[0].astype(np.float32))
    assert kinds(scene) == {"plane": 3, "cylinder": 1}
    assert np.degrees(scene.surfaces[2].arc) == pytest.approx(330)


@pytest.mark.parametrize("ridge", [[(30, 45)], [(50, 43), (10, 43)]])
def test_a_shallow_roof_is_planes_though_its_ridges_lie_on_a_cylinder(ridge):
    assert kinds(segment(prism([*PLATE[:3], *ridge, PLATE[3]])[0])) == {"plane": 6 + len(ridge)}


def test_shallow_chamfers_and_a_flat_tip_are_no_torus():
    profile = np.array([(0, 0), (9, 0), (10, 3), (10, 12), (9, 15), (4, 16), (0, 16)])
    scene = segment(turned([profile[k : k + 2] for k in range(6)])[0])
    assert kinds(scene) == {"plane": 2, "cone": 3, "cylinder": 1}


def test_a_ball_a_tip_an_elbow_and_an_ellipsoid():
    ball, tip = arc((0, 0), 5, (-90, 90), 12), [(5, 0), (0, 9)]
    assert [s.radius for s in segment(turned([ball])[0]).surfaces] == pytest.approx([5])
    assert_allclose([s.apex for s in segment(turned([tip])[0]).surfaces], [[0, 0, 9]], atol=1e-6)
    (elbow,) = segment(turned([arc((30, 0), 5, (0, 360), 24)], 4, 90)[0]).surfaces
    assert_allclose([elbow.major_radius, elbow.minor_radius, elbow.arc], [30, 5, np.pi / 2])
    (egg,) = segment(placed(turned([ball])[0] * (1, 1.3, 1.8), 0)[0].astype(np.float32)).surfaces
    assert_allclose(egg.semi_axes, [5, 6.5, 9], rtol=1e-5)


@pytest.mark.parametrize("rings", [40, 110, 120, 130, 140, 150, 280])
def test_the_steps_of_a_free_form_are_no_faces(rings):
    z = np.linspace(0, 12, rings)
    wavy = np.c_[20 + np.sin(z / 2) + 0.01 * z**2, z]
    corners, faces = turned([[(0, 0), wavy[0]], wavy, [wavy[-1], (0, 12)]])
    for stretch in (1, 1.3):
        scene = segment((corners * (stretch, 1, 1)).astype(np.float32))
        assert kinds(scene) == {"plane": 2}
        assert set(scene.reasons[faces == 1]) == {rs.Reason.FREE_FORM}


def test_a_subdivided_mesh_keeps_its_sizes_though_its_new_vertices_lie_on_chords():
    corners, faces = turned(hub(), 24)
    a, b, c = corners.swapaxes(0, 1)
    ab, bc, ca = (a + b) / 2, (b + c) / 2, (c + a) / 2
    quarters = np.stack([a, ab, ca, ab, b, bc, ca, bc, c, ab, bc, ca], axis=1).reshape(-1, 3, 3)
    scene = segment(placed(quarters, 4)[0].astype(np.float32))
    found = owners(scene, faces.repeat(4))
    assert is_partition(scene, faces.repeat(4)) and [face.kind for face in found] == HUB_KINDS
    assert_allclose([found[2].radius, found[4].minor_radius, found[0].holes[0].radius], [20, 3, 4], rtol=1e-5)


def test_flipped_repeated_and_empty_triangles_change_nothing():
    corners, faces = turned(hub())
    is_flipped = np.random.default_rng(0).random(len(faces)) < 0.2
    corners[is_flipped] = corners[is_flipped, ::-1]
    scene = segment(np.r_[corners, corners[:50, [0, 0, 1]], corners[~is_flipped][:5]])
    assert len(scene.surfaces) == 8 and scene.labels[len(faces) - 1] > 0
    assert [face.convex for face in owners(scene, np.r_[faces, [-1] * 55]) if face.kind == "cylinder"] == [
        True,
        True,
        False,
    ]
    assert segment(np.zeros((0, 3, 3))).surfaces == segment(np.ones((4, 3, 3))).surfaces == []


def test_the_result_is_the_same_at_any_thread_count_and_after_pickling():
    corners = placed(turned(hub())[0], 2)[0].astype(np.float32)
    scene = segment(corners, threads=1)
    for other in (segment(corners, threads=3), pickle.loads(pickle.dumps(scene))):
        assert other.surfaces == scene.surfaces and str(other) == str(scene)
        assert_array_equal(other.labels, scene.labels)
    assert str(scene).split()[:3] == ["label", "kind", "triangles"]


def test_settings_leave_faces_out_with_their_reasons():
    corners, faces = turned(hub())
    scene = segment(corners, mask=faces != 0, kinds=["plane", "torus"], min_pixels=100)
    assert kinds(scene) == {"torus": 1}
    reasons = [rs.Reason(scene.reasons[faces == face][0]).name for face in (0, 2, 3, 4)]
    assert reasons == ["MASKED", "FREE_FORM", "SMALL", "LABELLED"]
    with pytest.raises(ValueError, match="not a mesh"):
        segment(corners, published=True)


def test_the_two_halves_of_a_grooved_shaft_are_one_surface():
    profile = np.array([(0, 0), (8, 0), (8, 5), (6, 5), (6, 7), (8, 7), (8, 20), (0, 20)])
    corners, faces = turned([profile[k : k + 2] for k in range(7)])
    scene = segment(placed(corners, 3)[0].astype(np.float32))
    found = owners(scene, faces)
    assert scene.same_surface == [(found[5].label, found[1].label)]
    shaft = scene.join(*scene.same_surface[0])
    assert (shaft.kind, shaft.pixels) == ("cylinder", 192)
    assert_allclose([shaft.radius, shaft.length], [8, 20], rtol=1e-6)


@pytest.mark.parametrize("seed", range(6))
def test_a_cylinder_and_its_fillet_are_kept_where_a_free_form_runs_into_them(seed):
    rng = np.random.default_rng(seed)
    z, turn = np.linspace(0, 12, rng.integers(80, 140)), np.linspace(-np.pi / 2, 0, 7)
    radius, fillet = rng.uniform(8, 25), rng.uniform(0.5, 2)
    flare = np.c_[radius + rng.uniform(0.3, 2) * (1 - np.cos(z / rng.uniform(1.5, 4))) * (1 + z / 20), z]
    foot = np.c_[radius - fillet * (1 - np.cos(turn)), fillet * np.sin(turn) - 3]
    profiles = [[(0, foot[0, 1]), foot[0]], foot, [foot[-1], flare[0]], flare, [flare[-1], (0, 12)]]
    scene = segment(turned(profiles, 32)[0].astype(np.float32))
    assert kinds(scene) == {"plane": 2, "torus": 1, "cylinder": 1}


@pytest.mark.parametrize("slope", [0, 0.2])
@pytest.mark.parametrize(("rings", "length", "rise"), [(30, 4, 1.5), (40, 3, 1), (100, 8, 0.3), (110, 4, 0.5)])
def test_a_face_whose_only_smooth_border_is_with_a_free_form_is_kept(rings, length, rise, slope):
    z = np.linspace(0, 12, rings)
    flare = np.c_[20 + slope * z + rise * (1 - np.cos(z / 3)) * (1 + z / 20), z]
    rim = (20 - slope * length, -length)
    corners, faces = turned([[(0, -length), rim], [rim, flare[0]], flare, [flare[-1], (0, 12)]], 40)
    scene = segment(corners.astype(np.float32))
    assert kinds(scene) == {"plane": 2, "cone" if slope else "cylinder": 1} and scene.labels[faces == 1].all()


def test_the_round_nose_of_a_cam_is_kept_between_its_free_form_flanks():
    angles = np.radians(np.arange(-180, 180, 3))
    radii = 20 + 0.8 * np.clip(abs(angles) - np.pi / 4, 0, None) ** 2
    corners, faces = prism(radii[:, None] * np.c_[np.cos(angles), np.sin(angles)])
    scene = segment(corners.astype(np.float32))
    x, y, _ = corners.mean(axis=1).T
    (label,) = set(scene.labels[(faces == 2) & (abs(y) < x)])
    assert label > 0 and scene.surfaces[label - 1].radius == pytest.approx(20, rel=1e-4)
