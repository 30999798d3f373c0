"""Web addresses: which host one names, whose site that is, and where one stands in a text."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any
from urllib.parse import urlsplit

LONGEST_URL = 500

_HOST = r"(?:[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z][a-z0-9-]{1,62}"
_REST = r"""[^\s<>"“”]*"""
_ADDRESS = re.compile(
    rf"(?P<certain>(?i:\b[a-z]{{2,10}}://|\bwww\.){_REST})"
    rf"|(?<![\w@.-])(?P<host>(?:[\w-]{{1,63}}\.){{1,8}}[a-z]{{2,24}})(?![\w@-])(?:[/?#]{_REST})?"
)


def host_of(url: str) -> str | None:
    """None unless it is an http or https address that every parser would read the same way."""
    if len(url) > LONGEST_URL or re.search(r"[\s\\<>\"\x00-\x1f\x7f]", url):
        return None
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").rstrip(".").encode("idna").decode()
    except ValueError:
        return None
    is_plain = parts.scheme in ("http", "https") and "@" not in parts.netloc
    return host if is_plain and re.fullmatch(_HOST, host) else None


def with_scheme(typed: str) -> str:
    return typed if re.match(r"[a-z][a-z0-9+-]*:", typed, re.IGNORECASE) else f"https://{typed}"


def is_within(host: str, domains: Iterable[str]) -> bool:
    return any(host == domain or host.endswith(f".{domain}") for domain in domains)


def site_of(host: str) -> str | None:
    """The domain that one party registered: "a.co.uk" for "www.a.co.uk", and None for "co.uk"."""
    site: str | None = _suffixes().privatesuffix(host)
    return site


def page_of(url: str) -> str:
    """An address without what makes no difference to the page."""
    host, slash, path = re.sub(r"(?i)^(?:https?://)?(?:www\.)?|#.*", "", url).partition("/")
    return f"{host.lower()}{slash}{path}".rstrip("/")


def addresses_in(text: str) -> Iterator[tuple[int, int]]:
    """Where each starts and ends, with or without its scheme. An email is not one."""
    for found in _ADDRESS.finditer(text):
        address = found[0].rstrip(".,;:!?'’*_`]")
        while address.endswith(")") and address.count(")") > address.count("("):
            address = address[:-1].rstrip(".,;:!?")
        has_path = address != found["host"]
        if has_path or _suffixes().publicsuffix(found["host"], accept_unknown=False):
            yield found.start(), found.start() + len(address)


@cache
def _suffixes() -> Any:  # noqa: ANN401 - the library has no types
    from publicsuffixlist import PublicSuffixList  # slow to load, and seldom needed

    return PublicSuffixList()
