"""The second factor, against a mock of Cognito, History, and what a suspended person sees."""

import pytest

from tests.browser.driving import PHONE
from tests.samples import photo

SECRET, CODE = "JBSWY3DPEHPK3PXP" * 3 + "JBSW", "123456"
MOCK = "http://localhost:9/"  # the tab answers for it, and nothing is sent
HOSTED = {"sign_in_url": MOCK.rstrip("/"), "cognito_url": MOCK, "sign_up": "invited"}
APPEALS = {"operator_contact": "appeals@example.com"}


class Cognito:
    def __init__(self, tab, owner):
        self.is_proved = self.is_on = False
        self._allowed = {"Access-Control-Allow-Origin": tab.url}
        tokens = {"id_token": owner.headers["Authorization"].split()[1], "access_token": "access"}
        tab.page.evaluate("localStorage.setItem('refresh', 'refresh')")
        tab.page.route("**/oauth2/token", lambda r: r.fulfill(headers=self._allowed, json=tokens))
        tab.page.route(MOCK, self._answer)

    def _answer(self, route):
        sent, status, answer = route.request.post_data_json, 200, {}
        assert sent["AccessToken"] == "access"
        match route.request.headers["x-amz-target"].partition(".")[2]:
            case "GetUser" if self.is_on:
                answer = {"UserMFASettingList": ["SOFTWARE_TOKEN_MFA"]}
            case "AssociateSoftwareToken":
                answer = {"SecretCode": SECRET}
            case "VerifySoftwareToken" if sent["UserCode"] == CODE:
                self.is_proved, answer = True, {"Status": "SUCCESS"}
            case "VerifySoftwareToken":
                status, answer = 400, {"__type": "EnableSoftwareTokenMFAException"}
            case "SetUserMFAPreference":
                self.is_on = self.is_proved and sent["SoftwareTokenMfaSettings"]["Enabled"]
        route.fulfill(status=status, headers=self._allowed, json=answer)


@pytest.mark.parametrize("config", [HOSTED | APPEALS])
def test_an_invited_owner_adds_a_second_factor_and_once_suspended_can_still_export(
    open_tab, owner, product
):
    open_tab(**PHONE).open().sees("by invitation")
    tab = open_tab(owner, **PHONE)
    cognito = Cognito(tab, owner)
    tab.open("settings").press("Set it up")
    link = tab.page.get_by_role("link", name="open it in one").get_attribute("href")
    assert link == f"otpauth://totp/Shingle:{owner.email}?secret={SECRET}&issuer=Shingle"
    tab.fill({"The six digits": "654321"})
    tab.press("Turn on")
    tab.sees("not the one that your app shows")
    assert not cognito.is_on
    tab.fill({"The six digits": "123 456"})
    tab.press("Turn on")
    tab.sees("On. Signing in takes")
    tab.press("Turn it off", "Turn off")
    tab.sees("Off. With it on")

    product.operate(do="suspend", email=owner.email, reason="<b>Spam</b>")
    tab.open("history").sees("“<b>Spam</b>”")
    with tab.page.expect_download() as saved:
        tab.press("Download everything")
    assert SECRET not in saved.value.path().read_text()
    appeal = tab.page.get_by_role("link", name="appeals@example.com")
    assert appeal.get_attribute("href") == "mailto:appeals@example.com"
    tab.press("Check again")
    tab.sees("It is still suspended.")
    tab.check("suspended")
    product.operate(do="restore", email=owner.email)
    tab.press("Check again")
    tab.sees("Your account is restored")


def test_history_names_a_picture_and_local_settings_explain_the_second_factor(tab, owner):
    package = owner.publish()["packages"][0]
    path = f"/v1/branding/photos/{package['id']}"
    for address in (path, path, "/v1/branding/logo"):
        owner.send("PUT", address, content=photo(40, 40))
    owner.ok("DELETE", path)
    lines = tab.open("history").page.locator(".rows p[dir]").all_inner_texts()
    name = f"Photo of {package['name']}"
    # The first is the time zone that the app has just set.
    assert lines[1:5] == [f"{name} removed", "Logo added", f"{name} changed", f"{name} added"]
    tab.open("settings").sees("two-step sign-in exist only where Shingle is hosted on AWS")
