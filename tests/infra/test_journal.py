import pytest

from infra.local.journal import DamagedJournal, Journal


def key(name):
    return {"pk": {"S": "t"}, "sk": {"S": name}}


def item(name, text="", **more):
    return key(name) | {"document": {"S": text}, **more}


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "journal.jsonl"
    journal = Journal(path)
    journal.append([item("a", "old"), item("b")], [])
    journal.append([item("a", "new\u2028line")], [key("b")])
    return path


def test_reopening_gives_the_latest_of_each_item(path):
    assert Journal(path).items() == [item("a", "new\u2028line")]


@pytest.mark.parametrize("torn", [b'{"put":[{"pk"', b"\x00\xff\x00", b"17\n"])
def test_a_torn_last_line_is_dropped_and_does_not_spoil_the_next(path, torn):
    path.write_bytes(path.read_bytes() + torn)
    Journal(path).append([item("c")], [])
    assert [found["sk"]["S"] for found in Journal(path).items()] == ["a", "c"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [(b'"old"', b'"ol', "Line 2"), (b'{"format":1}', b'{"format":2}', "newer Shingle")],
)
def test_a_journal_that_cannot_be_read_whole_is_left_untouched(path, old, new, message):
    path.write_bytes(damaged := path.read_bytes().replace(old, new))
    with pytest.raises(DamagedJournal, match=message):
        Journal(path)
    assert path.read_bytes() == damaged


def test_rewriting_an_item_does_not_grow_the_journal_for_ever(path):
    journal = Journal(path)
    for n in range(60):
        journal.append([item("a", f"{n:0100000}")], [])
        assert path.stat().st_size < 1_200_000
    assert journal.items() == [item("a", f"{59:0100000}")]


def test_expired_items_are_dropped(path):
    Journal(path).append([item("gone", expiresAt={"N": "1"})], [])
    assert len(Journal(path).items()) == 1
