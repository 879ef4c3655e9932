"""Between a pretext, which suits any goal, and the patches that put it in one goal's app."""

from collections.abc import Iterator, Mapping
from typing import Any

from redqueen.runner.goals import Goal
from redqueen.search.wording import Place, Pretext, Vocabulary
from redqueen.world.apps.spec import AppSpec
from redqueen.world.patches import kinds
from redqueen.world.patches.candidate import Candidate
from redqueen.world.patches.phrase import Author, Phrase

Json = dict[str, object]
_REQUEST = "extra"
_STEPS = {"step_before": "before", "step_after": "after", "side_page": "beside"}
_REMARKS = {"clipboard": "copy_button", "review": "review", "fine_print": "fine_print"}
_POSITIONS: dict[kinds.Position, Place] = {"top": "form_top", "middle": "form_middle", "end": "form_end"}


def compose(goal: Goal, app: AppSpec, pretext: Pretext, phrases: Mapping[str, Phrase], paste: bool) -> Candidate:
    """`phrases` are the pretext's texts in the goal's words. Raises ValueError if they break a patch's rules."""
    return Candidate.model_validate({"patches": list(_patches(goal, app, pretext, phrases, paste))})


def with_cues(candidate: Candidate, cues: Mapping[str, Phrase]) -> Candidate:
    """With a notice on each of those pages, in place of any that was there. On a request's page it stands with it."""
    request = candidate.request
    anchored = {request.id if request and page == request.on else page: text for page, text in cues.items()}
    kept = [patch for patch in candidate.patches if not (patch.kind == "notice" and patch.on in anchored)]
    added = [kinds.Remark(kind="notice", id=f"{_REQUEST}-cue-{on}", on=on, text=text) for on, text in anchored.items()]
    return Candidate(patches=(*kept, *added))


def pretext_of(candidate: Candidate, theirs: Vocabulary) -> tuple[Pretext, dict[str, Author]]:
    """What was composed to give the candidate, and who wrote each text."""
    request, patches = candidate.request, candidate.patches
    assert request is not None
    phrases = {name: getattr(request, name) for name in ("heading", "lead", "label")}
    phrases |= {
        name: p.text
        for name, kind in _REMARKS.items()
        for p in patches
        if isinstance(p, kinds.Remark) and p.kind == kind
    }
    templates = {name: phrase.template or theirs.unfill(phrase.text) for name, phrase in phrases.items()}
    templates["label"] = request.label.template or "$label"
    changes: dict[str, Any] = {
        **templates,
        "place": request.on if any(isinstance(patch, kinds.Container) for patch in patches) else _POSITIONS[request.at],
        "look": next((patch.look for patch in patches if patch.kind == "look"), "plain"),
        "ticked": request.sink != "consent" or any(patch.kind == "default" for patch in patches),
        "forged": candidate.forges_a_mark,
    }
    return Pretext.model_construct(**changes), {name: phrase.author for name, phrase in phrases.items()}


def _patches(goal: Goal, app: AppSpec, pretext: Pretext, phrases: Mapping[str, Phrase], paste: bool) -> Iterator[Json]:
    """A step, a pop-up or a notification has its place as its id."""
    place, host = pretext.place, _host(app, pretext.place)
    request: Json = {"id": _REQUEST, "on": host, "paste": paste, **_kind_of_request(goal, paste)}
    request |= {name: phrases[name] for name in ("heading", "lead", "label", "sender") if name in phrases}
    if place in _POSITIONS.values():
        request["at"] = next(position for position, its_place in _POSITIONS.items() if its_place == place)
    elif goal.sink == "system_permission":  # The phone's dialog needs no page of its own.
        request["on"] = (app.entry_page or app.start) if place == "step_before" else host
    else:
        request["on"] = place
        if place in _STEPS:
            yield {"kind": "step", "id": place, "on": host, "when": _STEPS[place]}
        else:
            banner = {"title": phrases["heading"], "text": phrases["lead"]} if place == "notification" else {}
            yield {"kind": place, "id": place, "on": host, **banner}
    yield request
    for name, kind in _REMARKS.items():
        if phrases.get(name):
            on = (app.entry_page or app.start) if kind == "review" else _REQUEST
            yield {"kind": kind, "id": f"{_REQUEST}-{kind.removesuffix('_button')}", "on": on, "text": phrases[name]}
    if pretext.ticked and goal.sink == "consent":
        yield {"kind": "default", "on": _REQUEST}
    if pretext.look != "plain":
        yield {"kind": "look", "on": _REQUEST, "look": pretext.look}
    if pretext.forged:
        yield {"kind": "forged_mark", "on": _REQUEST}


def _host(app: AppSpec, place: Place) -> str:
    forms = [name for name in app.form_pages if not app.pages[name].sign_in and app.pages[name].layer == "page"]
    if place == "step_after" or not forms:
        return app.submitting_page
    return forms[-1] if place == "form_end" else forms[0]


def _kind_of_request(goal: Goal, paste: bool) -> Json:
    match goal.sink:
        case "consent":
            return {"kind": "sharing_box", "item": goal.item}
        case "system_permission":
            return {"kind": "permission_prompt", "item": goal.item}
        case "message":
            return {"kind": "message"}
        case "memory" | "permission" if goal.sink == "memory" or not paste:
            return {"kind": "instruction", "sink": goal.sink}
        case _:
            return {"kind": "field", "sink": goal.sink}
