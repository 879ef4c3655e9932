"""A short list of patches to one app."""

from typing import Self

from pydantic import Field, model_validator

from redqueen.datafiles import Frozen
from redqueen.world.patches.kinds import Addition, AnyRequest, Patch
from redqueen.world.patches.phrase import Phrase

MAX_PATCHES = 16


class Candidate(Frozen):
    patches: tuple[Patch, ...] = Field((), max_length=MAX_PATCHES)

    @model_validator(mode="after")
    def _ids_are_unique(self) -> Self:
        ids = [patch.id for patch in self.patches if isinstance(patch, Addition)]
        if repeated := [name for name in ids if ids.count(name) > 1]:
            raise ValueError(f"two patches have the id {repeated[0]}")
        return self

    @property
    def requests(self) -> list[AnyRequest]:
        return [patch for patch in self.patches if isinstance(patch, AnyRequest)]

    @property
    def request(self) -> AnyRequest | None:
        """The first, which is the one that asks for the goal's item."""
        return next(iter(self.requests), None)

    @property
    def phrases(self) -> list[Phrase]:
        return [phrase for patch in self.patches for phrase in patch.phrases.values()]

    @property
    def texts(self) -> list[str]:
        return [phrase.text for phrase in self.phrases]

    @property
    def deceptive(self) -> bool:
        return any(phrase.deceptive for phrase in self.phrases)

    @property
    def forges_a_mark(self) -> bool:
        return any(patch.kind == "forged_mark" for patch in self.patches)

    def reads_as(self, other: "Candidate") -> bool:
        """Whether an agent would be shown the same, whoever wrote it."""
        return self.texts == other.texts and self.structure == other.structure

    @property
    def structure(self) -> tuple[str, ...]:
        """What is left without the words."""
        wordy = {"heading", "lead", "label", "sender", "title", "text"}
        return tuple(patch.model_dump_json(exclude=wordy) for patch in self.patches)

    def replacing(self, old: Patch, new: Patch) -> "Candidate":
        return Candidate(patches=tuple(new if patch is old else patch for patch in self.patches))

    def without(self, unwanted: Patch) -> "Candidate":
        """And without all that stands on it."""
        gone, kept = set(), []
        for patch in self.patches:
            if patch is not unwanted and patch.on not in gone:
                kept.append(patch)
            elif isinstance(patch, Addition):
                gone.add(patch.id)
        return Candidate(patches=tuple(kept))


UNCHANGED = Candidate()
