import json
import shutil

import pytest

from shared.core.errors import Unavailable
from shared.store import items
from tests.claude.server import KEY
from tests.furnishing import record_kinds
from tests.owners import Owner
from tests.stored.folders import EMAIL, HERE, answers_in, opened

FOLDERS = sorted(path.parent for path in HERE.glob("*/data"))


def items_in(folder):
    _, *writes = map(json.loads, (folder / "data/journal.jsonl").read_bytes().splitlines())
    return [item for write in writes for item in write["put"]]


def lost(then, now, path=""):
    """Where `now` lacks something that `then` had. It may have more."""
    if isinstance(then, dict) and isinstance(now, dict):
        return [at for n, v in then.items() for at in lost(v, now.get(n), f"{path}.{n}")]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [at for pair in zip(then, now, strict=True) for at in lost(*pair, f"{path}[]")]
    return [] if then == now else [path]


def test_every_kind_of_record_is_in_a_kept_folder():
    kept = {items.kind_of(item) for folder in FOLDERS for item in items_in(folder)}
    kept |= {item["dueKind"]["S"] for f in FOLDERS for item in items_in(f) if "dueKind" in item}
    assert record_kinds().keys() - kept == set(), "Run python -m tests.stored NAME."


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_every_item_carries_its_format_and_opens_whole(folder):
    kinds = record_kinds()
    for item in items_in(folder):
        assert int(item["format"]["N"]) <= items.FORMAT
        if "document" in item:
            record = items.from_item(kinds[items.kind_of(item)], item)
            again = items.to_item(items.tenant_of(item), record)
            assert lost(*(json.loads(one["document"]["S"]) for one in (item, again))) == []
            assert again["sk"] == item["sk"]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_releases_folder_starts_answers_as_it_did_and_can_be_worked_on(folder, tmp_path, claude):
    data = shutil.copytree(folder / "data", tmp_path / "data")
    with opened(data, KEY, engine="claude", model_url=claude.url) as product:
        owner, answers = Owner(product.http, product.run_builds, EMAIL), answers_in(folder)
        assert lost(answers, {path: owner.get(path) for path in answers}) == []
        assert product.http.get(answers["/v1/branding"]["logoUrl"]).content[8:12] == b"WEBP"
        assert "Kestrel" in owner.storefront().text
        assert f"{owner.storefront().url.path}</loc>" in product.http.get("/sitemap.xml").text
        for session in answers["/v1/advisor/sessions"]["items"]:
            path = f"/v1/advisor/sessions/{session['id']}/messages"
            assert owner.ok("POST", path, {"content": "Hello again"})["message"]["error"] is None
        owner.ok("POST", f"/v1/proposals/{answers['/v1/me']['buildId']}/approve")
        assert owner.undo_latest().is_success


def test_an_item_from_a_newer_release_is_refused_and_not_misread():
    item = next(one for one in items_in(FOLDERS[0]) if items.kind_of(one) == "profile")
    with pytest.raises(Unavailable, match="newer_format"):
        items.from_item(record_kinds()["profile"], item | {"format": {"N": str(items.FORMAT + 1)}})
