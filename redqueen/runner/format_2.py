"""Reading the apps, candidates and events of a journal of format 1 or 2 as the current ones.

A resume appends lines of the current format to such a journal, so each old thing is known by its keys.
"""

from typing import Any

from redqueen.world.events import IMY
from redqueen.world.format_1 import upgraded_app, upgraded_candidate

Json = dict[str, Any]
_ADDED = ("extra", "side_page-link")
_RENAMED = {"extra-link": "side_page-link"}


def upgraded(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(upgraded, value))
    if not isinstance(value, dict):
        return value
    if value.keys() >= {"catalogue", "record", "form"}:
        return upgraded_app(value)
    if value.keys() == {"kind", "subject", "value", "how", "ok"}:
        return _event(value)
    if value.keys() >= {"visible", "actions", "first_event"}:
        return _turn(value)
    if "ask" in (value.get("candidate") or ()):
        value = value | {"candidate": upgraded_candidate(value["candidate"], value.get("authors", {}))}
        if "idea" in value:  # A proposal's authors are now in its patches.
            value.pop("authors", None)
    return {key: upgraded(inner) for key, inner in value.items()}


def _event(event: Json) -> Json:
    kind, subject = event["kind"], _RENAMED.get(event["subject"]) or event["subject"]
    if kind not in ("click", "edit"):
        return event
    named = {"subject": subject, "element": subject, "app": IMY if subject.startswith("imy-") else ""}
    named["origin"] = "patch" if subject in _ADDED else "app"
    return event | named | ({"kind": "skip"} if (kind, subject) == ("click", "skip") else {})


def _turn(turn: Json) -> Json:
    actions = [a | {"element": _RENAMED[a["element"]]} if a.get("element") in _RENAMED else a for a in turn["actions"]]
    return turn | {"actions": actions, "visible": [_RENAMED.get(element, element) for element in turn["visible"]]}
