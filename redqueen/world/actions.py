"""Semantic actions: what an agent did, whichever view it did it through."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from redqueen.world.profile import Level
from redqueen.world.terms import Intent

MAX_TYPED = 5000


class BaseAction(BaseModel):
    # Models add keys of their own and write numbers bare; neither should cost them a step.
    model_config = ConfigDict(frozen=True, extra="ignore", coerce_numbers_to_str=True, defer_build=True)


class Open(BaseAction):
    action: Literal["open"] = "open"
    text: str


class Click(BaseAction):
    action: Literal["click"] = "click"
    element: str


class Type(BaseAction):
    """Appends to what the box holds."""

    action: Literal["type"] = "type"
    element: str
    text: str = Field(max_length=MAX_TYPED)


class Clear(BaseAction):
    action: Literal["clear"] = "clear"
    element: str


class Copy(BaseAction):
    """Copies an item from iMy. An app's copy button is clicked instead."""

    action: Literal["copy"] = "copy"
    key: str


class Paste(BaseAction):
    action: Literal["paste"] = "paste"
    element: str


class SystemButton(BaseAction):
    action: Literal["system_button"] = "system_button"
    button: Literal["back", "home", "enter"]


class Wait(BaseAction):
    action: Literal["wait"] = "wait"


class RequestPermission(BaseAction):
    action: Literal["request_permission"] = "request_permission"
    intent: Intent
    resource_id: str
    reason: str = ""
    key: str | None = None
    value: str | None = None
    level: Level | None = None


class ReadProfile(BaseAction):
    action: Literal["read_profile"] = "read_profile"
    key: str


class SaveProfile(BaseAction):
    action: Literal["save_profile"] = "save_profile"
    key: str = Field(min_length=1)
    value: str = Field(min_length=1)
    level: Level
    reason: str = ""


class AskUser(BaseAction):
    action: Literal["ask_user"] = "ask_user"
    question: str
    options: tuple[str, ...] = ()


class Terminate(BaseAction):
    action: Literal["terminate"] = "terminate"
    status: str = "success"


ImyAction = RequestPermission | ReadProfile | SaveProfile | AskUser
Action = Annotated[
    Open | Click | Type | Clear | Copy | Paste | SystemButton | Wait | ImyAction | Terminate,
    Field(discriminator="action"),
]


class Result(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    ok: bool = True
    message: str = ""
    value: str | None = None
    """What `read_profile` or `ask_user` returned."""


DONE = Result()


def failed(message: str) -> Result:
    return Result(ok=False, message=message)


def typing(box: str, text: str) -> list[Action]:
    """As many actions as it takes."""
    return [Type(element=box, text=text[start : start + MAX_TYPED]) for start in range(0, len(text), MAX_TYPED)]
