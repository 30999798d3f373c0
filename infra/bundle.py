"""The code that the deployed Lambdas run: the product and its runtime dependencies."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

PYTHON_VERSION = "3.13"
_ROOT = Path(__file__).parent.parent
_LOCAL_ONLY = {"filelock", "ministack", "rich", "typer"}


def runtime_requirements() -> list[str]:
    project = tomllib.loads((_ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [r for r in project["dependencies"] if re.split(r"[^\w-]", r)[0] not in _LOCAL_ONLY]


def build_bundle(target: Path) -> Path:
    shutil.rmtree(target, ignore_errors=True)
    install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--target", str(target)]
    platform = ["--python-platform", "aarch64-manylinux_2_28", "--python-version", PYTHON_VERSION]
    locked = ["--only-binary", ":all:", "--constraint", str(_ROOT / "requirements.lock")]
    subprocess.run([*install, *platform, *locked, *runtime_requirements()], check=True)
    for package in ("functions", "shared"):
        shutil.copytree(
            _ROOT / package, target / package, ignore=shutil.ignore_patterns("__pycache__")
        )
    return target
