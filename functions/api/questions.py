from functions.http.app import lambda_handler
from functions.http.owner import Owner, owner_router
from shared.advisor.questions.wordings import WORDINGS
from shared.core.model import Model
from shared.store.records import Page

router = owner_router("/advisor/questions")


class AdvisorQuestion(Model):
    id: str
    question: str


@router.get("")
def list_questions(owner: Owner) -> Page[AdvisorQuestion]:
    each = (AdvisorQuestion(id=id_, question=wording) for id_, wording in WORDINGS.items())
    return Page(items=tuple(each), next=None)


handler = lambda_handler(router)
