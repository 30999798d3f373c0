import shutil
import subprocess
import sys

from functions.web.pages import render
from infra.bundle import (
    build_bundle,
    copy_product,
    install_dependencies,
    lambda_python,
    unpacked_size,
)
from tests.infra.templates import deployed_template
from tests.samples import ROOT

# Every module too, because a handler imports some of them only when it needs them.
IMPORT_ALL = """
import importlib, pkgutil, sys
sys.path.insert(0, ".")
for handler in sys.argv[1:]:
    module, _, name = handler.rpartition(".")
    assert callable(getattr(importlib.import_module(module), name)), handler
for package in ("functions", "shared"):
    for found in pkgutil.walk_packages([package], f"{package}."):
        importlib.import_module(found.name)
"""


def test_each_handler_imports_from_the_bundle_alone_on_lambdas_python(tmp_path):
    """The bundle's own steps and bytecode, with this machine's wheels in place of arm64 ones."""
    bundle = build_bundle(ROOT / "build/bundle")
    assert unpacked_size(bundle) < 200 * 2**20
    install_dependencies(python := lambda_python(), tmp_path)
    copy_product(tmp_path)
    for bytecode in bundle.rglob("__pycache__"):
        (tmp_path / bytecode.relative_to(bundle)).symlink_to(bytecode)
    resources = deployed_template()["Resources"].values()
    functions = [r["Properties"] for r in resources if r["Type"] == "AWS::Lambda::Function"]
    streamed = [f["Environment"]["Variables"].get("SHINGLE_MODULE") for f in functions]
    handlers = [f"{m}.app" if m else f["Handler"] for f, m in zip(functions, streamed, strict=True)]
    command = [python, "-I", "-S", "-B", "-c", IMPORT_ALL, *handlers]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert not [name for name in ("ministack", "infra", "typer") if (tmp_path / name).exists()]


# With the templates' sources gone, only what was compiled can answer.
RENDER = """
import sys
from functions.web import pages
for name in sys.argv[1:]:
    pages._templates().get_template(name)
print(pages.render("missing.html", styles="<b>"), end="")
"""


def test_the_bundle_holds_every_template_compiled_and_they_still_escape(tmp_path):
    copy_product(tmp_path)
    sources = tmp_path / "functions/web/templates"
    names = [path.name for path in sources.glob("*.*") if path.suffix != ".css"]
    shutil.rmtree(sources)
    command = [sys.executable, "-c", RENDER, *names]
    html = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert html == render("missing.html", styles="<b>")
    assert "&lt;b&gt;" in html
