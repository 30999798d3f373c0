"""Sound answers to each of the builder's questions, for the sample owner."""

import json

from tests.claude.searches import found, search_in
from tests.claude.server import Answer


def segment(name, based_on=""):
    return {
        "name": name,
        "basedOn": based_on,
        "avatar": "Managers in their 40s who want to look current",
        "painPoints": ["An old photo", "Stiff in front of a camera", "No time"],
        "buyingTriggers": ["A job search"],
        "objections": ["A phone would do"],
        "position": "Be the calm one, where others are quick.",
        "claimIds": [],
    }


def package(tier, name, based_on, is_same, hours):
    return {
        "tier": tier,
        "name": name,
        "basedOn": based_on,
        "isSameService": is_same,
        "hours": hours,
        "features": ["Coaching for camera-shy people", "Two retouched images"],
        "description": "A calm session with guidance throughout.",
        "headline": "Look like yourself on a good day",
        "subtext": "No posing experience needed. We take it slowly.",
        "imageGuidance": "A client laughing between frames.",
        "bookingType": "TIMESLOT",
    }


SOUND = {
    "SegmentsDesign": {"segments": [segment("Job seekers", "Job seekers"), segment("Founders")]},
    "TiersDesign": {
        "packages": [
            package("entry", "Profile refresh", "Mini", True, "9"),
            package("popular", "Studio", "Studio", True, "9"),
            package("luxury", "Signature", "Studio", False, "4.5"),
        ]
    },
    "PlaybookDesign": {
        "platforms": [{"name": "LinkedIn", "why": "They are there to be hired."}],
        "calendar": [
            {"week": week, "platform": "LinkedIn", "kind": "educational", "idea": "What to wear."}
            for week in (1, 2, 3, 4)
        ],
        "funnel": [
            {"stage": s, "action": "Reply the same day."}
            for s in ("attract", "convince", "book", "keep")
        ],
    },
    "FocusDesign": {"focus": ["Fill weekday mornings.", "Tell existing clients the new prices."]},
}


def asked_for(request):
    return request.get("output_config", {}).get("format", {}).get("schema", {}).get("title")


def designer(request):
    if search_in(request):
        return found()
    kind = asked_for(request)
    return Answer(json.dumps(SOUND[kind]) if kind else "Tell me more.")
