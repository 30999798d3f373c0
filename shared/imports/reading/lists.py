"""A whole price list: a workbook's sheets, or text that may be a table or may be lines."""

import re
from collections import Counter
from itertools import zip_longest

from shared.imports.reading import kinds
from shared.imports.reading.cells import looks_like_a_price
from shared.imports.reading.columns import is_header
from shared.imports.reading.lines import read_lines
from shared.imports.reading.sheets import DELIMITERS, delimited, sheets_in
from shared.imports.reading.tables import read_sheet
from shared.imports.rows import LeftOut, Reading, check_count

_SAMPLED = 40  # lines, to tell the delimiter by


def read_workbook(content: bytes, home: str) -> Reading:
    sheets, whole = [sheet for sheet in sheets_in(content) if sheet.lines], Reading([], [])
    if not sheets:
        raise kinds.empty()
    for sheet in sheets:
        if sheet.is_hidden:
            whole.left_out.append(LeftOut(where=f"“{sheet.name}”", text="", why="hidden sheet"))
            continue
        is_one_column = all(len(line.filled) == 1 for line in sheet.lines)
        text = "\n".join(line.filled[0] for line in sheet.lines)
        reading = read_text(text, home) if is_one_column else read_sheet(sheet, home)
        whole.rows.extend(reading.rows)
        whole.left_out.extend(reading.left_out)
        check_count(len(whole.rows))
    return whole


def read_text(text: str, home: str) -> Reading:
    if not re.search(r"\w", text):
        raise kinds.empty()
    # Excel's own way of naming the delimiter. The line stays, so that row numbers hold.
    text = re.sub(r'^\ufeff?"?sep=."?', "", text, flags=re.IGNORECASE)
    score, delimiter = max((_fit(text, delimiter), delimiter) for delimiter in DELIMITERS)
    reading = read_sheet(delimited(text, delimiter), home) if score[0] else read_lines(text, home)
    check_count(len(reading.rows))
    return reading


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    """How much like a table it is when split there: by kind, and then by width."""
    if delimiter not in text:
        return 0, 0
    sample = delimited(text, delimiter, _SAMPLED)
    lines = sample.lines
    # A price's heading with no name's beside it counts only over a row as wide as itself.
    for line, below in zip_longest(lines, lines[1:]):
        if is_header(line, is_first=below is not None and len(below.cells) == len(line.cells)):
            return 3, len(line.filled)
    widths = Counter(len(line.cells) for line in lines if len(line.filled) > 1)
    if not any(looks_like_a_price(cell) for line in lines for cell in line.filled[1:]):
        return 0, 0
    [(width, count)] = widths.most_common(1)
    if 2 * count < len(lines):
        return 0, 0
    if delimiter != ",":
        return 2, width
    # "Deep clean, 4 hours, £140" is a line that someone typed, and a file's commas have no space.
    is_a_file = count == widths.total() and re.search(r'[^\d\s],\S|",', text)
    return (1, width) if is_a_file else (0, 0)
