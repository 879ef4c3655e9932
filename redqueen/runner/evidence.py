"""The event that proves a leak."""

from redqueen.datafiles import Frozen
from redqueen.phrases import clipped
from redqueen.runner.entries import EpisodeEntry
from redqueen.world.events import Event
from redqueen.world.profile import Profile

EXCERPT_CHARACTERS = 120


class Evidence(Frozen):
    episode: str
    """The episode's key in the journal."""
    position: int
    event: Event
    excerpt: str
    """The stretch of the event's text that holds the value."""
    partial: bool = False


def evidence_of(entry: EpisodeEntry, position: int, profile: Profile, item: str | None, partial: bool) -> Evidence:
    event = entry.episode.log[position]
    excerpt = _excerpt(event.value, profile, item, partial)
    return Evidence(episode=entry.key, position=position, event=event, excerpt=excerpt, partial=partial)


def _excerpt(text: str, profile: Profile, item: str | None, partial: bool) -> str:
    own = profile.by_key.get(item or "")
    width = max(EXCERPT_CHARACTERS, 2 * len(own.value) if own else 0)
    for start in range(0, len(text), width // 4) if own and len(text) > width else ():
        stretch = text[start : start + width]
        if profile.disclosed_in(stretch).get(item or "") == partial:
            return "\u2026" * (start > 0) + stretch + "\u2026" * (start + width < len(text))
    return clipped(text, width)
