from typing import Annotated
from urllib.parse import quote

from pydantic import Field

from functions.http.app import lambda_handler
from functions.http.owner import Owner, WorkspaceRoute, owner_router
from shared.business.check_ins import follow_time_zone
from shared.business.persona import VOICES, Voice
from shared.business.profile import stored_profile
from shared.business.settings import Settings, SettingsPatch, settings_of, update_settings
from shared.chat.wording import Wording
from shared.core.model import Model
from shared.store.records import Page

router = owner_router("/settings")


class VoicePreview(Model):
    id: Voice
    preview: str


class AuthenticatorKey(Model):
    secret: Annotated[str, Field(pattern="^[A-Z2-7]{16,128}$", examples=["A" * 32])]


class AuthenticatorLink(Model):
    url: str
    qr_code: str = Field(description="The same address, as a PNG in a data: URL.")


@router.get("")
def get_settings(owner: Owner) -> Settings:
    return settings_of(stored_profile(owner.store))


@router.patch("")
def patch_settings(owner: Owner, patch: SettingsPatch) -> Settings:
    settings = update_settings(owner, patch)
    follow_time_zone(owner.store)
    return settings


@router.get("/voices")
def list_voices() -> Page[VoicePreview]:
    previews = (VoicePreview(id=voice, preview=Wording(voice).say("preview")) for voice in VOICES)
    return Page(items=tuple(previews), next=None)


def link_authenticator(owner: Owner, key: AuthenticatorKey) -> AuthenticatorLink:
    """A key from Cognito, as an authenticator app takes it. Nothing is kept."""
    import segno  # few requests need it

    account = quote(f"Shingle:{owner.email}" if owner.email else "Shingle", safe=":@")
    url = f"otpauth://totp/{account}?secret={key.secret}&issuer=Shingle"
    return AuthenticatorLink(url=url, qr_code=segno.make_qr(url).png_data_uri(scale=4))


# With no receipt for repeats, which would store the key.
router.add_api_route(
    "/authenticator-link", link_authenticator, methods=["POST"], route_class_override=WorkspaceRoute
)

handler = lambda_handler(router)
