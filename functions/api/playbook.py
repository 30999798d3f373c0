from functions.http.app import lambda_handler
from functions.http.owner import Owner, owner_router
from shared.catalog.live import Catalog
from shared.catalog.playbook import Playbook, playbook_of

router = owner_router("/playbook")


@router.get("")
def get_playbook(owner: Owner) -> Playbook:
    catalog = owner.store.find(Catalog)
    return playbook_of(owner.store, catalog.proposal_id) if catalog else Playbook(segments=())


handler = lambda_handler(router)
