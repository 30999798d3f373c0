from datetime import date

import pytest

from shared.advisor.heading import Heading
from shared.advisor.lapsed import who_has_not_come_back
from shared.advisor.quiet_spell import about_a_quiet_spell
from shared.business.mentions import Names, Regulars
from shared.catalog.publishing import load_live
from shared.chat.events import Text
from shared.chat.naming import naming
from shared.diary.agenda import Agenda
from shared.diary.regulars import Absence
from shared.store.records import Removal


@pytest.mark.parametrize(
    ("gap", "away", "is_overdue", "has_lapsed"),
    [
        (7, 14, False, False),
        (7, 15, True, False),
        (7, 61, True, True),
        (42, 52, False, False),
        (42, 53, True, False),
        (42, 127, True, True),
        (365, 400, False, False),
    ],
)
def test_a_regular_is_overdue_by_their_own_gap(gap, away, is_overdue, has_lapsed):
    absence = Absence("", date(2030, 1, 1), gap, away)
    assert (absence.is_overdue, absence.has_lapsed) == (is_overdue, has_lapsed)


def test_the_agenda_has_requests_booked_work_and_the_time_that_is_free(studio):
    asked = studio.ask("2030-03-11T14:00")
    booked = studio.add("2030-03-11T09:45")
    studio.add(None, "Wedding", day="2030-03-12")
    studio.go_to("2030-03-07T12:00-05:00")
    agenda, monday = Agenda.load(studio.visitor), date(2030, 3, 11)
    assert [job.id for job in agenda.requests] == [asked.id]
    assert [str(job.total) for job in agenda.booked_between(monday, monday)] == [booked["total"]]
    # On Monday only 11:15 to 17:00: the quarter of an hour before the gap fits no job.
    assert [day.free_minutes for day in agenda.next_week()] == [345, 0, 480, 480, 480]


def test_a_check_in_leads_with_a_request_and_then_the_gap(studio):
    studio.add("2030-03-11T09:00")
    studio.go_to("2030-03-11T11:00-04:00")
    asked = studio.ask("2030-03-20T14:00")
    studio.sweep(hours=3)
    told = next(n for n in studio.owner.everything("/v1/notifications") if n["kind"] == "check_in")
    request, gap, *_ = told["text"].split("\n\n")
    assert request.startswith("A request for “Mini” on Wednesday 20 March")
    assert gap.startswith("The week of 11 March has 1 booking")
    assert told["subjectId"] == asked.id


def test_a_quiet_spell_is_measured_and_a_waiting_request_comes_first(studio):
    for day in ("2030-01-10", "2030-02-20"):
        studio.owner.ok("POST", "/v1/sales", {"amount": 300, "day": day})
    studio.owner.ok("PUT", "/v1/progress/seasons", {"quiet": [3]})
    studio.ask("2030-03-11T14:00")
    agenda, live = Agenda.load(studio.visitor), load_live(studio.visitor.store)
    advice = about_a_quiet_spell(agenda, Heading.load(studio.visitor, live, agenda))
    room, lately, season = advice.working
    assert room == "Every working day has room: 40 hours in all."
    assert lately.startswith("In the last four weeks you logged $300, and")
    assert season.startswith("March is usually quiet")
    assert advice.next_step == "Answer the 1 request waiting under Bookings."


def test_an_overdue_regular_is_named_only_as_they_are_shown_and_until_they_are_erased(studio):
    for day in ("01-07", "01-21", "02-04"):
        visit = studio.add(f"2030-{day}T10:00", name="Ann *", email="ann@example.com")
        studio.act(visit["id"], "complete")
    store, client = studio.visitor.store, f"/v1/clients/{visit['client']['id']}"
    [absence] = Agenda.load(studio.visitor).absences
    told = absence.in_words()
    assert "Ann" not in told
    assert Names(store).put_in(told) == (
        "Ann * usually comes every 2 weeks, and last came on 4 February 2030."
    )

    store.commit(Removal(store.get(Regulars)))  # as a release that kept none left it
    assert Agenda.load(studio.visitor).absences == [absence]

    heard = []
    listen = naming(heard.append, Names(store))
    for letter in f"{{a}} {absence.mention}!":
        listen(Text("m", letter))
    assert "".join(event.delta for event in heard) == r"{a} Ann \*!"

    studio.act(visit["id"], "reopen")
    assert Agenda.load(studio.visitor).absences == []
    studio.act(visit["id"], "complete")
    coming = studio.ask("2030-03-20T10:00", email="ann@example.com")
    assert Agenda.load(studio.visitor).absences == []
    studio.act(coming.id, "decline")
    assert Agenda.load(studio.visitor).absences == [absence]

    studio.owner.ok("PATCH", client, {"name": "Anne"})
    assert Names(store).put_in(absence.mention) == "Anne"
    studio.owner.ok("DELETE", client)
    assert Names(store).put_in(absence.mention) == "a former client"


def test_two_visits_far_apart_or_a_length_of_time_name_who_has_not_been_back(studio):
    came = {
        "Ann": ("2027-10-04", "2028-10-02"),
        "Bob": ("2028-11-06",),
        "Cy": ("2029-06-04", "2029-06-18"),
    }
    for name, days in came.items():
        for day in days:
            visit = studio.add(f"{day}T10:00", name=name, email=f"{name}@example.com")
            studio.act(visit["id"], "complete")

    def named(days=None):
        advice = who_has_not_come_back(studio.visitor, days)
        return Names(studio.visitor.store).put_in_each(advice.working[:-1])

    assert named() == ["Ann usually comes every 12 months, and last came on 2 October 2028."]
    assert named(365) == ["Bob last came on 6 November 2028.", "Ann last came on 2 October 2028."]
    studio.ask("2030-03-20T10:00", email="Bob@example.com")
    assert named(365) == ["Ann last came on 2 October 2028."]
