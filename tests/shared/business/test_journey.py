from itertools import product
from typing import get_args

import pytest

from shared.business.journey import Journey, Move, State
from shared.core.errors import Conflict

# From, move, and to: without a storefront, and with one.
ALLOWED = {
    ("interviewing", "build"): ("researching", "researching"),
    ("researching", "finish_research"): ("building", "building"),
    ("researching", "fail"): ("interviewing", "active"),
    ("building", "propose"): ("pending_review", "pending_review"),
    ("building", "fail"): ("interviewing", "active"),
    ("pending_review", "approve"): ("active", "active"),
    ("pending_review", "reject"): ("interviewing", "active"),
    ("pending_review", "archive"): ("interviewing", "active"),
    ("interviewing", "restore"): ("pending_review", "pending_review"),
    ("active", "restore"): ("pending_review", "pending_review"),
    ("active", "undo"): ("pending_review", "pending_review"),
    ("active", "build"): ("researching", "researching"),
}


@pytest.mark.parametrize(("state", "move"), list(product(get_args(State), get_args(Move))))
def test_only_the_listed_moves_are_possible(state, move):
    if (state, move) in ALLOWED:
        reached = tuple(
            Journey(state=state, is_live=live).after(move).state for live in (False, True)
        )
        assert reached == ALLOWED[state, move]
    else:
        with pytest.raises(Conflict) as refusal:
            Journey(state=state).after(move)
        assert all((state, allowed) in ALLOWED for allowed in refusal.value.facts["allowedMoves"])


def test_only_approval_makes_a_business_live():
    waiting = Journey(state="pending_review")
    assert (waiting.after("approve").is_live, waiting.after("reject").is_live) == (True, False)
