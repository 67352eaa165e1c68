"""Runs the doctests, and each page's `python` blocks in order. A block fenced as `py` needs a user's file."""

import doctest
import importlib
import pkgutil
import re
from pathlib import Path

import matplotlib
import numpy as np
import pytest
import rangeseg as rs

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [page for page in (ROOT / "README.md", *ROOT.glob("docs/**/*.md")) if BLOCK.search(page.read_text("utf-8"))]
MODULES = [module.name for module in pkgutil.walk_packages(rs.__path__, "rangeseg.") if "__main__" not in module.name]


@pytest.fixture(autouse=True)
def in_an_empty_folder_with_no_display(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    matplotlib.use("agg")


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.relative_to(ROOT).as_posix())
def test_the_examples_of_a_page_run(page):
    text, names = page.read_text("utf-8"), {"__name__": "__main__"}
    for block in BLOCK.finditer(text):
        # Padded, so that a traceback gives the page's own line numbers.
        exec(compile("\n" * text.count("\n", 0, block.start(1)) + block[1], page, "exec"), names)


def test_the_docstrings_examples_give_what_they_show():
    results = [doctest.testmod(importlib.import_module(name), extraglobs={"np": np}) for name in MODULES]
    failed, attempted = np.sum(results, axis=0)
    assert failed == 0 < attempted


def test_the_reference_covers_every_public_name_and_header():
    python, cpp = ((ROOT / f"docs/reference/{name}.md").read_text("utf-8") for name in ("python", "cpp"))
    assert set(rs.__all__) - {"__version__"} <= set(re.findall(r"^::: .*\.(\w+)$", python, re.MULTILINE))
    umbrella = (ROOT / "cpp/include/rangeseg/rangeseg.hpp").read_text("utf-8")
    headers = {f"rangeseg/{header.name}" for header in ROOT.glob("cpp/include/rangeseg/*.hpp")}
    assert [header for header in headers if header not in cpp] == []
    assert {header for header in headers if header not in umbrella} == {"rangeseg/rangeseg.hpp"}
