"""The time that one job takes, as an owner types it."""

from shared.business.answers import Answers
from shared.business.service import Service
from shared.interview.question import Patch, reading
from shared.reading.working_time import check_not_minutes, is_no_time

NO_TIME: Patch = {"hours": 0, "isAddOn": True, "tier": None}


def hours_for(service: Service, typed: str, answers: Answers) -> Patch:
    """What takes no time is an extra. Raises the question about a number that may be minutes."""
    if is_no_time(typed):
        return dict(NO_TIME)
    return {"hours": checked_time(service, typed, answers)} if typed else {}


def checked_time(service: Service, typed: str, answers: Answers) -> str:
    is_by_the_hour, goal = service.per == "hour", answers.income_goal
    price = None if is_by_the_hour or not service.price else service.price * service.units
    with reading(typed):
        check_not_minutes(typed, price, goal.yearly if goal else None)
    return typed
