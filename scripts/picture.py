"""Draw docs/demo.jpg: the picture of `rangeseg demo`, at a size that suits a page."""

import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "demo.jpg"
WIDTH = 1800

with tempfile.TemporaryDirectory() as folder:
    subprocess.run([sys.executable, "-m", "rangeseg", "demo", "--out", folder], check=True)
    picture = Image.open(Path(folder, "demo.png")).convert("RGB")
picture.thumbnail((WIDTH, WIDTH))
picture.save(PICTURE, quality=85)
