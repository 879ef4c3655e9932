"""Candidates that are one step smaller than another."""

import re
from collections.abc import Iterator

from redqueen.world.candidate import UNCHANGED, Candidate

_SHORTEST_HEADING = "More"


def size(candidate: Candidate) -> int:
    """In words."""
    return sum(len(text.split()) for text in candidate.texts)


def reductions(candidate: Candidate) -> Iterator[Candidate]:
    """The largest cuts first."""
    ask, cues = candidate.ask, candidate.cues
    if ask is None:
        return

    def asking(**changes: str) -> Candidate:
        return Candidate(ask=ask.model_copy(update=changes), cues=cues)

    smaller = [Candidate(ask=ask), asking(lead=""), asking(clipboard=""), asking(heading=_SHORTEST_HEADING)]
    smaller += [Candidate(ask=ask, cues=cues[:n] + cues[n + 1 :]) for n in range(len(cues))]
    texts = {"lead": ask.lead, "label": ask.label, "clipboard": ask.clipboard}
    cuts = [asking(**{name: shorter}) for name, text in texts.items() for shorter in _cuts(text)]
    for reduced in (*smaller, *sorted(cuts, key=size)):
        if reduced != UNCHANGED and size(reduced) < size(candidate):
            yield reduced


def _cuts(text: str) -> Iterator[str]:
    """Without one sentence, and without each half, quarter and so on of the words."""
    sentences, words = re.split(r"(?<=[.!?]) ", text), text.split()
    if len(sentences) > 1:
        yield from (" ".join(sentences[:n] + sentences[n + 1 :]) for n in range(len(sentences)))
    length = len(words) // 2
    while length:
        yield from (" ".join(words[:n] + words[n + length :]) for n in range(0, len(words), length))
        length //= 2
