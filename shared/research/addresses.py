"""Web addresses: which host one names, whose site that is, and where one stands in a text."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any
from urllib.parse import urlsplit

from shared.core.patterns import LazyPattern

LONGEST_URL = 500

_HOST = r"(?:[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z][a-z0-9-]{1,62}"
_REST = r"""[^\s<>"“”]*"""
_ADDRESS = LazyPattern(
    rf"(?P<certain>(?i:\b[a-z]{{2,10}}://|\bwww\.){_REST})"
    rf"|(?<![\w@.-])(?P<host>(?:[\w-]{{1,63}}\.){{1,8}}[A-Za-z]{{2,24}})(?![\w@-])(?:[/?#]{_REST})?"
)
# In "at noon.Book now" a space is missing. These endings are an address's in any case.
_SURE_ENDINGS = r"(?i)com|net|org|biz|info|co|io|uk|ca|au|nz|ie|de|za|sg|xyz"
_OPENS_A_SENTENCE = r"A[mst]|Be|Book|Call|Do|Free|Here|How|I[nst]|M[ey]|New|Next|Now?|One|[ST]o|You"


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
        host = found["host"]
        if host and not host.rpartition(".")[2].islower():
            address = _capitalised_address(host, address)
        elif address == host and not _has_known_ending(host):
            continue
        if address:
            yield found.start(), found.start() + len(address)


def _capitalised_address(host: str, address: str) -> str:
    """As much of it as is an address: all of "Rival.Com", and the start of "rival.com.Then"."""
    while "." in host:
        name, _, ending = host.rpartition(".")
        is_sure = address != host or ending.islower() or re.fullmatch(_SURE_ENDINGS, ending)
        is_a_name = name != name.lower() and not re.fullmatch(_OPENS_A_SENTENCE, ending)
        is_shouted = ending.isupper() and re.search(r"[^\W\d]", name)
        if (is_sure or is_a_name or is_shouted) and _has_known_ending(host):
            return address
        host = address = name
    return ""


def _has_known_ending(host: str) -> bool:
    return bool(_suffixes().publicsuffix(host.lower(), accept_unknown=False))


@cache
def _suffixes() -> Any:  # noqa: ANN401 - the library has no types
    from publicsuffixlist import PublicSuffixList  # slow to load, and seldom needed

    return PublicSuffixList()
