from itertools import count, islice

import pytest
from botocore.exceptions import ClientError

from shared.business.journey import Journey
from shared.core.errors import NotFound, Stale, Unavailable
from shared.store import backoff, tenant
from shared.store.tenant import TenantStore, again_if_stale


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """Each is its longest, and takes no time."""
    taken = []
    monkeypatch.setattr(backoff, "uniform", lambda _least, most: most)
    monkeypatch.setattr(backoff, "sleep", taken.append)
    return taken


def failing(*errors):
    left = list(errors)

    @again_if_stale
    def use_case(answer):
        if left:
            raise left.pop(0)
        return answer

    return use_case


class Throttling:
    def __init__(self):
        self.calls = 0

    def transact_write_items(self, **_):
        self.calls += 1
        raise ClientError({"CancellationReasons": [{"Code": "ThrottlingError"}]}, "Transact")

    def batch_write_item(self, RequestItems):  # noqa: N803
        self.calls += 1
        return {"UnprocessedItems": RequestItems}


def test_pauses_come_between_tries_and_double_up_to_the_longest(pauses):
    assert list(islice(backoff.tries(1, 5), 5)) == [1, 2, 3, 4, 5]
    assert pauses == [1, 2, 4, 5]


def test_a_use_case_that_loses_a_race_starts_again(pauses):
    assert failing(Stale, Stale)("won") == "won"
    assert len(pauses) == 2


def test_no_other_refusal_is_tried_again():
    with pytest.raises(NotFound):
        failing(NotFound("note"))("won")


def test_a_race_is_given_up_after_ten_seconds(monkeypatch, pauses):
    monkeypatch.setattr(tenant, "monotonic", count(step=4).__next__)
    with pytest.raises(Stale):
        failing(*[Stale] * 9)("won")
    assert len(pauses) == 2


def test_a_throttled_transaction_is_tried_six_times():
    with pytest.raises(Unavailable, match="table_busy"):
        TenantStore(table := Throttling(), "table", "tenant").commit(Journey())
    assert table.calls == 6


def test_a_batch_that_is_never_taken_is_not_reported_as_stored():
    with pytest.raises(TimeoutError):
        TenantStore(table := Throttling(), "table", "tenant").stage([Journey()])
    assert table.calls == 8
