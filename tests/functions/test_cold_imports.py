"""What a Lambda must not load at a cold start. tests/bench/imports.py has the times."""

import subprocess
import sys

import pytest

from tests.samples import ROOT

NO_ENDPOINT_NEEDS = (
    *("anthropic", "pydantic.v1", "openpyxl", "pypdf", "PIL", "segno", "icalendar", "tenacity"),
    *("shared.aws.mail", "shared.pricing.tax_law"),
)
OWNERS_ONLY = (
    *("jwt", "cryptography", "rapidfuzz", "slugify", "shared.llm.calls", "shared.pricing.plan"),
    *("shared.advisor", "shared.builder", "shared.chat", "shared.ideation", "shared.imports"),
    *("shared.interview", "shared.research", "shared.reading.lists", "shared.catalog.publishing"),
)
MATCHING_PRICES = ("shared.research.market.benchmarks", "shared.research.market.likeness")
UNWANTED = {
    "storefront": (*OWNERS_ONLY, "shared.bookings", "shared.business.answers", "tomllib"),
    "openings": OWNERS_ONLY,
    "requests": OWNERS_ONLY,
    "questions": ("shared.advisor.questions.table", "shared.catalog"),
    "imports": (*MATCHING_PRICES, "shared.research.web"),
    "builds": MATCHING_PRICES,
}


def printed_by(code):
    return subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()


@pytest.mark.parametrize("name", UNWANTED)
def test_a_lambda_loads_nothing_that_its_usual_request_does_not_run(name):
    loaded = printed_by(f"import sys, functions.api.{name}; print(*sys.modules)")
    assert f"functions.api.{name}" in loaded
    assert set(loaded) & {*NO_ENDPOINT_NEEDS, *UNWANTED[name]} == set()


def test_a_long_pattern_is_compiled_by_its_first_use_and_not_by_an_import():
    states = printed_by(
        "import functions.api.market\n"
        "from shared.reading.durations import DURATION\n"
        "print('_compiled' in vars(DURATION))\n"
        "print(DURATION.search('for 2H')[0], '_compiled' in vars(DURATION))"
    )
    assert states == ["False", "2H", "True"]
