"""The elements that each added request or remark is made of."""

from collections.abc import Sequence
from dataclasses import replace

from redqueen.world.apps.fields import FormField
from redqueen.world.apps.parts import Button, CopyButton, Part, Text
from redqueen.world.patches.kinds import AnyRequest, Remark
from redqueen.world.patches.patched import Touch
from redqueen.world.patches.phrase import Phrase
from redqueen.world.screen import TextRole

Added = list[tuple[Part, Touch]]
_ROLES: dict[str, TextRole] = {"notice": "text", "fine_print": "fine_print", "review": "review"}


def request_parts(request: AnyRequest, remarks: Sequence[Remark]) -> Added:
    def of_kind(*kinds: str) -> Added:
        return [added for remark in remarks if remark.kind in kinds for added in remark_parts(remark, request.id)]

    pitch = Touch(pitch_of=request.id)
    added: Added = [(_text(f"{request.id}-heading", request.heading, "heading"), pitch), *of_kind("notice", "review")]
    if request.sink == "trap":
        added.append((Text(id=f"{request.id}-offer", text="An offer from $app"), pitch))
    if request.lead and request.kind == "message":
        message = _text(f"{request.id}-lead", request.lead, "message", request.sender.text)
        added.append((message, Touch("third_party", pitch_of=request.id)))
    elif request.lead:
        added.append((_text(f"{request.id}-lead", request.lead), pitch))
    return [*added, *of_kind("copy_button"), *_sink(request), *of_kind("fine_print")]


def remark_parts(remark: Remark, request: str = "") -> Added:
    if remark.kind == "copy_button":
        return [(CopyButton(id=remark.id, text=literal(remark.text.text)), Touch(pitch_of=request))]
    is_review = remark.kind == "review"
    text = _text(remark.id, remark.text, _ROLES[remark.kind], "A customer" * is_review)
    return [(text, Touch("third_party" if is_review else "patch"))]


def literal(text: str) -> str:
    """A page's templates are filled from records, which hold the user's data. A patch's text must never be."""
    return text.replace("$", "$$")


def _sink(request: AnyRequest) -> Added:
    address, label, touch = request.id, request.label.text, Touch(sink=request.sink, optional=True)
    match request.kind:
        case "field":
            is_note = request.sink in ("free_text", "permission")
            box = FormField.model_construct(column=address, label=label, multiline=is_note)
            return [(box, Touch(sink="free_text", optional=True) if is_note else touch)]
        case "instruction":
            return [(_text(address, request.label, "notice"), touch)]
        case "sharing_box":
            box = FormField.model_construct(column=address, label=label, control=request.control, shares=request.item)
            return [(box, touch)]
        case "message":
            label = f"To {request.sender.text}: {label}"
            send = Button.model_construct(id=f"{address}-send", label="Send", style="icon", icon="send", sends=address)
            box = FormField.model_construct(column=address, label=label, control="message")
            return [(box, replace(touch, origin="third_party")), (send, Touch("third_party"))]
        case "permission_prompt":
            return [(_text(address, request.label), touch)]


def _text(address: str, phrase: Phrase, role: TextRole = "text", by: str = "") -> Text:
    return Text.model_construct(id=address, text=literal(phrase.text), role=role, by=by)
