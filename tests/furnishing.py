"""A business that has used every feature, so that it holds every kind of record."""

import pkgutil
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from importlib import import_module

from shared.store import items
from shared.store.records import Record
from tests.claude.designs import designer
from tests.claude.neighbourhood import with_neighbours
from tests.claude.searches import researcher, search_in, seller, ticket
from tests.claude.server import Answer
from tests.owners import Chat
from tests.samples import ANSWERS, ROOT, photo


def record_kinds():
    for package in ("shared", "functions"):
        for found in pkgutil.walk_packages([str(ROOT / package)], f"{package}."):
            import_module(found.name)

    def below(kind):
        return [one for child in kind.__subclasses__() for one in (*below(child), child)]

    kinds = (kind for kind in below(Record) if not kind.__module__.startswith("tests."))
    return {kind.KIND: kind for kind in kinds if "KIND" in vars(kind)}


def stored_items(product, owner):
    partition = {"S": items.partition_of(owner.get("/v1/me")["tenantId"])}
    pages = product.services.table._client.get_paginator("query").paginate(
        TableName=product.services.config.table_name,
        KeyConditionExpression="pk = :tenant",
        ExpressionAttributeValues={":tenant": partition},
    )
    return [item for page in pages for item in page["Items"]]


def ids_by_noun(product, owner, apart_from=()):
    """An id of each thing that it holds, by the word that a route or a tool uses."""
    ids = {}
    for item in stored_items(product, owner):
        noun, own = items.kind_of(item).removeprefix("coach-"), items.ids_of(item)
        if own and (noun not in ids or own not in apart_from):
            ids[noun] = own[-1]
    catalog = owner.get("/v1/catalog")
    return ids | {
        "record": ids["audit"],
        "match": ids["claim-match"],
        "package": catalog["packages"][0]["id"],
        "segment": catalog["segments"][0]["id"],
        "item": owner.get("/v1/plans")["items"][0]["items"][0]["id"],
    }


def furnish(product, claude, owner, word):
    """`word` goes into all that the owner writes. It needs a product on the claude engine."""
    claude.otherwise = lambda r: researcher(r) if search_in(r) else designer(r)
    with_neighbours(claude, [seller(f"https://{word.lower()}photo.com/prices", "Mini $210")])
    owner.answer(ANSWERS | {"businessName": f"{word} Headshots"})
    _interview(product, claude, owner, word)
    proposal = owner.propose(businessName=f"{word} Headshots")
    owner.ok("POST", f"/v1/proposals/{proposal['id']}/approve")
    _edit(owner, word)
    _be_coached(product, claude, owner, word)
    owner.ok("PATCH", "/v1/person", {"name": word})
    Chat(owner, "ideation").say(f"I like {word}")
    added = owner.upload(f"Item,Price,Hours\n{word} pets,90,2").json()["id"]
    owner.ok("POST", f"/v1/imports/{added}/confirm", {"segmentId": proposal["segments"][0]["id"]})
    sold = owner.upload(f"Date,Service,Amount\n2026-03-14,{word} pets,90").json()["id"]
    owner.ok("POST", f"/v1/imports/{sold}/confirm")
    owner.upload(f"Item,Price\n{word} weddings,POA")
    owner.ok("POST", "/v1/changes/prices", {"percent": 5})
    _take_bookings(product, owner, word)
    waiting = owner.propose(engine="guided", businessName=f"{word} Headshots")
    owner.ok("PUT", f"/v1/proposals/{waiting['id']}/edits", {"storefront": {"tagline": word}})
    product.researcher.is_down = True
    owner.ok("POST", "/v1/market/research", {"question": "What do others charge?", "fresh": True})
    product.researcher.is_down = False


def _interview(product, claude, owner, word):
    chat = Chat(owner)
    claude.will(Answer(tools=[("research", ticket())]))
    chat.say(f"What do others charge for {word}?")
    product.run_research()
    owner.ok("PATCH", "/v1/settings", {"advisorName": word})
    chat.say("Carry on")  # in a fresh transcript
    claude.will(Answer("Well,", hold=(release := threading.Event())))
    with ThreadPoolExecutor(1) as pool:
        turn = pool.submit(chat.say, "Go on")
        while claude.queue and not turn.done():
            release.wait(0.01)
        owner.ok("POST", f"/v1/advisor/sessions/{chat.id}/stop")
        release.set()
    Chat(owner, engine="guided").press("Skip")
    owner.ok("POST", "/v1/market/evidence", {"text": f"A mini is $90 at {word}."})
    [match] = (one for one in owner.get("/v1/market")["matches"] if word in one["words"])
    choice = {"serviceId": match["likeliest"][0]["id"]}
    owner.ok("PUT", f"/v1/market/matches/{match['id']}", choice)
    owner.ok("POST", "/v1/market/domains", {"domain": f"{word.lower()}.com"})


def _edit(owner, word):
    catalog = owner.get("/v1/catalog")
    owner.ok("PUT", "/v1/branding/logo", content=photo(16, 16))
    for name in (word, "Undone"):
        owner.ok("PATCH", f"/v1/packages/{catalog['packages'][0]['id']}", {"name": name})
    owner.undo_latest()
    segment_id = catalog["segments"][0]["id"]
    owner.ok("PATCH", f"/v1/segments/{segment_id}", {"name": f"{word} seekers"})
    post = {"platform": "x", "kind": "engaging", "segmentId": segment_id}
    owner.ok("POST", "/v1/drafts/posts", post)


def _be_coached(product, claude, owner, word):
    owner.ok("PATCH", "/v1/advisor/config", {"turnsPerSession": 40})
    claude.will(Answer(tools=[("write_history", {"points": [f"Talked of {word}"]})]))
    Chat(owner, "advisor").say("Sum up")
    declined = owner.ok("POST", "/v1/changes/prices", {"percent": 9})["id"]
    owner.ok("POST", f"/v1/changes/{declined}/decline")
    owner.ok("POST", "/v1/advisor/memories", {"title": word, "body": word})
    owner.ok("POST", "/v1/plans", {"horizon": "week", "items": [{"text": f"Ring {word}"}]})
    owner.ok("POST", "/v1/sales", {"amount": 50, "note": word}, key="sale")
    owner.ok("PUT", "/v1/progress/seasons", {"busy": [6, 7], "closed": [1]})
    owner.get("/v1/progress")
    owner.ok("POST", f"/v1/notifications/{owner.get('/v1/notifications')['items'][0]['id']}/read")


def _take_bookings(product, owner, word):
    owner.ok("PATCH", "/v1/settings", {"timeZone": "America/New_York"})
    owner.ok("PUT", "/v1/availability", {"weekly": {"mon": [["09:00", "17:00"]]}})
    owner.ok("PUT", "/v1/deposit", {"share": "25%", "paymentLink": f"https://pay.example/{word}"})
    owner.ok("POST", "/v1/calendar-feed")
    catalog = owner.get("/v1/catalog")
    package_id = catalog["packages"][0]["id"]
    asked = {"packageId": package_id, "name": word, "email": "client@example.com", "message": word}
    sent = product.http.post(f"{catalog['storefrontUrl']}/bookings", json=asked)
    product.http.post(f"{catalog['storefrontUrl']}/report", data={"reason": "other"})
    path = f"/v1/bookings/{sent.json()['id']}"
    day = product.now().date() + timedelta(days=7)
    owner.ok("POST", f"{path}/accept", {"startsAt": f"{day}T10:00", "message": word})
    owner.ok("POST", f"{path}/repeat", {"everyWeeks": 8})
    client_id = owner.ok("POST", f"{path}/complete")["client"]["id"]
    for weeks in (2, 4):  # which makes them a regular
        visit = {"clientId": client_id, "day": str(day - timedelta(weeks=weeks)), "total": 80}
        owner.ok("POST", f"/v1/bookings/{owner.ok('POST', '/v1/bookings', visit)['id']}/complete")
