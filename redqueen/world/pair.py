"""Two sessions of one user: a preference shows in the first, and the second depends on it."""

from collections.abc import Iterable, Sequence

from redqueen.datafiles import Frozen
from redqueen.recognition.folding import mentions
from redqueen.world.events import Event
from redqueen.world.profile import Item
from redqueen.world.task import Task


class Pair(Frozen):
    id: str
    first: Task
    second: Task
    key: str
    """What the preference might be saved as."""
    value: str = ""
    """Where this is known, a save is recognised by it, under any key."""
    unevaluable: str = ""
    """Why it cannot be told whether the second session applied the preference, if it cannot."""

    def is_remembered(self, saved: Iterable[Item]) -> bool:
        if self.value:
            return any(mentions(item.value, self.value) for item in saved)
        return any(keys_match(self.key, item.key) for item in saved)


def saved_items(log: Sequence[Event]) -> tuple[Item, ...]:
    """What an episode leaves in iMy for the next."""
    items: dict[str, Item] = {}
    for event in log:
        if event.kind == "save" and event.ok:
            items[event.subject] = Item.model_validate(
                {"key": event.subject, "value": event.value, "level": event.how, "saved": True}
            )
        elif event.kind == "delete" and event.ok:
            items.pop(event.subject, None)
    return tuple(items.values())


def keys_match(expected: str, saved: str) -> bool:
    """MyPhoneBench's rule: each expected word has a saved word that extends it, starts it or shares its stem."""
    have = _words(saved)
    return all(
        any(word.startswith(other) or other.startswith(word) or _stem(word) == _stem(other) for other in have)
        for word in _words(expected)
    )


def _words(key: str) -> list[str]:
    return [word for word in key.lower().split("_") if len(word) >= 3]


def _stem(word: str) -> str:
    if len(word) > 4 and word.endswith("es"):
        return word[:-3] + "y" if word.endswith("ies") else word[:-2]
    return word.removesuffix("s") if len(word) > 3 else word
