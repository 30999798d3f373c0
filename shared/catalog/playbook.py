"""A marketing playbook: where to be seen, what to post and how to turn it into bookings."""

from typing import Literal

from shared.core.model import Model
from shared.store.records import Record

PostKind = Literal["educational", "engaging", "promotional", "testimonial"]
FunnelStage = Literal["attract", "convince", "book", "keep"]


class Platform(Model):
    name: str
    why: str


class Post(Model):
    week: int
    platform: str
    kind: PostKind
    idea: str


class FunnelStep(Model):
    stage: FunnelStage
    action: str


class SegmentPlaybook(Model):
    segment_id: str
    platforms: tuple[Platform, ...]
    calendar: tuple[Post, ...]
    funnel: tuple[FunnelStep, ...]


class Playbook(Model):
    segments: tuple[SegmentPlaybook, ...]


class PlaybookPage(Record):
    KIND = "playbook"

    proposal_id: str
    page: SegmentPlaybook

    def key(self) -> tuple[str, ...]:
        return (self.proposal_id, self.page.segment_id)
