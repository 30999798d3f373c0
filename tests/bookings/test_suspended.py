"""A suspended business takes no requests, and nothing is mailed in its name."""


def test_mail_that_waits_at_a_suspension_is_never_sent(studio, visitor):
    product, owner = studio.product, studio.owner
    visitor.ask()
    store = product.store_of(owner)
    product.store_of = lambda _owner: store  # a suspended owner cannot be asked for their id
    product.operate(do="suspend", tenantId=store.tenant_id)
    assert visitor.post(message="Another").status_code == 404
    sent = len(product.outbox)
    assert product.sweep(owner, minutes=30).done >= 2
    product.operate(do="restore", tenantId=store.tenant_id)
    product.sweep(owner, minutes=31)
    assert [letter.subject for letter in product.outbox[sent:]] == [
        "Your account was suspended",
        "Your account is restored",
    ]


def test_a_restored_owner_is_told_what_waits_and_what_expired_meanwhile(studio):
    product, owner = studio.product, studio.owner
    studio.ask("2030-03-04T15:00-05:00", email="before@example.com")
    studio.go_to("2030-03-04T18:00-05:00")
    studio.sweep()
    studio.sweep()  # it was reminded of first, and has expired before the suspension
    for day in (5, 20, 21):
        studio.ask(f"2030-03-{day:02}T10:00-05:00", email=f"{day}@example.com")
    booked = studio.add("2030-03-22T10:00-05:00", phone="07700 900123")
    store = product.store_of(owner)
    product.store_of = lambda _owner: store
    studio.go_to("2030-03-04T19:00-05:00")

    product.operate(do="suspend", tenantId=store.tenant_id)
    exported = owner.send("GET", "/v1/export").text
    assert "07700 900123" in exported
    assert "20@example.com" in exported
    studio.go_to("2030-03-06T12:00-05:00")
    studio.sweep()
    product.operate(do="restore", tenantId=store.tenant_id)
    studio.sweep(minutes=1)

    told = owner.get("/v1/notifications")["items"][0]["text"]
    assert "2 requests waiting for your answer. 1 request expired" in told
    assert product.outbox[-1].text.startswith(told)
    assert studio.booking(booked["id"])["status"] == "booked"
