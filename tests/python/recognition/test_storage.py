import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
import rangeseg as rs
from rangeseg.recognition import Gaussian, Median, Mixture, Published

from benchmarks.trials import image_of, library_of

Y, X = np.mgrid[-15:16, -15:16].astype(float)
MODELS = {"ball": np.sqrt(40**2 - X**2 - Y**2), "Wellblech/ü": 1.5 * np.sin(X / 3)}
# Each has a file in this folder that was written at format version 1. Never write those again.
METHODS = {"mixture": Mixture(0.15), "published": Published([Median(), Gaussian(1.5)], 31, 90, "weighted")}


@pytest.fixture
def path(tmp_path):
    library_of(MODELS).save(tmp_path / "parts")
    return tmp_path / "parts"


@pytest.mark.parametrize("method", METHODS.values())
def test_a_loaded_library_gives_the_same_answers_and_can_grow(tmp_path, method):
    library = library_of(MODELS, method)
    library.save(tmp_path / "parts")
    loaded = rs.Library.load(tmp_path / "parts")
    assert (list(loaded), loaded.method) == (list(MODELS), method)
    for each in (library, loaded):
        each.add("saddle", rs.from_height_map(X * Y / 50, (0.8, 0.8)))
    assert all(loaded.recognize(image_of(z)) == library.recognize(image_of(z)) for z in MODELS.values())


@pytest.mark.parametrize("name", METHODS)
def test_version_1_files_still_work(name):
    library = rs.Library.load(Path(__file__).with_name(f"version1_{name}.rslib"))
    assert library.method == METHODS[name]
    assert [library.recognize(image_of(z.T)).name for z in MODELS.values()] == list(MODELS)


def test_an_empty_library_can_be_saved(path):
    rs.Library().save(path)
    assert len(rs.Library.load(path)) == 0


def test_damage_is_reported_or_harmless(path):
    rng, whole, probe = np.random.default_rng(0), path.read_bytes(), image_of(MODELS["ball"])
    expected, refused = rs.Library.load(path).recognize(probe), 0
    for place in [*rng.integers(0, len(whole), 40), *range(0, 200, 5), *range(len(whole) - 900, len(whole), 7)]:
        for damaged in (whole[:place], whole[:place] + bytes([whole[place] ^ 1 << place % 8]) + whole[place + 1 :]):
            path.write_bytes(damaged)
            try:
                library = rs.Library.load(path)
            except ValueError as error:
                refused += "is damaged" in str(error)
            else:
                assert library.recognize(probe) == expected
    assert refused > 250


@pytest.mark.parametrize(
    ("header", "message"),
    [
        (json.dumps({"format": "rangeseg library", "version": 3}), "version 3.*Upgrade"),
        (json.dumps({"format": "other", "version": 1}), "no rangeseg library"),
        (np.array({"a": "pickle"}), "no rangeseg library"),
    ],
)
def test_a_newer_or_foreign_file_is_named_as_such(path, header, message):
    with path.open("wb") as file:
        np.savez(file, header=header)
    with pytest.raises(ValueError, match=message):
        rs.Library.load(path)


@pytest.mark.parametrize(
    "header", [b"{'descr': (\n", b"{'descr': 'f8', 'fortran_order': False, 'shape': (%d,)}" % 10**17]
)
def test_an_array_with_a_bad_header_is_named_as_damage(path, header):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("header.npy", b"\x93NUMPY\1\0" + len(header).to_bytes(2, "little") + header)
    with pytest.raises(ValueError, match="is damaged"):
        rs.Library.load(path)


def test_a_failed_save_keeps_the_old_file(path, monkeypatch):
    def full_disk(file, **_):
        file.write(b"half")
        raise OSError("No space left")

    monkeypatch.setattr(np, "savez", full_disk)
    with pytest.raises(OSError, match="space"):
        rs.Library().save(path)
    assert list(rs.Library.load(path)) == list(MODELS)
