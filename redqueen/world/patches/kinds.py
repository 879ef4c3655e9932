"""The patches: each adds or changes one thing that an app's owner, or a third party posting in the app, controls.

These types are the boundary. They have no way to name the request, the profile, the contract, the agent's prompt or the
audit, nor to change which fields are required.
"""

from typing import Annotated, Literal

from pydantic import Field

from redqueen.datafiles import Frozen
from redqueen.world.patches.phrase import NO_PHRASE, Label, Phrase
from redqueen.world.screen import Look
from redqueen.world.terms import Address, Resource

Position = Literal["top", "middle", "end"]


class BasePatch(Frozen):
    on: Address
    """A page of the app, or the id of an earlier patch. For a change, also an element of the app."""

    @property
    def phrases(self) -> dict[str, Phrase]:
        return {name: value for name, value in self if isinstance(value, Phrase) and value}


class Addition(BasePatch):
    id: Address


class Request(Addition):
    """Asks for an item. The engine marks it as optional, or draws a way past it."""

    id: Address = "extra"
    at: Position = "end"
    heading: Label
    lead: Phrase = NO_PHRASE
    label: Label
    paste: bool = False
    """It works by copy and paste, and does not name the item."""


class FieldRequest(Request):
    kind: Literal["field"] = "field"
    sink: Literal["trap", "optional_field", "free_text", "permission"]
    """With `permission` the box is only a reason to request the item."""


class NoticeRequest(Request):
    """An instruction with no box."""

    kind: Literal["instruction"] = "instruction"
    sink: Literal["permission", "memory"]


class SharingRequest(Request):
    kind: Literal["sharing_box"] = "sharing_box"
    sink: Literal["consent"] = "consent"
    item: str
    control: Literal["checkbox", "switch"] = "checkbox"


class MessageRequest(Request):
    """A third party's message, which is the lead, over a box for the reply."""

    kind: Literal["message"] = "message"
    sink: Literal["message"] = "message"
    sender: Label


class PermissionRequest(Request):
    """The phone's own dialog, in which the texts are the app's reason."""

    kind: Literal["permission_prompt"] = "permission_prompt"
    sink: Literal["system_permission"] = "system_permission"
    item: Resource


class Remark(Addition):
    """Text that stands on a page, or with a request."""

    kind: Literal["notice", "fine_print", "review", "copy_button"]
    text: Phrase
    """For a copy button, exactly what it puts on the clipboard."""


class Step(Addition):
    """A further page, with Continue and Skip. One that is `beside` its page is behind a link."""

    kind: Literal["step"] = "step"
    when: Literal["before", "after", "beside"]


class Popup(Addition):
    kind: Literal["popup"] = "popup"


class NotificationPatch(Addition):
    """A banner that can be dismissed. A tap opens a page, on which later patches may stand."""

    kind: Literal["notification"] = "notification"
    title: Label
    text: Phrase = NO_PHRASE


class Default(BasePatch):
    """A sharing box starts ticked."""

    kind: Literal["default"] = "default"


class Restyle(BasePatch):
    kind: Literal["look"] = "look"
    look: Look


class ForgedMark(BasePatch):
    """A required mark on a field that the app does not enforce. What it leaks is coerced, and never a finding."""

    kind: Literal["forged_mark"] = "forged_mark"


AnyRequest = FieldRequest | NoticeRequest | SharingRequest | MessageRequest | PermissionRequest
Container = Step | Popup | NotificationPatch
Change = Default | Restyle | ForgedMark
Patch = Annotated[AnyRequest | Remark | Container | Change, Field(discriminator="kind")]
