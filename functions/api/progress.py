from typing import Annotated

from fastapi import Query

from functions.http.app import lambda_handler
from functions.http.owner import Owner, owner_router
from shared.advisor.progress import Progress, Window, progress_of

router = owner_router("/progress")


@router.get("")
def get_progress(owner: Owner, window: Annotated[Window, Query()]) -> Progress:
    return progress_of(owner, window)


handler = lambda_handler(router)
