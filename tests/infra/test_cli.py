import json
import tomllib

import pytest
from typer.testing import CliRunner

from infra.cli.answers_file import read_answers
from infra.cli.main import app
from infra.cli.report import print_proposal
from shared.core.errors import ShingleError
from tests.samples import ROOT

TUTORING = (ROOT / "examples" / "tutoring.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("kind", ["toml", "json"])
def test_answers_saved_on_windows_read_the_same(tmp_path, encoding, kind):
    clean = tomllib.loads(TUTORING)
    text = TUTORING if kind == "toml" else json.dumps(clean, indent=1, ensure_ascii=False)
    path = tmp_path / f"answers.{kind}"
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_answers(path) == clean


def test_answers_pasted_with_their_code_fence_read_the_same(tmp_path):
    (path := tmp_path / "answers.toml").write_text(f"```toml\n{TUTORING}```\n", encoding="utf-8")
    assert read_answers(path) == tomllib.loads(TUTORING)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ('location = "Leeds"\nbusinessType = tutor', "line 2"),
        ("taxRate = nan", "taxRate: must be"),
        ("overheadPerYear = 1e400", "overheadPerYear: must be"),
        ("location = 2026-01-01", "location: must be text"),
        ("a = " + "[" * 5000, "20 levels"),
        ("#" * 300_000, "256 KB"),
        ('location = "Leeds"', "what your business does (businessType)"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, message):
    path = tmp_path / "answers.toml"
    path.write_text(content)
    with pytest.raises(ShingleError) as refusal:
        read_answers(path)
    assert message in refusal.value.detail


def test_a_contact_that_is_no_address_is_refused_before_anything_starts(tmp_path):
    arguments = ["serve", "--data", str(tmp_path / "data"), "--operator-contact", "ask around"]
    assert CliRunner().invoke(app, arguments).exit_code == 2
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    "address", ["example.com", "ftp://example.com", "https://example.com/?a=1", "https://a@b.com"]
)
def test_a_public_url_that_links_cannot_start_with_is_refused(tmp_path, address):
    result = CliRunner().invoke(app, ["serve", "--data", str(tmp_path), "--public-url", address])
    assert (result.exit_code, "https://example.com" in result.stderr) == (2, True)


def test_a_missing_file_is_one_line_and_no_traceback(tmp_path):
    result = CliRunner().invoke(app, ["build", str(tmp_path / "none.toml")])
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert "cannot be read" in result.stderr


@pytest.mark.parametrize(
    ("example", "expected"),
    [
        ("headshots", "Your tiers step up"),
        ("cleaning", "per sq ft"),
        ("grooming", "Lift only what earns least"),
        ("tutoring", "before tax"),
    ],
)
def test_each_example_makes_a_readable_proposal_that_meets_its_goal(
    owner, capsys, example, expected
):
    answers = tomllib.loads((ROOT / "examples" / f"{example}.toml").read_text(encoding="utf-8"))
    proposal = owner.propose(answers, businessName="[bold]A :smile:[/]")
    print_proposal(proposal)
    report = " ".join(capsys.readouterr().out.split())
    assert proposal["plan"]["meetsGoal"]
    assert expected in report
    assert "[bold]A :smile:[/]" in report
