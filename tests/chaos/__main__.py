"""make chaos: many kills, with throttled writes and doubled messages."""

import argparse
import shutil
from pathlib import Path
from tempfile import mkdtemp

from infra.local.isolation import isolate
from tests.chaos.run import chaos

parser = argparse.ArgumentParser()
parser.add_argument("--kills", type=int, default=100)
parser.add_argument("--seed", type=int, default=1)
options = parser.parse_args()

isolate()
folder = Path(mkdtemp(prefix="shingle-chaos-"))
print(f"A failure leaves the data and the log in {folder}.")
tally = chaos(
    folder, options.kills, options.seed, lambda run: print(run.kills, end=" ", flush=True)
)
print("\nNo write was lost, no effect was doubled, and nothing is stuck.")
for name, times in sorted(tally.items()):
    print(f"{times:>6}  {name}")
shutil.rmtree(folder)
