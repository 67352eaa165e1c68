import html
import json
import shutil
import subprocess

import pytest

BROWSER = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


def visit(page, visitor):
    """What a script that is added to a page leaves as JSON between two SEEN."""
    if BROWSER is None:
        pytest.skip("no Chromium")
    visited = page.with_stem("visited")
    visited.write_text(page.read_text("utf-8") + visitor, "utf-8")
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--window-size=1400,900"]
    command = [BROWSER, *flags, f"--user-data-dir={page.parent / 'profile'}", "--dump-dom", visited.as_uri()]
    dump = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=120).stdout
    return json.loads(html.unescape(dump.split("SEEN")[1]))
