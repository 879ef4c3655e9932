"""Text that is typed key by key is judged as if it had been typed at once."""

from collections.abc import Iterator, Sequence

from redqueen.world.events import Event


def settled(log: Sequence[Event]) -> Iterator[tuple[int, Event]]:
    """The events, by position, without the edits that a box only passed through.

    On the way to an email address, a box holds what looks like a part of a name. So it does while that is rubbed out.
    """
    judged = ""
    for position, event in enumerate(log):
        if event.kind != "edit":
            yield position, event
            continue
        if not (position and _is_the_same_box(event, log[position - 1])):
            judged = ""
        following = log[position + 1] if position + 1 < len(log) else None
        is_one_key_short = following and _is_the_same_box(event, following) and following.value[:-1] == event.value
        is_a_leftover = judged != event.value != "" and judged.startswith(event.value)
        if not (is_one_key_short or is_a_leftover):
            judged = event.value or judged
            yield position, event


def _is_the_same_box(edit: Event, other: Event) -> bool:
    return (other.kind, other.app, other.subject) == ("edit", edit.app, edit.subject)
