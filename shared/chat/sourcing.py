"""What a turn knows and has done, and the check of its reply against that."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

from shared.chat.conversation import Knowledge, Situation
from shared.chat.merged_tools import as_meant
from shared.chat.messages import Citation, Place, Reply
from shared.chat.said_changed import NOT_APPLIED, untrue_change
from shared.chat.sessions import LatestResearch
from shared.chat.tools import Tool, tool_named
from shared.chat.transcript import as_json, owners_words
from shared.core.text import listed
from shared.llm.calls import Block, Said
from shared.pricing.stated_goal import DEFAULT_CURRENCY
from shared.research.answering.links import LinkFilter
from shared.research.answering.report import report_on
from shared.research.answering.source_check import KnownSources, ToolResult
from shared.research.claims import claims_about, fresh
from shared.research.market.benchmarks import benchmarks_of
from shared.research.subject import subject_of

_MOST_TOLD = 20


class Sourcing:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._sources = KnownSources((), (), (), DEFAULT_CURRENCY)
        self._links = LinkFilter()
        self._written_by: list[str] = []
        self._refused: set[str] = set()
        self._is_waiting = False  # a change awaits the owner's yes

    def load(self, knowledge: Knowledge) -> dict[str, str]:
        """Returns the facts about the market to tell Claude."""
        workspace, held = self._situation.workspace, knowledge.claims
        subject = knowledge.subject or subject_of(self._situation.profile.answers)
        if held is None:
            held = claims_about(workspace.store, subject)
        claims = fresh(held, workspace.now())
        benchmarks = benchmarks_of(claims, subject)
        self._sources = KnownSources(claims, benchmarks, (), subject.currency)
        known: dict[str, object] = {
            "market claims": [
                {"quote": c.quote, "url": c.url, "topic": c.topic, "checked": c.verified_at.date()}
                for c in claims[:_MOST_TOLD]
            ],
            "market prices": [
                f"{b.service}: {b.shown()} ({b.confidence} confidence)"
                + ", matched to none of the owner's services" * (b.relation == "other")
                for b in benchmarks[:_MOST_TOLD]
            ],
        }
        if latest := workspace.store.find(LatestResearch, self._situation.session.id):
            answer = report_on(workspace, latest.inquiry_id).answer
            known["the latest research, as the owner saw it"] = answer or "Still under way."
        return as_json({name: fact for name, fact in known.items() if fact})

    def accept(self, stored: Mapping[str, str], said: Sequence[str]) -> None:
        """Take these as sources too. Each stored fact is JSON, and its name can give its period."""
        facts = (f"{{{json.dumps(name)}: {fact}}}" for name, fact in stored.items())
        self._sources = replace(self._sources, given=(*facts, *said))

    def recall(self, history: Sequence[Said], tools: Sequence[Tool], is_retry: bool) -> None:
        """What tools answered earlier may be quoted again. A retry owns its first try's calls."""
        heard = max((n for n, said in enumerate(history) if owners_words([said])), default=0)
        blocks = [(n, block) for n, said in enumerate(history) for block in said["content"]]
        results = {b["tool_use_id"]: b for _, b in blocks if b["type"] == "tool_result"}
        for n, use in ((n, as_meant(tools, b)) for n, b in blocks if b["type"] == "tool_use"):
            tool, result = tool_named(tools, use["name"]), results[use["id"]]
            if is_retry and n > heard:
                self.answered(tool, use, result)
            else:
                self._learn(tool, use, result["content"])

    def answered(self, tool: Tool | None, use: Block, result: Block) -> None:
        """A call of this turn."""
        self._learn(tool, use, result["content"])
        if tool and result["is_error"] and tool.may_change(use["input"]):
            self._refused.add(tool.name)
        elif tool and not result["is_error"]:
            self._refused.discard(tool.name)
            if NOT_APPLIED in result["content"]:
                self._is_waiting = True
            elif tool.may_change(use["input"]):
                self._written_by.append(tool.name)

    def sources(self) -> KnownSources:
        return self._sources

    def unsourced(self, text: str) -> list[str]:
        return self._sources.unsourced(text)

    def passing(self, delta: str) -> str:
        return self._links.feed(delta, self._sources.knows)

    def held_back(self) -> str:
        return self._links.flush(self._sources.knows)

    def checked(self, text: str) -> Reply:
        wording = self._situation.wording
        unsourced, spans, cited = self._sources.check(text)
        reply = Reply(
            content=text,
            citations=Citation.of(cited),
            unsourced=tuple(unsourced),
            unsourced_at=tuple(Place(start=start, end=end) for start, end in spans),
        )
        if unsourced:
            note = wording.say("unsourced", figures=listed(unsourced, "or"))
            reply = reply.followed_by(Reply(content=note))
        if correction := untrue_change(text, self._written_by, self._is_waiting, [*self._refused]):
            reply = reply.followed_by(Reply(content=wording.say(correction)))
        return reply

    def _learn(self, tool: Tool | None, use: Block, answer: str) -> None:
        if tool and tool.vouches:
            result = ToolResult(json.dumps(use["input"], ensure_ascii=False), answer)
            self._sources = replace(self._sources, results=(*self._sources.results, result))
