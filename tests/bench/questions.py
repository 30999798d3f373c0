"""What the guided advisor makes of phrasings that it was never tuned on."""

from functools import cache

import httpx2

from shared.advisor.questions.table import QUESTIONS
from tests.advisor.asked import cases_in, publish_example, shares
from tests.bench.measuring import Result, local_stack
from tests.owners import Chat, Owner


def measure():
    with (
        local_stack() as stack,
        httpx2.Client(base_url=stack.url, trust_env=False, timeout=60) as http,
    ):
        owner = Owner(http)
        publish_example(owner, "grooming")

        @cache
        def reply_to(text):
            chat = Chat(owner, "advisor")
            chat.say(text)
            pressed = (chip["action"] for chip in chat.message["chips"])
            offered = [one["subject"] for one in pressed if one.get("choice") == "question"]
            return chat.message["questionId"], offered

        cases, ids = cases_in("held_out"), list(QUESTIONS)
        found = shares(cases, reply_to)
        groups = {
            name: shares([one for one in cases if one["questionId"] in (*own, None)], reply_to)
            for name, own in (("First twenty", ids[:20]), ("Later ones", ids[20:]))
        }
    yield Result("Questions not answered outright", 100 - 100 * found["outright"], 30, "", "%")
    yield Result("Questions more than one press away", 100 - 100 * found["one_press"], 10, "", "%")
    yield Result("Questions taken for another", 100 * found["wrong"], None, "", "%")
    yield Result("Other subjects taken for one", 100 * found["off_topic_answered"], None, "", "%")
    for name, group in groups.items():
        for share in ("outright", "one_press", "wrong"):
            yield Result(f"{name}: {share.replace('_', ' ')}", 100 * group[share], None, "", "%")
