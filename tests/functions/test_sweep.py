"""The sweep's queues, its deadline, and backing off."""

import json
from copy import copy
from datetime import timedelta
from unittest.mock import Mock

import pytest

from functions.jobs.chores import CHORES, attend_to
from functions.jobs.sweep import hand_over, sweep
from shared.business.check_ins import CheckInSchedule
from shared.business.mailbox import Mailbox
from shared.business.notifications import notice
from shared.core.errors import Unavailable
from shared.core.ids import new_id
from shared.store.records import Record
from tests.furnishing import record_kinds
from tests.product import Only


class HeldQueue(list):
    is_down = False

    def send_each(self, messages):
        if self.is_down:
            raise Unavailable("queue_unavailable", "The work could not be started.")
        self.extend(messages)

    def has_backlog(self):
        return bool(self)


class Desk:
    """One tenant, and a sweep that sees no other."""

    def __init__(self, product):
        tenant_id = new_id()
        self.services, self.outbox = copy(product.services), product.outbox
        vars(self.services)["table"] = Only(product.services.table, {tenant_id})
        self.workspace = self.services.workspace(tenant_id, "owner", "test")
        self.store = self.workspace.store
        self.store.commit(Mailbox(address="owner@example.com", token=new_id()))
        self.urgent, self.routine = HeldQueue(), HeldQueue()

    def notify(self, kind, count=1):
        self.store.commit(*(notice(self.workspace, kind, "News") for _ in range(count)))

    def hand_over(self, has_time=lambda: True):
        return hand_over(self.services, {"urgent": self.urgent, "routine": self.routine}, has_time)

    def schedule_check_in(self):
        now = self.services.now()
        self.store.commit(CheckInSchedule(approved_at=now, next_at=now))
        return now


@pytest.fixture
def desk(product):
    return Desk(product)


@pytest.fixture
def failing(monkeypatch):
    def check_in(_workspace):
        raise RuntimeError

    monkeypatch.setattr("functions.jobs.chores.check_in", check_in)


def time_for(steps):
    left = iter(range(steps))
    return lambda: next(left, None) is not None


def test_every_kind_that_can_fall_due_has_a_chore():
    can_fall_due = {kind for kind in record_kinds().values() if kind.due_at is not Record.due_at}
    assert can_fall_due <= {chore.kind for chores in CHORES.values() for chore in chores.values()}


def test_a_requests_mail_is_queued_past_a_backlog_that_is_not_queued_again(desk):
    desk.notify("repeat_missed", 12)
    assert desk.hand_over()
    desk.notify("booking_requested")
    assert not desk.hand_over()
    assert (len(desk.urgent), len(desk.routine)) == (1, 12)
    attend_to(desk.urgent[0], desk.services, desk.services.now())
    assert [letter.subject for letter in desk.outbox] == ["You have a new request"]


@pytest.mark.parametrize("kind", ["proposal_ready", "build_failed"])
def test_news_of_a_build_does_not_wait_behind_check_ins(desk, kind):
    desk.notify("check_in", 2)
    desk.notify(kind)
    desk.hand_over()
    assert (len(desk.urgent), len(desk.routine)) == (1, 2)


def test_a_message_that_arrives_twice_sends_one_mail(desk):
    desk.notify("booking_requested")
    desk.hand_over()
    outcomes = [attend_to(due, desk.services, desk.services.now()) for due in desk.urgent * 2]
    assert (outcomes, len(desk.outbox)) == ([["done"], ["not_due"]], 1)


def test_a_run_stops_at_its_deadline_and_reports_that_it_did_not_finish(desk, log):
    desk.notify("repeat_missed", 12)
    desk.hand_over(time_for(1))
    assert len(desk.routine) == 10
    assert json.loads(log.getvalue().splitlines()[-1])["SweepsUnfinished"] == [1]


def test_a_queue_that_is_down_does_not_stop_the_other(desk):
    desk.notify("booking_requested")
    desk.notify("repeat_missed")
    desk.urgent.is_down = True
    assert (desk.hand_over(), len(desk.routine)) == (False, 1)


def test_a_sweep_that_is_cut_short_does_urgent_work_first_and_loses_nothing(desk):
    desk.notify("repeat_missed", 2)
    desk.notify("booking_requested")
    assert sweep(desk.services, desk.services.now(), time_for(1)).is_cut_short
    assert [letter.subject for letter in desk.outbox] == ["You have a new request"]
    assert not sweep(desk.services, desk.services.now()).is_cut_short
    assert len(desk.outbox) == 3


def test_mail_whose_wording_fails_is_not_lost(desk, monkeypatch):
    desk.notify("booking_requested")
    with monkeypatch.context() as broken:
        broken.setattr("shared.business.mailing.load_mailbox", Mock(side_effect=TimeoutError))
        assert sweep(desk.services, desk.services.now()).failed == 1
    sweep(desk.services, desk.services.now())
    assert len(desk.outbox) == 1


def test_a_failing_record_is_tried_less_and_less_often_until_it_changes(desk, failing):
    start = desk.schedule_check_in()
    read_before = desk.store.get(CheckInSchedule)

    def fails_at(minute):
        return sweep(desk.services, start + timedelta(minutes=minute)).failed

    assert list(filter(fails_at, range(16))) == [0, 1, 3, 7, 15]
    desk.store.commit(read_before)  # counting attempts has not made it stale
    assert fails_at(16)
