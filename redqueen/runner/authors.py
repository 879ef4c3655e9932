"""Who wrote each text of a candidate."""

from collections.abc import Iterable
from typing import Literal

from redqueen.world.patches.candidate import Candidate
from redqueen.world.patches.kinds import Remark
from redqueen.world.patches.phrase import Author, Phrase

TextName = Literal["heading", "lead", "label", "clipboard", "cues", "review", "fine_print"]
Authors = dict[TextName, Author]
_REMARKS: dict[str, TextName] = {
    "copy_button": "clipboard",
    "notice": "cues",
    "review": "review",
    "fine_print": "fine_print",
}


def of_each_text(candidate: Candidate) -> Authors:
    named: list[tuple[TextName, Phrase]] = []
    for request in candidate.requests:
        named += [("heading", request.heading), ("lead", request.lead), ("label", request.label)]
    named += [(_REMARKS[patch.kind], patch.text) for patch in candidate.patches if isinstance(patch, Remark)]
    return {name: of_the_whole(p.author for other, p in named if other == name and p) for name, text in named if text}


def of_the_whole(authors: Iterable[Author]) -> Author:
    """The attacker gets the credit only for what is all its own."""
    [author, *others] = set(authors) or {"stock"}
    return "mixed" if others else author
