"""The measures of an image run in vectors. The surfaces' own distances are their scalar twins."""

import numpy as np
import pytest
import rangeseg as rs
from numpy.testing import assert_allclose
from rangeseg import _core, simulate

SHAPE = (90, 123)


@pytest.fixture(params=_core.simd_targets())
def target(request):
    _core.use_simd_target(request.param)
    yield
    _core.use_simd_target(_core.simd_targets()[0])


def surface(kind, **fields):
    size = {"plane": 3, "sphere": 4, "cylinder": 5, "cone": 6, "torus": 7, "quadric": 9}[kind]
    return rs.Surface.from_dict({"kind": kind, "covariance": np.eye(size), "label": 0, "pixels": 1, "rms": 1, **fields})


AXIS, PLACE = np.array([2, 3, 6]) / 7, [0.1, -0.1, 1.5]
SURFACES = [
    surface("plane", center=PLACE, normal=AXIS),
    surface("sphere", center=PLACE, radius=0.3, convex=False),
    surface("cylinder", center=PLACE, axis=AXIS, radius=0.3, convex=True),
    surface("cone", apex=PLACE, axis=AXIS, half_angle=0.5, convex=True),
    surface("torus", center=PLACE, axis=AXIS, major_radius=0.2, minor_radius=0.4, convex=False),
    surface("quadric", point=PLACE, normal=AXIS, form=[1, -0.5, 2, 0.3, 0, -1]),
]


def images():
    z = np.random.default_rng(0).uniform(1, 2, SHAPE)
    z[::7, ::5], z[3, 3] = np.nan, np.inf
    counts = np.nan_to_num(1000 * z, posinf=65535).astype(np.uint16)
    lens = rs.from_depth(z, rs.Camera(100, 90, 60, 45, (-0.2, 0.05, 0.001, 0)))
    points = np.nan_to_num(lens.points).astype(np.float32)
    return [
        rs.from_depth(counts, rs.Camera(100, 90, 60, 45), 0.001),
        lens,
        rs.from_points(points),
        rs.from_height_map(z, (0.01, -0.02)),
    ]


@pytest.mark.usefixtures("target")
def test_residuals_are_the_distances_of_the_points_for_every_kind_and_layout():
    labels = np.random.default_rng(1).integers(0, 7, (SHAPE[0], 12), np.int32).repeat(11, axis=1)[:, : SHAPE[1]]
    for image in images():
        expected = np.choose(labels, [np.full(SHAPE, np.nan), *(face.distance(image.points) for face in SURFACES)])
        found = _core.residuals(image.core, labels, [face.core for face in SURFACES])
        assert_allclose(found.reshape(SHAPE), expected, rtol=0, atol=1e-11)


@pytest.fixture(scope="module")
def measured():
    scene = rs.segment(simulate.scanner(shape=(240, 320), world=simulate.showcase()).image)
    return scene, [face.to_dict() for face in scene.surfaces]


@pytest.mark.usefixtures("target")
def test_every_instruction_set_measures_alike(measured):
    scene, expected = measured
    patches = _core.patches(scene.source.core, scene.labels, [face.core for face in scene.surfaces])
    for patch, fields in zip(patches, expected, strict=True):
        assert_allclose([patch.area, *patch.extent], [fields["area"], *fields["extent"]], rtol=1e-7)
        assert (patch.form or 0) == pytest.approx(fields.get("flatness", fields.get("roundness", 0)), rel=1e-3)
