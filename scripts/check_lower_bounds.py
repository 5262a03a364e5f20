"""Run the tests with every dependency at the lowest version that pyproject.toml allows.

    python scripts/check_lower_bounds.py [--venv FOLDER] [ARGUMENTS FOR PYTEST]

It needs uv. Development tools and indirect dependencies get the newest versions that fit.
"""

import argparse
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
_TOOLS = ("dev", "docs")


def lowest_versions() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = (each for name, each in project["optional-dependencies"].items() if name not in _TOOLS)
    pins = {}  # an extra may raise a bound, and comes later
    for requirement in [*project["dependencies"], *(each for extra in extras for each in extra)]:
        if bound := re.match(r"([\w.-]+)[^;]*?>=([\d.]+)", requirement):
            pins[bound[1]] = bound[2]
        elif not requirement.startswith(project["name"]):
            sys.exit(f"{requirement} has no lower bound")
    return [f"{name}=={version}" for name, version in pins.items()]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--venv", type=Path, default=ROOT / ".venv-lowest", help="The environment to make.")
    options, for_pytest = parser.parse_known_args()
    venv = options.venv.resolve()
    python = venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    pins = venv / "lowest.txt"
    subprocess.run(
        ["uv", "venv", "--quiet", "--allow-existing", "--python", sys.executable, venv], check=True
    )
    pins.write_text("\n".join(lowest_versions()), encoding="utf-8")
    install = [
        "uv",
        "pip",
        "install",
        "--quiet",
        "--python",
        python,
        "--constraint",
        pins,
        "--editable",
        ".[dev]",
    ]
    path = {"PATH": f"{python.parent}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.call(install, cwd=ROOT) or subprocess.call(
        [python, "-m", "pytest", *for_pytest], cwd=ROOT, env=os.environ | path
    )


if __name__ == "__main__":
    sys.exit(main())
