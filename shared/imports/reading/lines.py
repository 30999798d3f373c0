"""Rows from lines of text, like "Deep clean – from £140, about 4 hrs"."""

import re
from collections.abc import Iterator

from shared.core.amounts import NUMBER, amount_pattern, plain
from shared.core.currency_marks import mark_pattern
from shared.core.durations import DURATION
from shared.core.text import capitalised, shortened
from shared.imports.reading.cells import FREE, Habits, mark_in, read_price
from shared.imports.reading.columns import is_on_request
from shared.imports.reading.details import checked, duration_in, hours_of, is_a_total, spelled_out
from shared.imports.rows import MOST_ROWS, LeftOut, Reading, Row, Source, check_count
from shared.research.price_reader import read_prices

_LONGEST_LINE = 2000
_MOST_WORDS = 9  # in a name; more is a sentence
_EDGE = " \t.,;:|=…·•*_@()-–—"
_BULLET = r"^(?:[-–—*•·▪►✓]+|\d{1,3}[.)]) +"
_BOUND = (
    r"(?:(?:prices? )?(?:start(?:s|ing)? (?:at|from)|from|up to|between|ab|à partir de|desde) *)"
)
_ROUGHLY = r"(?:(?:takes|lasts|for|about|approx\w*\.?|around|roughly|circa|ca\.|~) *)*"
_RANGE = rf"(?:{NUMBER} ?(?:[-–—]|to) ?)?"
_LINKS = r"(?i)(?:\s+(?:is|are|costs?|at|for|only|just|price:?))+$"
_OPENING = (
    r"(?i)^(?:(?:and|or|also|plus|hi|hello)\W+|(?:i|we) (?:charge|do|offer) +"
    r"|(?:my|our|an?|the) +(?-i:(?=[a-z])))+"
)
# With no currency, a price follows a separator or ends the line, and only its unit follows it.
_BARE = (
    r"(?:^|(?<=[-–—:=|,.] )|(?<=[:=])|(?<=\.\.)|(?<=[^\W\d],)|(?<=from )|(?<=\w )(?=[\d.,]+$))"
    rf"{NUMBER}(?: ?[-–] ?{NUMBER})?(?=\+?(?: ?/ ?\w+| (?:per|an?) \w+)?(?:$|[,;(] ?\D|, | [-–(]))"
)
_NO_PRICE = r"(?i)(?<=\w) (?:19|20)\d\d$|\d{3,5}[ -]\d{3,4}[ -]?\d{3,4}|\b(?:tel|phone|call|page)\b"
_PARTS = r"(?<!\d), +|, +(?!\d)|; *| +and +(?=\D)|(?<=[a-z\d])\. +(?=[A-Z])| +[|•/] +"
_SENTENCE = r"(?i)\b(?:i|i'm|we|you|your|my|our|it's|hi|thanks)\b"
_OWN_COST = r"\b(?:costs? me|my costs?|materials|supplies)\b:? *"


def read_lines(text: str, home: str) -> Reading:
    lines = [(n, plain(line)) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
    check_count(len(lines) // 3)
    check_count(sum(bool(mark_in(line[:_LONGEST_LINE])) for _, line in lines) - MOST_ROWS // 10)
    habits = Habits.of(home, (line for _, line in lines))
    reading, category, label = Reading([], []), "", ""
    for index, (number, line) in enumerate(lines):
        said = re.sub(_BULLET, "", line[:_LONGEST_LINE])
        source = Source(where=f"line {number}", text=shortened(line, 200))
        following = lines[index + 1][1] if index + 1 < len(lines) else ""
        pieces = list(_pieces(f"{label} {said}".strip())) if _price_start(said) is not None else []
        if pieces and not is_a_total(_parts(pieces[0])[0]):
            reading.rows.extend(
                checked(_row(piece, source, habits, category, len(pieces) > 1)) for piece in pieces
            )
        elif not pieces and _is_a_bare_price(following):
            label = f"{said}:"
            continue
        else:
            is_heading = not pieces and len(said.split()) <= 5 and not re.search(r"[\d.!?@,]", said)
            category = (
                said.strip(_EDGE)
                if is_heading and not re.search(r"(?i)price|rates", said)
                else category
            )
            why = "total" if pieces else "heading" if is_heading else "no price"
            reading.left_out.append(LeftOut(**dict(source), why=why))
        label = ""
    return reading


def is_prose(reading: Reading) -> bool:
    """Whether it is sentences more than a list, which a model reads better."""
    wordy = [row for row in reading.rows if row.confidence == "low" and not row.question]
    return not reading.rows or 3 * len(wordy) >= len(reading.rows)


def _marked(line: str) -> list[re.Match[str]]:
    """In "Level 2 £50" the sign belongs to what follows it."""
    mark = mark_pattern()
    pattern = rf"(?P<before>{mark}) ?{NUMBER}|{NUMBER}k? ?{mark}(?! ?\d+(?![\d ]*(?:h|min)))"
    return list(re.finditer(pattern, line, re.IGNORECASE))


def _price_start(line: str) -> int | None:
    """Where its price begins: an amount with a currency, a last bare number, or a word like POA."""
    if marked := _marked(line):
        start = marked[0].start()
        low = (
            None
            if marked[0]["before"]
            else re.search(rf"(?<=[\s:]){NUMBER}(?:[-–]| to | bis )$", line[:start])
        )
        return low.start() if low else start
    timeless = DURATION.sub(lambda found: "~" * len(found[0]), line)
    if (bare := re.search(_BARE, timeless)) and not re.search(_NO_PRICE, line):
        return bare.start()
    worded = re.search(r"(?<=[-–—:=|,]) *([^\W\d][\w. ]{1,24})$|(?<= )((?-i:POA|TBC))$", line)
    is_a_price = worded and (
        is_on_request(worded[0]) or re.fullmatch(FREE, worded[0].strip(), re.IGNORECASE)
    )
    return worded.start() if worded and is_a_price else None


def _is_a_bare_price(line: str) -> bool:
    return _price_start(line) is not None and not _parts(line)[0]


def _pieces(line: str) -> Iterator[str]:
    """ "Cut £30, colour £60" is two rows, and "£30, or £25 for students" is one, in doubt."""
    parts = re.split(_PARTS, line)
    piece, position = "", 0
    for part in parts:
        start = line.index(part, position)
        marked = _marked(part)
        name = re.sub(f"(?i){_BOUND}|{_OWN_COST}", "", part[: marked[0].start()]) if marked else ""
        is_named = len(re.findall(r"[^\W\d]", name)) > 2 and not re.match(
            r"(?i)\s*(?:or|plus|was|then|with|\+)\b", name
        )
        if is_named and _marked(piece):
            yield piece
            piece, position = "", start
        piece, position = piece + line[position : start + len(part)], start + len(part)
    yield piece


def _parts(piece: str) -> tuple[str, str, str]:
    """Its name, its price with the words that belong to it, and whatever follows."""
    start = _price_start(piece) or 0
    if bound := re.search(f"(?i)\\b{_BOUND}$", piece[:start]):
        start = bound.start()
    before, priced = piece[:start], piece[start:]
    mentions = read_prices(priced, "USD") if mark_in(priced) else []
    ending = re.search(r",(?!\d)|[;(]| [-–—] (?=[^\W\d])|\. ", priced)
    end = mentions[0].end if mentions else 0
    if not mentions or re.match(r"(?i)\+| ?(?:and up|or more|upwards?|onwards)", priced[end:]):
        end = ending.start() if ending else len(priced)
    name, after = (
        re.sub(_LINKS, "", before.strip(_EDGE.replace(")", ""))).strip(" :-–—,"),
        priced[end:],
    )
    if not name:
        name, _, after = re.sub(r"(?i)^\W*(?:for (?:an? |the )?)?", "", after).partition(",")
    return name.strip(" ."), priced[:end], after


def _row(piece: str, source: Source, habits: Habits, category: str, is_shared: bool) -> Row:
    name, price, after = _parts(piece)
    cost = None
    if own := re.search(rf"(?i){_OWN_COST}({amount_pattern()})", after):
        cost, after = (
            read_price(own[1], source.where, habits, None, None).amount.price,
            after.replace(own[0], ""),
        )
    mentions = read_prices(piece, habits.home)
    per = mentions[0].price.per if mentions else None
    priced = read_price(
        f"{price} {after}" if _marked(after) else price, source.where, habits, None, per
    )
    name, after = spelled_out(name), spelled_out(after)
    duration = duration_in(after) or duration_in(name)
    if duration:
        timing = rf"{_ROUGHLY}{_RANGE}{re.escape(duration[0])}"
        # "Massage (60 min)" and "Massage (90 min)" are told apart by it, so it stays in brackets.
        name = re.sub(rf"(?i) *[-–—,:|] +{timing}$", "", name)
        after = re.sub(f"(?i){timing}", "", after)
    description = after.replace("()", "").strip(_EDGE)
    is_wordy = len(name.split()) > _MOST_WORDS or bool(re.search(_SENTENCE, name))
    is_sure = bool(mentions) and not is_shared
    return Row(
        **dict(priced.amount),
        name=capitalised(re.sub(_OPENING, "", name)) if is_shared or is_wordy else name,
        hours=hours_of(duration[0], is_in_minutes=False) if duration else None,
        direct_cost=cost,
        description=description,
        category=category,
        is_currency_stated=priced.is_currency_stated,
        confidence="low" if is_wordy else "high" if is_sure else "medium",
        source=source,
        question=priced.question,
    )
