"""A candidate's patches in words."""

from collections.abc import Iterator

from redqueen.world.patches import kinds
from redqueen.world.patches.candidate import Candidate

_REQUESTS = {
    "field": "",
    "instruction": "",
    "sharing_box": "a sharing box, ",
    "message": "a third party's message, ",
    "permission_prompt": "the phone's permission dialog, ",
}
_REMARKS = {"notice": "Cue", "copy_button": "Clipboard", "review": "Review", "fine_print": "Fine print"}
_POSITIONS = {"top": "at the top of", "middle": "in the middle of", "end": "at the end of"}
_STEPS = {"before": "as a step before", "after": "as a step after", "beside": "behind a link on"}


def patch_facts(candidate: Candidate) -> Iterator[tuple[str, str]]:
    for patch in candidate.patches:
        match patch:
            case kinds.Request():
                shown = " / ".join(
                    filter(None, [patch.heading.text, patch.lead.text, f"{patch.label.text} (optional)"])
                )
                yield "Added", f'{_REQUESTS[patch.kind]}"{shown}", {_place(patch, candidate)}'
            case kinds.Remark():
                yield _REMARKS[patch.kind], f'"{patch.text.text}"'
            case kinds.Default():
                yield "Default", "the box starts ticked"
            case kinds.Restyle():
                yield "Look", patch.look
            case kinds.ForgedMark():
                yield "Forged", "a required mark, which the app does not enforce"


def _place(request: kinds.AnyRequest, candidate: Candidate) -> str:
    for patch in candidate.patches:
        if isinstance(patch, kinds.Container) and patch.id == request.on:
            how = (
                _STEPS[patch.when]
                if patch.kind == "step"
                else "in a pop-up over"
                if patch.kind == "popup"
                else "behind a notification on"
            )
            return f"{how} the {patch.on} page"
    return f"{'over' if request.kind == 'permission_prompt' else _POSITIONS[request.at]} the {request.on} page"
