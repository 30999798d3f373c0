"""Takes unknown links, and citation markers that lead nowhere, out of a model's text."""

import re
from collections.abc import Callable

from shared.core.patterns import LazyPattern
from shared.research.addresses import addresses_in, host_of, is_within, site_of, with_scheme

Knows = Callable[[str], bool]

# Governments and their tax offices, with every name under them.
_OFFICIAL = """gov gov.uk gov.scot gov.wales gov.ie revenue.ie citizensinformation.ie gc.ca
    canada.ca revenuquebec.ca gov.bc.ca ontario.ca alberta.ca gov.au govt.nz gov.za gov.in gov.sg
    gov.hk gov.ph gov.my gov.ng go.ke gov.ae europa.eu gouv.fr urssaf.fr bund.de elster.de
    bundesfinanzministerium.de gob.es gov.it gov.pt gov.pl gv.at admin.ch belastingdienst.nl
    skatteverket.se gob.mx gov.br go.jp"""

_GONE = "\x00"  # stands where an address was, until the words around it are mended
_LEADS = (
    r"(?:see(?: also)?|visit|check(?: out)?|(?:read |learn )?more(?: at)?|details(?: at)?|sources?"
    r"|link|here|at|via|from|per|according to)"
)
_MARKER = LazyPattern(
    r"(?i) *(?:\[(?:\^\w{1,12}|\d{1,2}(?: ?[,–-] ?\d{1,2})*|citation needed"
    r"|(?:source|claim|ref|cite|citation)s?(?:[ :_-]+[\w-]{0,30}\d[\w-]{0,30})?)\](?!\()"
    r"|【[^】\n]{0,40}】)|</?cite\b[^>\n]{0,80}>"
)
_LINK = LazyPattern(r"!?\[([^\[\]\n]{0,200})\]\(((?:[^\s()]|\([^\s()]*\))+)(?: \"[^\"\n]*\")?\)")
_SAYS_NOTHING = rf"(?i)(?:{_LEADS}|\d+)?"
_ASIDES = (
    rf"(?i) *[(<](?:{_LEADS}:? )*{_GONE}\d*;[)>]",
    rf"(?i)(?:(?<=[.!?]) +|^ *(?:[-*] )?)(?:{_LEADS}:? )*{_GONE}\d*;(?:[.!]|$)",
    rf"(?i)(?:[,;:]| [-–—])?(?: {_LEADS}:?)+ {_GONE}\d*;(?=[.,;!?)]|$)",
    rf"(?:[:,]| [-–—]) {_GONE}\d*;(?=[.;!?)]|$)",
)
# The end of a text that more could turn into something to take out, with what leads up to it.
_LEAD_WORDS = "|".join(sorted(set(re.findall(r"[a-z]{2,}", _LEADS)) | {"source"}))
_OPEN_END = LazyPattern(
    rf"(?i)(?:[ ,;:(<*–—-]|\b(?:{_LEAD_WORDS})\b)*"
    r"(?:[!-~]*(?:\[[^\]\n]{0,200}(?:\][^\s]*(?: \"[^\"\n]*\"?)?)?|<cite[^>\n]*|【[^】\n]*)|\S*)\Z"
)
_MAY_OPEN_A_LINK = (*_LEAD_WORDS.split("|"), "https", "www", "ftp")
_LONGEST_HELD = 800


def is_official(address: str) -> bool:
    host = host_of(with_scheme(address))
    return bool(host and is_within(host, _OFFICIAL.split()))


def tidied(text: str, knows: Knows) -> str:
    """A link keeps its words. An address that was an aside goes, and any other leaves a name."""
    names: list[str] = []

    def gone(address: str) -> str:
        site = site_of(host_of(with_scheme(address)) or "") or ""
        name = site.partition(".")[0]
        as_written = re.search(re.escape(name), address, re.IGNORECASE)
        names.append(as_written[0] if name and as_written else "a website")
        return f"{_GONE}{len(names) - 1};"

    def unlinked(link: re.Match[str]) -> str:
        label, target = link.groups()
        if all(knows(target[start:end]) for start, end in addresses_in(target)):
            return link[0]
        if re.fullmatch(r"\^?\d+", label):
            return "[0]"  # a marker now, and dropped with the rest
        return gone(target) if re.fullmatch(_SAYS_NOTHING, label) else label

    text = _MARKER.sub("", _LINK.sub(unlinked, text.replace(_GONE, "")))
    for start, end in reversed(list(addresses_in(text))):
        if not knows(text[start:end]):
            text = text[:start] + gone(text[start:end]) + text[end:]
    if not names:
        return text
    for aside in _ASIDES:
        text = re.sub(aside, "", text, flags=re.MULTILINE)
    return re.sub(rf"{_GONE}(\d+);", lambda place: names[int(place[1])], text)


class LinkFilter:
    """Tidies streamed text, and holds back only what may be a link or lead up to one."""

    def __init__(self) -> None:
        self._before = ""  # the last letter passed on, which says whether a sentence has ended
        self._word = ""  # the part of the current word that has been passed on
        self._held = ""

    def feed(self, delta: str, knows: Knows) -> str:
        text = self._held + delta
        open_end = _OPEN_END.search(text, max(0, len(text) - _LONGEST_HELD))
        is_plain = not open_end or self._is_a_plain_word(open_end[0], open_end.start() == 0)
        cut = open_end.start() if open_end and not is_plain else len(text)
        for whole in (*_MARKER.finditer(text), *_LINK.finditer(text)):
            cut = whole.start() if whole.start() < cut < whole.end() else cut
        self._held = text[cut:]
        return self._pass(text[:cut], knows)

    def flush(self, knows: Knows) -> str:
        passed = self._pass(self._held, knows)
        self._before = self._word = self._held = ""
        return passed

    def _is_a_plain_word(self, end: str, follows_passed: bool) -> bool:
        if not re.fullmatch(r" *[\w'’$£€%]+", end):
            return False
        goes_on = follows_passed and self._word and not end.startswith(" ")
        word = end.strip().lower()
        return bool(goes_on) or not any(one.startswith(word) for one in _MAY_OPEN_A_LINK)

    def _pass(self, text: str, knows: Knows) -> str:
        if not text:
            return ""
        whole, seen = self._word + text, len(self._word)
        kept, rest = "", text
        # A word that has been passed on may turn out to begin an address. It stays, as a name.
        for start, end in addresses_in(whole):
            if start < seen < end:
                kept, rest = whole[seen:end], whole[end:]
                kept = kept if knows(whole[start:end]) else re.split(r"[^\w-]", kept)[0]
        self._word = re.split(r"[^\w-]", whole)[-1]
        before, self._before = self._before, text[-1] if text[-1] in ".!?\n" else "§"
        return kept + tidied(before + rest, knows)[len(before) :]
