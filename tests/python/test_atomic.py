import os

import pytest
from rangeseg._atomic import atomic_write


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    path = tmp_path / "data"
    path.write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), atomic_write(path) as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(os.name != "posix", reason="POSIX links and permissions")
def test_a_write_follows_a_link_and_keeps_the_permissions(tmp_path):
    path, link = tmp_path / "data", tmp_path / "link"
    path.touch(0o600)
    link.symlink_to(path)
    with atomic_write(link) as file:
        file.write(b"new")
    assert link.is_symlink()
    assert path.read_bytes() == b"new"
    assert path.stat().st_mode & 0o777 == 0o600


def test_an_error_names_the_path_that_was_asked_for(tmp_path):
    with pytest.raises(FileNotFoundError, match="wanted"), atomic_write(tmp_path / "missing" / "wanted"):
        pass
