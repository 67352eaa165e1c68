from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"


@pytest.fixture(scope="session")
def data():
    """The folder of public scans beside the repository. Tests that need it are skipped where it is absent."""
    if not DATA.is_dir():
        pytest.skip(f"no scans at {DATA}")
    return DATA
