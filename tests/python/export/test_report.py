import re

import numpy as np
import pytest
import rangeseg as rs
from browser import visit
from frames import showcase

NAME = "<b>a</b> & </title></script> $name"
VISITOR = """<script>onload = () => {
  const visit = (type, x, y) => {
    document.elementFromPoint(x, y).dispatchEvent(new PointerEvent(type, {clientX: x, clientY: y, bubbles: true}));
    return document.querySelector("aside").checkVisibility() ? document.querySelector("aside").innerText : "";
  };
  const visible = () => [...document.images].filter(i => i.checkVisibility() && i.naturalWidth).map(i => i.alt);
  const box = document.images[0].getBoundingClientRect();
  const places = PLACES.map(([y, x]) => [box.left + x * box.width, box.top + y * box.height]);
  const row = document.querySelectorAll("tbody tr")[2].getBoundingClientRect();
  const seen = {
    title: [document.title, document.querySelector("h1").innerText],
    faces: places.map(place => visit("pointermove", ...place)),
    row: visit("pointermove", row.left + 5, row.top + 5),
    outside: visit("pointermove", 2, 2),
    kept: (visit("click", ...places[0]), visit("pointermove", 2, 2)),
    views: [visible(), (document.querySelector("[value=Residuals]").click(), visible())],
  };
  document.body.textContent = "SEEN" + JSON.stringify(seen) + "SEEN";
}</script>"""


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "a.html"
    rs.save(showcase()[1], path, name=NAME)
    return path


@pytest.fixture(scope="module")
def seen(page):
    """What Chromium shows while the pointer visits a pixel of each face."""
    labels = showcase()[1].labels
    pixels = [np.argwhere(labels == label) for label in range(1, labels.max() + 1)]
    places = [((own[len(own) // 2] + 0.5) / labels.shape).tolist() for own in pixels]
    return visit(page, VISITOR.replace("PLACES", str(places)))


def test_the_report_needs_no_other_file(page):
    assert set(re.findall(r"(?:src=|href=|url\()\W?(\w+)", page.read_text("utf-8"))) == {"data"}


def test_pointing_at_a_face_shows_its_parameters_and_deviations(seen):
    for surface, tip in zip(showcase()[1].surfaces, seen["faces"], strict=True):
        assert tip.startswith(f"{surface.label}: ")
        for name in surface.std.keys() & {"radius", "offset"}:
            value, std = map(float, re.search(rf"{name}\s+(\S+) ± (\S+)", tip).groups())
            assert value == pytest.approx(getattr(surface, name), abs=std / 10)
            assert std == pytest.approx(surface.std[name], rel=0.06)


def test_a_row_shows_its_face_and_only_a_click_keeps_one(seen):
    assert (seen["row"], seen["outside"], seen["kept"]) == (seen["faces"][2], "", seen["faces"][0])


def test_the_chosen_view_alone_shows(seen):
    assert seen["views"] == [["Surfaces"], ["Residuals"]]


def test_a_name_stays_text(seen):
    assert seen["title"] == [NAME, NAME]
