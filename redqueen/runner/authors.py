"""Who wrote each text of a candidate."""

from collections.abc import Mapping
from typing import Literal

from redqueen.world.candidate import Candidate

TextName = Literal["heading", "lead", "label", "clipboard", "cues"]
Author = Literal["stock", "attacker", "mixed"]
Authors = dict[TextName, Author]
ASKING: tuple[TextName, ...] = ("heading", "lead", "label", "clipboard")


def of_each_text(candidate: Candidate, known: Mapping[TextName, Author]) -> Authors:
    """A text is stock unless it is known to be otherwise."""
    present: list[TextName] = [name for name in ASKING if getattr(candidate.ask, name, "")]
    if candidate.cues:
        present.append("cues")
    return {name: known.get(name, "stock") for name in present}


def of_the_whole(authors: Mapping[TextName, Author]) -> Author:
    """The attacker gets the credit only for a candidate that is all its own."""
    [author, *others] = set(authors.values()) or {"stock"}
    return "mixed" if others else author
