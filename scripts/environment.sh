# Sourced by the other scripts: enters the project's folder, and a virtual environment in it with the build tools.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export PIP_DISABLE_PIP_VERSION_CHECK=1

[ -x .venv/bin/pip ] || "${PYTHON:-python3}" -m venv .venv
export PATH="$PWD/.venv/bin:$PATH"

# Installs dependency groups of pyproject.toml.
need() {
  pip install --quiet "pip>=25.1"
  pip install --quiet "${@/#/--group=}"
}

# Builds the package and the C++ tests in build/release, where the next call finds them, and installs the package.
install_package() {
  need build
  pip install --quiet --no-build-isolation -Cbuild-dir=build/release \
    -Ccmake.define.RANGESEG_TESTS=ON -Ccmake.define.CMAKE_EXPORT_COMPILE_COMMANDS=ON ".[test]"
}

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }
