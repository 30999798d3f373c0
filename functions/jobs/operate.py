"""What an operator does for one owner, as a test event in the Lambda console."""

from collections.abc import Mapping
from typing import Literal, Self
from urllib.parse import urlsplit

from pydantic import JsonValue, model_validator

from functions.logs import logger, logging_ids
from functions.public_pictures import withdrawing
from functions.wiring import Services, lambda_services
from shared.account.deletion import close_account, delete_owner
from shared.account.example import sample_of
from shared.account.invitation import invite
from shared.account.summary import summary_of
from shared.account.suspension import is_suspended, restore, suspend
from shared.advisor.config import set_suspension
from shared.aws.users import UserPool, Users
from shared.builder.starting import retry_build
from shared.business.journey import load_journey
from shared.business.workspace import Workspace
from shared.core.config import Engine
from shared.core.documents import parse
from shared.core.errors import Conflict, Invalid, NotFound, ShingleError
from shared.core.ids import is_id, owner_of
from shared.core.model import Model
from shared.core.text import EmailAddress, OptionalPhrase, Phrase

Answer = dict[str, JsonValue]
# These can be meant for the example alone. The rest are about the person.
_FOR_ONE_BUSINESS = ("retry_build", "advisor_off", "advisor_on", "delete_again")


class Command(Model):
    do: Literal[
        "find",
        "summary",
        "suspend",
        "restore",
        "delete",
        "invite",
        "second_factor_off",
        "retry_build",
        "advisor_off",
        "advisor_on",
        "delete_again",
    ]
    tenant_id: str | None = None
    slug: Phrase | None = None  # or the storefront's whole address
    email: EmailAddress | None = None
    reason: OptionalPhrase = ""  # for a suspension
    engine: Engine | None = None  # for a retry

    @model_validator(mode="after")
    def _names_one_owner(self) -> Self:
        if (self.tenant_id, self.slug, self.email).count(None) != 2:
            raise ValueError("must have exactly one of tenantId, slug and email")
        return self


def operate(command: Command, services: Services, users: Users) -> Answer:
    tenant_id = _tenant_named(command, services, users)
    if command.do not in _FOR_ONE_BUSINESS:
        tenant_id = owner_of(tenant_id)
    workspace = services.workspace(tenant_id, "operator", services.new_id())
    with logging_ids(tenant_id=tenant_id, correlation_id=workspace.correlation_id):
        logger.info("operator's command", command=command.do)
    with withdrawing(services, tenant_id):
        if command.do in _FOR_ONE_BUSINESS:
            return _for_business(command, workspace, services)
        if command.do == "delete":
            return {"tenantId": tenant_id} | _delete(workspace, services, users)
        return {"tenantId": tenant_id} | _for_owner(command, workspace, services, users)


def _tenant_named(command: Command, services: Services, users: Users) -> str:
    if command.do == "invite":
        if command.email is None:
            raise Invalid("invalid_input", "email: is needed for an invitation.")
        if services.config.sign_up == "closed":
            raise Conflict("sign_up_closed", "Sign-up is closed. Deploy with SignUp=invited.")
        if not services.config.mail_sender:
            return users.invite(command.email, None).tenant_id
        return invite(users, services.mailer, command.email, services.config.public_url).tenant_id
    if command.slug:
        return services.table.of_slug(_slug_in(command.slug)).tenant_id
    if command.tenant_id and is_id(command.tenant_id):
        if any(services.table.of_tenant(command.tenant_id).whole.documents(None)):
            return command.tenant_id
        user = users.find(command.tenant_id)
    else:
        user = users.find(command.email) if command.email else None
    if user is None:
        raise NotFound("tenant")
    return user.tenant_id


def _slug_in(address: str) -> str:
    try:
        path = urlsplit(address.lower()).path
    except ValueError:
        raise NotFound("storefront") from None
    return path.split("/s/", 1)[-1].partition("/")[0]


def _for_owner(command: Command, workspace: Workspace, services: Services, users: Users) -> Answer:
    def record(action: str) -> None:
        workspace.store.commit(workspace.audit(action, None, None))

    tenant_id, config = workspace.store.tenant_id, services.config
    if workspace.store.whole.is_closed():
        raise NotFound("tenant")
    example = services.table.of_tenant(sample_of(tenant_id))
    match command.do:
        case "suspend":
            suspend(workspace, example, command.reason, config.operator_contact)
            return {"isSuspended": True}
        case "restore":
            restore(workspace, example)
            return {"isSuspended": False}
        case "summary":
            record("account.viewed")
            user = users.find(tenant_id)
            summary = summary_of(workspace, example, user.email if user else None)
            return summary.model_dump(mode="json")
        case "second_factor_off":
            if users.find(tenant_id) is None:
                raise NotFound("sign-in")
            users.remove_second_factor(tenant_id)
            record("account.second_factor_removed")
        case "invite":
            record("account.invited")
            # Cognito's own mail has no address in it.
            return {} if config.mail_sender else {"passOn": f"{config.public_url}/"}
        case "find":
            record("account.found")
    return {}


def _delete(workspace: Workspace, services: Services, users: Users) -> Answer:
    store = workspace.store
    if not store.whole.is_closed():  # or this repeats one that was cut off
        if not is_suspended(store):
            detail = "Only a suspended account can be deleted. Other owners do it in Settings."
            raise Conflict("not_suspended", detail)
        store.commit(workspace.audit("account.deleted", None, None))
    delete_owner(store.tenant_id, services.table.of_tenant, services.files, users, workspace.now())
    # The history goes with the account, so this is the record that lasts.
    with logging_ids(tenant_id=store.tenant_id, correlation_id=workspace.correlation_id):
        logger.info("account deleted by the operator")
    return {"isDeleted": True}


def _for_business(command: Command, workspace: Workspace, services: Services) -> Answer:
    if command.do == "delete_again":  # the sweep does the erasing
        close_account(workspace.store, workspace.now())
        return {"isClosed": True}
    if command.do == "retry_build":
        build_id = load_journey(workspace.store).build_id or ""
        build = retry_build(workspace, services.workflow, build_id, command.engine, services.config)
        return {"buildId": build.id, "status": build.status}
    set_suspension(workspace, command.do == "advisor_off")
    return {"isSuspended": command.do == "advisor_off"}


def handler(event: Mapping[str, JsonValue], _context: object) -> JsonValue:
    services = lambda_services()
    users = UserPool(services.connection, services.config.user_pool_id)
    try:
        return operate(parse(Command, event), services, users)
    except ShingleError as refusal:
        return {"refused": refusal.detail}
