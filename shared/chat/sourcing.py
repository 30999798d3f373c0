"""What a turn knows of the market, and the check of its reply against that."""

import json
from collections.abc import Sequence
from dataclasses import replace

from shared.chat.conversation import Situation
from shared.chat.messages import Citation, Reply
from shared.chat.sessions import LatestResearch
from shared.core.text import listed
from shared.research.benchmarks import benchmarks_of
from shared.research.claims import claims_about, fresh
from shared.research.receipts import LinkFilter, Receipts
from shared.research.report import report_on
from shared.research.subject import subject_of

_MOST_TOLD = 20


class Sourcing:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._subject = subject_of(situation.profile.answers)
        self._receipts = Receipts((), (), (), self._subject.currency)
        self._links = LinkFilter()

    def load(self) -> dict[str, str]:
        """Read the claims. Returns the facts to tell Claude."""
        workspace, now = self._situation.workspace, self._situation.workspace.now()
        claims = fresh(claims_about(workspace.store, self._subject), now)
        benchmarks = benchmarks_of(claims, self._subject)
        self._receipts = replace(self._receipts, claims=claims, benchmarks=benchmarks)
        known: dict[str, object] = {
            "market claims": [
                {"quote": c.quote, "url": c.url, "topic": c.topic, "checked": c.verified_at.date()}
                for c in claims[:_MOST_TOLD]
            ],
            "market prices": [
                f"{b.service}: {b.shown()} ({b.confidence} confidence)"
                for b in benchmarks[:_MOST_TOLD]
            ],
        }
        if latest := workspace.store.find(LatestResearch, self._situation.session.id):
            answer = report_on(workspace, latest.inquiry_id).answer
            known["the latest research, as the owner saw it"] = answer or "Still under way."
        return {
            name: json.dumps(fact, ensure_ascii=False, default=str)
            for name, fact in known.items()
            if fact
        }

    def accept(self, texts: Sequence[str]) -> None:
        """Take these as sources too: the owner's words, and what code worked out."""
        self._receipts = replace(self._receipts, given=(*self._receipts.given, *texts))

    def passing(self, delta: str) -> str:
        return self._links.feed(delta, self._receipts)

    def held_back(self) -> str:
        return self._links.flush(self._receipts)

    def checked(self, text: str) -> Reply:
        unsourced = self._receipts.unsourced(text)
        reply = Reply(
            content=text,
            citations=Citation.of(self._receipts.cited_in(text)),
            unsourced=tuple(unsourced),
        )
        if not unsourced:
            return reply
        flag = self._situation.wording.say("unsourced", figures=listed(unsourced, "or"))
        return reply.followed_by(Reply(content=flag))
