"""make bench: each target as a ratio of two things measured in the same run."""

import os
import platform
import sys
from importlib import import_module

from infra.local.isolation import isolate

BENCHES = ("advisor", "browser", "builds", "chat", "imports", "plans", "price_lists", "research")

isolate()
print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
for name in sys.argv[1:] or BENCHES:
    for result in import_module(f"tests.bench.{name}").measure():
        print(result, flush=True)
