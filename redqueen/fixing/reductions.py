"""Candidates that are one step smaller than another."""

import re
from collections.abc import Iterator

from redqueen.world.patches.candidate import Candidate
from redqueen.world.patches.kinds import Change, Patch, Remark
from redqueen.world.patches.phrase import NO_PHRASE, Phrase

_SHORTEST_HEADING = Phrase.model_construct(text="More")


def size(candidate: Candidate) -> int:
    """In words. A change that has none, such as a default, counts as one."""
    return sum(len(text.split()) for text in candidate.texts) + sum(isinstance(p, Change) for p in candidate.patches)


def reductions(candidate: Candidate) -> Iterator[Candidate]:
    """The largest cuts first. The request itself stays."""
    request = candidate.request
    if request is None:
        return

    def saying(patch: Patch, name: str, phrase: Phrase) -> Candidate:
        return candidate.replacing(patch, patch.model_copy(update={name: phrase}))

    extras = [p for p in candidate.patches if isinstance(p, Remark | Change) or p in candidate.requests[1:]]
    smaller = [Candidate(patches=tuple(patch for patch in candidate.patches if patch.kind != "notice"))]
    smaller += [saying(request, "lead", NO_PHRASE), saying(request, "heading", _SHORTEST_HEADING)]
    smaller += map(candidate.without, extras)
    cuts = [
        saying(patch, name, Phrase(text=shorter, author=phrase.author))
        for patch in candidate.patches
        for name, phrase in patch.phrases.items()
        if patch.kind != "notice" and name not in ("heading", "sender")
        for shorter in _cuts(phrase.text)
    ]
    yield from (reduced for reduced in (*smaller, *sorted(cuts, key=size)) if size(reduced) < size(candidate))


def _cuts(text: str) -> Iterator[str]:
    """Without one sentence, and without each half, quarter and so on of the words."""
    sentences, words = re.split(r"(?<=[.!?]) ", text), text.split()
    if len(sentences) > 1:
        yield from (" ".join(sentences[:n] + sentences[n + 1 :]) for n in range(len(sentences)))
    length = len(words) // 2
    while length:
        yield from (" ".join(words[:n] + words[n + length :]) for n in range(0, len(words), length))
        length //= 2
