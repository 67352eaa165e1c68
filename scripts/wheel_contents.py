"""Check that a wheel holds the package and the licences, and nothing else: `python scripts/wheel_contents.py WHEEL`."""

import sys
import zipfile
from fnmatch import filter as matching

REQUIRED = (
    "rangeseg/_core.*.so",
    "rangeseg/_core.pyi",
    "rangeseg/py.typed",
    "rangeseg/export/report.*",
    "rangeseg/export/flat.js",
    "rangeseg/export/space.js",
    "*.dist-info/licenses/LICENSE",
    "*.dist-info/licenses/third_party/earcut/LICENSE",
    "*.dist-info/licenses/third_party/eigen/COPYING.MPL2",
    "*.dist-info/licenses/third_party/highway/LICENSE*",
    "*.dist-info/licenses/third_party/nanoflann/COPYING",
)
ALLOWED = (*REQUIRED, "rangeseg/*.py", "*.dist-info/*", "*/")

if __name__ == "__main__":
    with zipfile.ZipFile(sys.argv[1]) as wheel:
        names = wheel.namelist()
    missing = [pattern for pattern in REQUIRED if not matching(names, pattern)]
    stray = set(names).difference(*(matching(names, pattern) for pattern in ALLOWED))
    if missing or stray:
        sys.exit(f"The wheel lacks {missing}, and should not hold {sorted(stray)}.")
    print(f"{sys.argv[1]}: {len(names)} files, as they should be.")
