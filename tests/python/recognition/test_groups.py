import numpy as np
import pytest
import rangeseg as rs
from rangeseg import simulate

SHAPE = (240, 320)
NAMES = ["box", "can", "cone", "ball", "egg"]


@pytest.fixture(scope="module")
def library():
    """The showcase's objects, each alone and turned by ten degrees, from a sensor of another resolution."""
    library, turn = rs.Library(), simulate.turn("y", 10)
    for name, solid in zip(NAMES, simulate.showcase()[1:], strict=True):
        world = [solid.moved([0, 0, -0.8]).moved([0, 0, 0.9], turn)]
        library.add(name, simulate.scanner(1, (300, 400), world).image)
    return library


@pytest.fixture(scope="module")
def scene():
    return rs.segment(simulate.scanner(0, SHAPE, simulate.showcase()).image)


def test_each_object_on_a_table_is_one_named_group(library, scene):
    matches = library.recognize_scene(scene, groups=True)
    assert matches[1,].name is None  # the table
    for name, solid in zip(NAMES, simulate.showcase()[1:], strict=True):
        alone = simulate.scanner(0, SHAPE, [solid]).faces > 0
        (labels,) = (labels for labels, match in matches.items() if match.name == name)
        found = np.isin(scene.labels, labels)
        assert (found & alone).sum() > 0.85 * (found | alone).sum()


def test_single_surfaces_are_named_straight_from_an_image(library, scene):
    matches = library.recognize_scene(scene.image)
    named = {scene.surfaces[label - 1].kind: match.name for (label,), match in matches.items()}
    assert (named["sphere"], named["quadric"], named["cone"]) == ("ball", "egg", "cone")


def test_an_empty_scene_has_no_matches(library):
    assert library.recognize_scene(rs.from_height_map(np.full((9, 9), np.nan), (1, 1)), groups=True) == {}


def test_an_object_across_the_seam_of_a_full_turn_is_named():
    azimuth, elevation = np.meshgrid(np.radians(np.arange(0, 360, 0.25)), np.radians(np.arange(-20, 20, 0.25)))
    rays = np.dstack([np.cos(elevation) * np.cos(azimuth), np.cos(elevation) * np.sin(azimuth), np.sin(elevation)])

    def view(waves, bearing):
        aside = (azimuth - bearing + np.pi) % (2 * np.pi) - np.pi
        mask = np.hypot(aside, elevation) < 0.3
        relief = 0.04 * np.sin(waves * aside + 1) * np.sin(14 * elevation) + 0.8 * aside**2
        ranges = np.where(mask, 2 + relief, 6) + np.random.default_rng(bearing).normal(0, 5e-4, mask.shape)
        return rs.from_points(rays * ranges[..., None]), mask

    library = rs.Library()
    for waves in (12, 17):
        image, mask = view(waves, bearing=2)
        library.add(f"{waves} waves", image, masks=[mask])
    assert library.recognize(*view(17, bearing=0)).name == "17 waves"
