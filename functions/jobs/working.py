"""What work in the background shares."""

from collections.abc import Iterator
from contextlib import contextmanager

from shared.business.workspace import Workspace
from shared.core.errors import ShingleError


@contextmanager
def unless_deleted(workspace: Workspace) -> Iterator[None]:
    """Work for an account that has gone just ends, with nothing to retry or raise an alarm on."""
    try:
        yield
    except ShingleError:
        if not workspace.store.whole.is_closed():
            raise
