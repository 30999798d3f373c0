"""A yes or a no as thumbs and dialects spell it: "ye", "yws", "yesss", "naw"."""

import re
from functools import cache

_SAID = {
    "yes": "yes yeah yep yup ya yah yh yeap yer yas yis ok okay okey oki k aye",
    "no": "no nope nah naw nay nae na",
}
_MISTYPED = {"yes": ("yes", "yeah", "yep", "okay"), "no": ("nope",)}
_KEYS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_SIGNS = {"\N{THUMBS UP SIGN}": "yes", "\N{THUMBS DOWN SIGN}": "no"}


def respelled(text: str) -> str:
    """With a plain "yes" or "no" for a first word that is nearly one."""
    first = re.match(rf"[a-z]+(?=$|[\s,.!])|[{''.join(_SIGNS)}]", text, re.IGNORECASE)
    meant = first and _spellings().get(_undoubled(first[0].lower()))
    return meant + text[first.end() :] if first and meant else text


@cache
def _spellings() -> dict[str, str]:
    slips = {s: meant for meant, words in _MISTYPED.items() for w in words for s in _slips(w)}
    said = {word: meant for meant, words in _SAID.items() for word in words.split()}
    return slips | said | _SIGNS


def _slips(word: str) -> set[str]:
    """A letter dropped, swapped with the next, or missed by a key. "Hope" is no "nope"."""
    slips = set()
    for n in range(1, len(word)):
        before, letter, after = word[:n], word[n], word[n + 1 :]
        row = next(row for row in _KEYS if letter in row)
        beside = row[max(row.index(letter) - 1, 0) : row.index(letter) + 2]
        slips |= {before + key + after for key in (*beside, "")}
        slips.add(before + after[:1] + letter + after[1:])
    return set(map(_undoubled, slips))


def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word)
