"""The words that say how a thing is sold. The interview and imports read them alike."""

import re

from shared.core.patterns import LazyPattern
from shared.reading.price_words import FROM
from shared.reading.text import any_of, compiled, ends, holds
from shared.reading.units import NOUNS, OTHER_NOUNS

ON_REQUEST = LazyPattern(
    r"\b(?:p\.?o\.?a\b\.?|(?:priced?|prices|pricing|quoted?) (?:available )?(?:up)?on "
    r"(?:request|application|consultation)"
    r"|(?:please )?(?:ask|call|contact(?: me| us)?|[ei]nquire) for (?:a )?(?:quote|pric\w+))(?!\w)",
    re.IGNORECASE,
)
# Shingle's prices are what clients pay, so one that has tax on top is not yet a price.
BEFORE_TAX = LazyPattern(
    r"(?:\+ ?|\b(?:plus|before|ex|exc|excl|excluding)\.? )(?:[\d.]+% )?"
    r"(?:vat|gst|hst|(?:sales )?tax)\b",
    re.IGNORECASE,
)
# The storefront works a saving out, and one that was copied goes wrong at the first rise.
SAVING = LazyPattern(
    r"\(?\b(?:(?:you )?sav(?:e|es|ing)(?: you| of)?|was|rrp|normally):? [^\s\d]{0,3}\d[\d.,]*"
    r"(?<![.,])[^\s\w,]*",
    re.IGNORECASE,
)
EXTRA = LazyPattern(r"[ (,–—-]+(?:as an? )?(?:extra|add[- ]?on)\)?$", re.IGNORECASE)
# "Extra" needs a mark after it, since "Extra large dog" is a name.
_EXTRA_FIRST = (
    r"^(?:(?:optional )?(?:add[- ]?on(?: ?[:–—-] ?| (?!(?:services?|fee|package)$))"
    r"|extra(?: ?:| [-–—]) ?)|optional(?: extra | ?: ?)|\+ ?(?=[^\W\d]))(?=\w)"
)

ONE_MORE = (
    r"(?m)^(?:(?:each|every|per|an?) )?(?:extra|additional|second|further) "
    rf"(?:(?:{'|'.join(NOUNS.values())}|{OTHER_NOUNS})(?: hour)?|\w+s|\d+ ?min\w*)\W*(?:$|\()"
    r"|^add(?:[- ]?on\b| (?!vat))"
)
TAX = r"\.? ?(?:of )?(?:[\d.]+% )?(?:vat|gst|hst|(?:sales )?tax(?:es)?|mwst|btw|iva)"
# What an owner writes for themselves, and would not want a client to read.
PRIVATE = any_of(r"""mates?, haggl\w*, (?:for|if) cash, advertis\w*, margin, profit, note to self,
    (?:don['’]?t|do not|never) (?:say|tell|show|put|post|publish|share|mention),
    can go (?:down|lower), too (?:cheap|low), still pays?, gets? it for, old price,
    (?-i:(?:Mrs?|Ms|Miss)\.? [A-Z][a-z]+),
    (?:private|internal|confidential)(?: notes?)?(?= ?[:–—-] (?:[^\W\d]+ ){2}), for me only""")
FREE = any_of("free(?: of charge)?, no charge, complimentary, gratis, gratuit[eo]?, kostenlos")
# In place of a price, these say that there is none to show.
UNPRICED = any_of(r"""p\.?o\.?r, tb[cda], (?:up)?on (?:request|application|consultation), varies,
    quote[ds]?, by quot\w+, [ei]nquire, call, ask, negotiable, variable, auf anfrage, sur devis,
    a consultar""")
OWN_COST = any_of("costs? me, (?:direct|my) costs?, materials, supplies, expenses")

_FEES = any_of("""late, late[ -]payment, booking, reservation, admin, administration, card,
    administrative, processing, transaction, convenience, rebooking, lock-?out, returned[ -]check,
    restocking, travel, mileage, parking, platform, holding""")
# What a client may have to pay, though it is not a service.
CHARGES = any_of(rf"""deposits?, down ?payment, (?:non-?refundable|booking) retainer, penalt\w+,
    surcharges?, cancel\w*, no[ -]shows?, missed, reschedul\w+, lateness, forfeit\w*,
    late (?:pick-?ups?|payments?|arrivals?), minimum (?:order|purchase), order minimum,
    {_FEES} (?:fees?|charges?), anzahlung, kaution, storn\w+, ausfall\w+, \w*zuschlag, acompte,
    arrhes, annulation, dep[oó]sito, señal, fianza, anticipo, cancelaci[oó]n, caparra, acconto,
    aanbetaling, annulering\w*""")
_TERM = (
    rf"{CHARGES}|\d ?% (?:off|extra|discount)|\+ ?\d+ ?%|\d off\b(?![ -]peak)"
    r"|^\W*(?:travel|mileage|parking|congestion|fuel)\b(?=[^\w]| *$)"
    r"(?! (?:photo|shoot|plan|writ|vacc|clinic|size|cot))"
    r"|^\W*min(?:imum)?\.? (?:charge|spend|booking|fee|call)|^\W*(?:payment|balance)s?\b"
    r"|\b(?:discounts?(?! (?:price|rate|package))|gift (?:vouchers?|cards?|certificates?))\b"
    r"|\b(?:hours?|hrs?|days?)['’]? notice\b"
)
OF_TERMS = r"^\W*(?:booking )?(?:terms|polic(?:y|ies)|t ?& ?cs?|small print)\b"
# "Limescale deposit removal" is a service.
_ENDS_IN_WORK = r"^(?:[^\W\d]+ ){1,3}(?:removal|clean\w*|sweep|set-?up|repair|treatment|review)$"
_ADD_ONS = any_of(r"""extras(?! included), add[- ]?ons?, upgrades?, enhancements?, optional,
    (?:additional|extra) (?:services|options|treatments|items)""")


def is_a_term(text: str) -> bool:
    """A deposit, a travel fee or a cancellation rule, and so not a service."""
    return bool(holds(text, _TERM)) and not holds(text, _ENDS_IN_WORK)


def is_of_add_ons(heading: str) -> bool:
    """As "Extras" is. Under "Cuts and extras", only some are."""
    return bool(holds(heading, _ADD_ONS)) and not holds(
        heading, rf"(?<!extras)(?<!ons) (?:and|&) (?:{_ADD_ONS})"
    )


def without_extra(name: str) -> str:
    """ "Add-on: wax" and "Wax (extra)" say how it is sold, which is no part of its name."""
    return EXTRA.sub("", compiled(_EXTRA_FIRST).sub("", name))


def without_bound(name: str) -> tuple[str, bool]:
    """ "Balayage from" is "Balayage", whose price is the least that it costs."""
    bound = ends(name, rf"[ (,:–—-]*(?:prices? )?(?:{FROM})\)?[:.*]*")
    return (name[: bound.start()], True) if bound else (name, False)


def says_before_tax(remark: str) -> bool:
    """Like "All prices exclude VAT"."""
    added = r"(?<!no )(?<!not )(?:\bexclu\w+|subject to|not includ\w+)" + TAX
    is_about_one_amount = holds(remark, r"[£$€] ?\d")
    return bool(holds(remark[:200], f"{BEFORE_TAX.pattern}|{added}")) and not is_about_one_amount
