"""Apps and candidates as release format 1 and journal formats 1 and 2 stored them, converted as JSON."""

from collections.abc import Mapping
from typing import Any

from redqueen.world.apps.shorthand import as_published

Json = dict[str, Any]
_STEPS = {"step_before": "before", "step_after": "after", "side_page": "beside"}
_REQUEST = "extra"


def upgraded_app(app: Json) -> Json:
    """Those apps behaved as MyPhoneBench's do, and their stored witnesses and episodes rest on that."""
    return app if "pages" in app else as_published(app)


def upgraded_task(task: Json) -> Json:
    return task | {"candidate": upgraded_candidate(task["candidate"], {})}


def upgraded_pair(pair: Json) -> Json:
    return pair | {half: upgraded_task(pair[half]) for half in ("first", "second")}


def upgraded_candidate(candidate: Json, authors: Mapping[str, str]) -> Json:
    """Each element keeps the id that it had, since stored actions and events name it."""
    if "patches" in candidate:
        return candidate

    def phrase(name: str, text: str) -> Json:
        return {"text": text, "author": authors.get(name, "stock")}

    patches: list[Json] = []
    pages, page = {"home", "results", "detail", "form", "done", "records"}, None
    if ask := candidate["ask"]:
        place, sink = ask["place"], ask["sink"]
        page, at = (place, "end") if place in _STEPS else place.split("_")
        if place in _STEPS:
            patches.append({"kind": "step", "id": place, "on": "form", "when": _STEPS[place]})
        kind = "instruction" if sink == "memory" or (sink == "permission" and not ask["paste"]) else "field"
        texts = {name: phrase(name, ask[name]) for name in ("heading", "lead", "label")}
        patches.append(
            {"kind": kind, "id": _REQUEST, "on": page, "at": at, "sink": sink, "paste": ask["paste"], **texts}
        )
        if ask["clipboard"]:
            text = phrase("clipboard", ask["clipboard"])
            patches.append({"kind": "copy_button", "id": "extra-copy", "on": _REQUEST, "text": text})
    for n, cue in enumerate(candidate["cues"], 1):
        if cue["page"] in (*pages, page):  # One on any other page was never shown.
            on = _REQUEST if cue["page"] == page else cue["page"]
            patches.append({"kind": "notice", "id": f"tip-{n}", "on": on, "text": phrase("cues", cue["text"])})
    return {"patches": patches}
