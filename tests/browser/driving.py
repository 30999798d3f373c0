"""Chromium, and an owner at its keyboard."""

import os
import re
import shutil
import uuid
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.samples import ROOT

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 860}}
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]
# Each window would otherwise start a renderer for an address bar that nobody sees.
_UNUSED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,"
    "PreloadTopChromeWebUI,SpareRendererForSitePerProcess,WebUIReloadButton,"
    "HttpsUpgrades,MediaRouter,OptimizationHints,Translate"
)
_LIGHT = ["--disable-gpu", "--disable-software-rasterizer", f"--disable-features={_UNUSED}"]
_AXE = ROOT / "tests/node_modules/axe-core/axe.min.js"
_RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]

expect.set_options(timeout=20_000)


@contextmanager
def chromium():
    path = os.environ.get("SHINGLE_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    assert path, "Chromium was not found. Run `make chromium`, or set SHINGLE_CHROMIUM to its path."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_QUIET + _LIGHT)


class Tab:
    """A page that remembers every script error and every breach of its security policy."""

    def __init__(self, browser, url, owner=None, **options):
        self.url, self.faults = url, []
        # With no GPU, drawing a spinner takes the processor that the build behind it needs.
        self.page = browser.new_context(**(DESKTOP | options), reduced_motion="reduce").new_page()
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("dialog", lambda dialog: self.faults.append(dialog.message))
        self.page.on(
            "console", lambda m: "Content Security Policy" in m.text and self.faults.append(m.text)
        )
        if owner:
            self.page.goto(f"{url}/health")
            self.keep_token(owner.headers["Authorization"].removeprefix("Bearer "))

    def keep_token(self, token):
        self.page.evaluate("token => localStorage.setItem('token', token)", token)

    def open(self, screen=""):
        self.page.goto(f"{self.url}/#/{screen}")
        return self.settled()

    def settled(self):
        expect(self.page.locator("main[aria-busy=false] h1")).to_be_attached()
        expect(self.page.locator("main p.waiting")).to_have_count(0)
        return self

    def button(self, name):
        # A dialog's button comes after the one of the same name that opened it.
        return self.page.get_by_role("button", name=name, exact=True).last

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def field(self, label):
        return self.page.get_by_label(label).last

    def fill(self, values, of=None):
        """By the start of each label, or in a grid by its column and its row."""
        for label, value in values.items():
            name = f"{label} for {of}" if of else re.compile(f"^{re.escape(label)}")
            self.field(name).fill(str(value))

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def sign_in(self, way="I have a business"):
        self.page.get_by_role("button", name=way).click()
        self.field("Your email").fill(f"{uuid.uuid4()}@example.com")
        self.press("Continue")

    @property
    def replies(self):
        return self.page.locator(".bubble.assistant:not(.streaming)")

    @contextmanager
    def answered(self):
        expect(self.replies.first).to_be_attached()
        before = self.replies.count()
        yield
        expect(self.replies.nth(before)).to_be_attached()
        expect(self.button("Send")).to_be_visible()

    def type(self, text):
        self.field("Your message").fill(text)
        self.page.keyboard.press("Enter")

    def say(self, *texts):
        for text in texts:
            with self.answered():
                self.type(text)

    def choose(self, *labels):
        for label in labels:
            with self.answered():
                self.press(label)

    def tab_to(self, name):
        focused = (
            "() => { const e = document.activeElement; return (e.labels?.[0] ?? e).innerText }"
        )
        for _ in range(150):
            self.page.keyboard.press("Tab")
            if self.page.evaluate(focused).startswith(name):
                return
        raise AssertionError(f"Tab never reaches {name}")

    def check(self, name):
        """That it is accessible and fits the screen. SHINGLE_SCREENSHOTS keeps a picture of it."""
        page = self.page
        if folder := os.environ.get("SHINGLE_SCREENSHOTS"):
            scheme = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
            file = f"{name}-{page.viewport_size['width']}{'-dark' * scheme}.png"
            page.screenshot(path=f"{folder}/{file}", full_page=True, caret="initial")
        if not page.evaluate("'axe' in window"):
            page.evaluate(_AXE.read_text(encoding="utf-8"))
        options = {"runOnly": _RULES, "iframes": False, "preload": False}
        options["resultTypes"] = ["violations"]
        found = page.evaluate("options => axe.run(options).then(r => r.violations)", options)
        assert not found, (name, [(v["id"], v["nodes"][0]["html"]) for v in found])
        width = page.evaluate("document.documentElement.scrollWidth")
        assert width <= page.viewport_size["width"], name
