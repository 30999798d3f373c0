"""What the owner's forms are told before anything is booked."""


def free_starts(studio, query):
    day = studio.owner.get(f"/v1/diary?minutes=1 hr&{query}")["days"][0]
    return [start[11:16] for start in day["freeStarts"]]


def test_the_diary_gives_free_starts_with_the_gap_but_no_notice_or_horizon(studio):
    booked = studio.add("2030-03-05T10:00")
    assert free_starts(studio, "from=2030-03-05") == studio.slots("2030-03-05")
    assert free_starts(studio, "from=2030-03-05")[0] == "11:30"
    assert free_starts(studio, f"from=2030-03-05&moving={booked['id']}")[0] == "09:00"
    assert free_starts(studio, "from=2030-03-04")[0] == "12:30"
    assert free_starts(studio, "from=2030-09-03")[0] == "09:00"


def test_no_day_is_outside_the_hours_of_an_owner_who_has_set_none(studio):
    def closed():
        days = studio.owner.get("/v1/diary?from=2030-03-04")["days"]
        return [day["day"] for day in days if day["isClosed"]]

    assert closed() == ["2030-03-09", "2030-03-10"]
    studio.owner.ok("PUT", "/v1/availability", {"daysOff": ["2030-03-06"]})
    assert closed() == ["2030-03-06"]


def test_a_selection_is_priced_as_its_booking_will_be(studio):
    order = studio.owner.get("/v1/order?packageId={Mini}&addOnIds={Prints}".format(**studio.ids))
    booked = studio.add("2030-03-05T10:00", addOnIds=[studio.ids["Prints"]])
    assert order["total"] == booked["total"]
    assert order["when"]["minutes"] == booked["minutes"]


def test_a_question_is_closed_with_no_mail_unless_the_owner_writes(studio):
    def mails_after_declining(asked, **reply):
        studio.act(asked.id, "decline", **reply)
        studio.sweep(minutes=1)
        return sum(letter.to == "quillon@example.com" for letter in studio.product.outbox)

    assert mails_after_declining(studio.ask(service=None, message="Cats?")) == 0
    assert mails_after_declining(studio.ask(service=None, message="Owls?"), message="No.") == 1
    assert mails_after_declining(studio.ask("2030-03-05T10:00")) == 2
