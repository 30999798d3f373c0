"""make bench: each target as a ratio of two things measured in the same run."""

import os
import platform
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from infra.local.isolation import isolate

BENCHES = sorted(
    {module.name for module in iter_modules([Path(__file__).parent])} - {"__main__", "measuring"}
)

isolate()
print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
for name in sys.argv[1:] or BENCHES:
    for result in import_module(f"tests.bench.{name}").measure():
        print(result, flush=True)
