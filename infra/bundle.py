"""The code that the deployed Lambdas run: the product and its locked dependencies, compiled."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from hashlib import sha256
from pathlib import Path

from functions.web.pages import compile_templates

PYTHON_VERSION = "3.13"

_ARM = "aarch64-manylinux_2_28"
# Of the 250 MiB that a function may unpack to, the Web Adapter takes a few.
_MOST_BYTES = 240 * 2**20
_ROOT = Path(__file__).parent.parent
_LOCK = _ROOT / "requirements.lock"
_LOCAL_ONLY = {"filelock", "httptools", "ministack", "rich", "typer"}
_OWN = ("functions", "shared")
_UV = (sys.executable, "-m", "uv", "--quiet")


def runtime_requirements() -> list[str]:
    project = tomllib.loads((_ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [r for r in project["dependencies"] if re.split(r"[^\w-]", r)[0] not in _LOCAL_ONLY]


def lambda_python() -> str:
    """Bytecode is for one version of Python, so it takes that version to make it."""
    find = [*_UV[:-1], "python", "find", "--no-project", PYTHON_VERSION]
    environment = os.environ | {"PYENV_VERSION": PYTHON_VERSION}
    if subprocess.run(find, env=environment, capture_output=True, check=False).returncode:
        subprocess.run([*_UV, "python", "install", "--no-bin", PYTHON_VERSION], check=True)
    return subprocess.check_output(find, env=environment, text=True).strip()


def build_bundle(target: Path) -> Path:
    """The dependencies are kept until the lock changes."""
    python = lambda_python()
    stamp = target / sha256(_LOCK.read_bytes() + repr(runtime_requirements()).encode()).hexdigest()
    if not stamp.exists():
        install_dependencies(python, target, "--python-platform", _ARM)
        _compile(python, target, target)
        stamp.touch()
    for package in copy_product(target):
        _compile(python, package, target)
    if (size := unpacked_size(target)) > _MOST_BYTES:
        sys.exit(f"The bundle is {size:,} bytes, and Lambda has room for {_MOST_BYTES:,}.")
    return target


def unpacked_size(bundle: Path) -> int:
    return sum(path.stat().st_size for path in bundle.rglob("*") if path.is_file())


def install_dependencies(python: str, target: Path, *options: str) -> None:
    shutil.rmtree(target, ignore_errors=True)
    install = [*_UV, "pip", "install", "--python", python, "--target", str(target), *options]
    locked = ["--only-binary", ":all:", "--constraint", str(_LOCK), *runtime_requirements()]
    subprocess.run([*install, *locked], check=True)
    shutil.rmtree(target / "bin")  # its scripts name this machine's Python


def copy_product(target: Path) -> list[Path]:
    caches = shutil.ignore_patterns("__pycache__")
    for package in _OWN:
        shutil.rmtree(target / package, ignore_errors=True)
        shutil.copytree(_ROOT / package, target / package, ignore=caches)
    compile_templates(target / "functions/web")
    return [target / package for package in _OWN]


def _compile(python: str, folder: Path, root: Path) -> None:
    # Zipping changes files' times, which would make ordinary bytecode look stale.
    mode = ["--invalidation-mode", "unchecked-hash"]
    paths = ["-s", str(root), "-p", "/var/task"]
    subprocess.run([python, "-m", "compileall", "-q", "-j0", *mode, *paths, folder], check=True)
