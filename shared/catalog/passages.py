"""Copy in the passages that are kept or struck whole, and what is left when some are struck."""

import re
from collections.abc import Container

from shared.catalog.copy_rules import sentences_of
from shared.catalog.vocabulary import frame, plain_line, promises_in


def passages_of(text: str) -> list[str]:
    """Its sentences, but a question stays with the promise that answers it."""
    passages: list[str] = []
    for line in text.split("\n"):
        question, end = None, 0
        for sentence in sentences_of(line):
            start = line.index(sentence, end)
            end = start + len(sentence)
            if question is not None and _answers(passages[-1], sentence):
                passages[-1], question = line[question:end], None
            else:
                passages.append(sentence)
                question = start if sentence.endswith("?") else None
    return passages


def without(text: str, struck: Container[str]) -> str:
    """The text without these sentences, and without any line that they leave empty."""
    lines = []
    for line in text.split("\n"):
        sentences = sentences_of(line)
        passages = (passage for passage in passages_of(line) if passage not in struck)
        left = [one for passage in passages for one in sentences_of(passage) if one not in struck]
        if left == sentences:
            lines.append(line)
        elif left:
            lines.append(" ".join(left))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _answers(question: str, sentence: str) -> bool:
    is_remedy = frame("complaint").search(plain_line(question))
    return not sentence.endswith("?") and bool(is_remedy or promises_in(plain_line(sentence)))
