"""make eval: scripted owners against the live API, with the key of whoever runs it."""

import argparse
import os

import httpx2

from infra.local.isolation import isolate
from shared.core.config import CLAUDE_URL
from tests.bench.measuring import local_stack
from tests.evals.scoring import evaluate
from tests.evals.scripted_owners import OWNERS
from tests.owners import Chat, Owner

parser = argparse.ArgumentParser(prog="make eval")
parser.add_argument("--model-url", default=CLAUDE_URL)
model_url = parser.parse_args().model_url
key = os.environ.get("ANTHROPIC_API_KEY")
if not key:
    raise SystemExit(
        "This calls Claude, at your cost. First run: export ANTHROPIC_API_KEY=your-key"
    )
isolate()

with (
    local_stack(engine="claude", key=key, model_url=model_url) as stack,
    httpx2.Client(base_url=stack.url, trust_env=False, timeout=60) as http,
):
    for owner in OWNERS:
        result = evaluate(Chat(Owner(http)), owner)
        print(f"\n{owner.name.capitalize()}")
        print(f"  fields captured         {result.captured} of {result.expected}", *result.missed)
        print(f"  questions repeated      {result.repeated_questions}")
        print(f"  turns                   {result.turns}")
        print(f"  cost                    ${result.cost:.4f}")
        print(
            f"  numbers with no source  {len(result.unsourced_numbers)}", *result.unsourced_numbers
        )
