import matplotlib
import numpy as np
import pytest
import rangeseg as rs
from frames import showcase, step
from PIL import Image
from rangeseg import plot
from rangeseg.pictures.colours import label_colours
from rangeseg.pictures.views import Views

matplotlib.use("agg")


def test_each_name_stands_on_its_own_face(tmp_path):
    scene = showcase()[1]
    figure = scene.plot(tmp_path / "a.png", title=r"$\no formula$")
    assert [axes.get_title() for axes in figure.axes] == ["Depth", "Surfaces", "Residuals"]
    assert len(figure.axes[1].texts) >= 5
    for text in figure.axes[1].texts:
        surface = scene.surfaces[scene.labels[text.get_position()[::-1]] - 1]
        assert text.get_text() in (f"{surface.label} {surface.kind}", str(surface.label))
    assert Image.open(tmp_path / "a.png").width > 1000


def test_only_a_figure_with_no_path_stays_open_in_pyplot(tmp_path):
    from matplotlib import pyplot

    empty = rs.segment(rs.from_height_map(np.full((3, 4), np.nan), pitch=(1, 1)))
    empty.plot(tmp_path / "a.svg")
    figure = empty.plot()
    assert pyplot.get_fignums() == [figure.number]
    pyplot.close(figure)


def test_unequal_pitch_is_drawn_true_to_shape():
    views = Views(rs.segment(rs.from_height_map(step(5), pitch=(0.05, 0.2))))
    assert views.ratio == pytest.approx(48 * 0.2 / (64 * 0.05))
    assert views.depth.limits == pytest.approx((0, 5), abs=0.05)


def test_a_bump_is_red_and_a_dent_blue():
    z = step(0)
    z[10, 10], z[30, 30] = 0.025, -0.025
    pixels = Views(rs.segment(rs.from_height_map(z, pitch=(1, 1)))).residuals.pixels
    assert (pixels[10, 10].argmax(), pixels[30, 30].argmax()) == (0, 2)


def test_the_picture_says_why_pixels_have_no_label(tmp_path):
    z = step(0)
    z[5:9, 5:9], z[20, 20] = np.nan, 1
    scene = rs.segment(rs.from_height_map(z, pitch=(1, 1)))
    faces = Views(scene).faces
    assert dict(faces.key) == {
        "no return": f"#{bytes(faces.pixels[6, 6]).hex()}",
        "edge": f"#{bytes(faces.pixels[20, 20]).hex()}",
    }
    legend = scene.plot(tmp_path / "a.png").axes[1].get_legend()
    assert [text.get_text() for text in legend.get_texts()] == ["no return", "edge"]


def test_the_first_labels_differ_in_colour():
    colours = label_colours(12).astype(int)
    assert np.linalg.norm(colours[:, None] - colours, axis=2)[np.triu_indices(13, 1)].min() > 30


def test_a_ball_is_a_cap_whose_histogram_peaks_at_its_curvature(tmp_path):
    y, x = np.mgrid[-30:31, -30:31]
    maps = rs.curvature(rs.from_height_map(np.sqrt(50**2 - x**2 - y**2), pitch=(1, 1)))
    red, _, blue = plot.plot_curvature(maps, tmp_path / "a.png").axes[2].images[0].get_array()[30, 30, :3]
    mesh = plot.plot_histogram(maps, tmp_path / "b.png").axes[0].collections[0]
    peak = np.unravel_index(mesh.get_array().argmax(), mesh.get_array().shape)
    assert red > 2 * int(blue)
    assert mesh.get_coordinates()[peak].tolist() == pytest.approx([1 / 50, 0], abs=0.002)
