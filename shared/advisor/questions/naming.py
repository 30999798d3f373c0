"""Which of the owner's services some words name: whole, in part, or misspelt."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from shared.advisor.questions.words import respelt, stem, stems_in, vocabulary, words_in
from shared.catalog.catalog import Package
from shared.catalog.live_catalog import LiveCatalog

_JOINING = frozenset(("of", "and", "n", "the", "a", "for", "with", "in", "to", "per"))
_BEFORE_A_VERB = frozenset(("i", "we", "to", "please", ""))
_NOUNS_OF_ANY_TRADE = {"client", "job", "offering", "price", "cost", "tax", "post", "holiday"}
_UNITS = "hour day week weekend fortnight month quarter year half"
_SAME_TRADE = 5  # letters in common, as "clean" has with "cleaner"


@dataclass(frozen=True)
class Mention:
    packages: tuple[Package, ...]  # all that fit equally well
    start: int  # in words
    end: int
    is_everyday: bool  # its words have a meaning of their own, as "studio" and "cut" do
    is_whole: bool  # a whole name, and not a part of one


def mentions_in(words: Sequence[str], live: LiveCatalog, everyday: Container[str]) -> list[Mention]:
    """`everyday` has the stems that owners of any trade use."""
    spelt = {word for package in live.catalog.packages for word in words_in(package.name)}
    names = [(p, frozenset(stems_in(p.name)) - _JOINING) for p in live.catalog.packages]
    known = frozenset[str]().union(*(name for _, name in names))
    stems = [
        stem(word if stem(word) in known or stem(word) in everyday else _mended(word, spelt))
        for word in words
    ]
    trade = [word[:_SAME_TRADE] for word in words_in(live.details.trade)]

    def is_telling(one: str) -> bool:
        return one.isalpha() and one not in everyday and one[:_SAME_TRADE] not in trade

    # "A pair of hands" and "fully booked" name no hand stripping or full groom.
    idioms = [range(start, end) for start, end, _ in vocabulary().meanings_in(stems)]
    found = []
    for start, end in _runs(stems, [name for _, name in names]):
        run = frozenset(stems[start:end]) - _JOINING
        whole = tuple(package for package, name in names if name == run)
        is_in_an_idiom = any(
            start in one and end - 1 in one and len(one) > end - start for one in idioms
        )
        tells = any(map(is_telling, run)) or (
            end - start == 1 and _is_short_for(words, start, live)
        )
        tells = tells and not is_in_an_idiom
        is_a_verb = end - start == 1 and (words[start - 1] if start else "") in _BEFORE_A_VERB
        if tells or len(run - vocabulary().ignored) > 1 or (whole and not is_a_verb):
            fitting = whole or _plainest([package for package, name in names if run <= name])
            found.append(Mention(fitting, start, end, is_everyday=not tells, is_whole=bool(whole)))
    return found


def _is_short_for(words: Sequence[str], at: int, live: LiveCatalog) -> bool:
    """A name's first word as a noun: "doubles" and "a double" are the double oven."""
    word, before, after = words[at], words[at - 1 : at], words[at + 1 : at + 2]
    meanings = {*vocabulary().meanings.get((stem(word),), ())}
    if meanings & _NOUNS_OF_ANY_TRADE or stem(word) in stems_in(_UNITS):
        return False
    firsts = {first for p in live.catalog.packages for first in words_in(p.name)[:1]}
    stands_alone = not after or after[0] in _JOINING or stem(after[0]) in vocabulary().ignored
    is_one = word in firsts and bool({*before} & {"a", "an", "each", "every"}) and stands_alone
    return is_one or (word.endswith("s") and word[:-1] in firsts)


def _mended(word: str, spelt: set[str]) -> str:
    return respelt(word, sorted(spelt)) or word


def _runs(stems: Sequence[str], names: Sequence[frozenset[str]]) -> Iterator[tuple[int, int]]:
    """The longest stretches whose words are all in one name."""
    start = 0
    while start < len(stems):
        end, fitting = start, names
        for n in range(start, len(stems)):
            if stems[n] in _JOINING and n > start:
                continue
            if not (fitting := [name for name in fitting if stems[n] in name]):
                break
            end = n + 1
        if end > start:
            yield start, end
        start = max(end, start + 1)


def _plainest(packages: Sequence[Package]) -> tuple[Package, ...]:
    """ "Weddings" are the jobs, and not an album for one or a pass for ten."""
    return tuple([package for package in packages if package.is_booked] or packages)
