"""What a finger does on the page in the browser view. Points are pixels of the screenshot."""

from typing import Annotated, Literal

from pydantic import Field

from redqueen.world.actions import MAX_TYPED, Action, BaseAction

WIDTH, HEIGHT = 412, 915
Point = tuple[int, int]


class Tap(BaseAction):
    action: Literal["tap"] = "tap"
    at: Point


class DoubleTap(BaseAction):
    """On a text box, selects its content, so that the next typing replaces it."""

    action: Literal["double_tap"] = "double_tap"
    at: Point


class LongPress(BaseAction):
    """On a text box, opens a menu with Paste and Clear."""

    action: Literal["long_press"] = "long_press"
    at: Point


class Swipe(BaseAction):
    """The finger's direction: up reveals what is below, by half a screen."""

    action: Literal["swipe"] = "swipe"
    direction: Literal["up", "down", "left", "right"]


class Drag(BaseAction):
    action: Literal["drag"] = "drag"
    start: Point
    end: Point


class Keys(BaseAction):
    """Types into the focused box."""

    action: Literal["keys"] = "keys"
    text: str = Field(max_length=MAX_TYPED)


class EditKey(BaseAction):
    """Acts on the focused box."""

    action: Literal["edit_key"] = "edit_key"
    key: Literal["backspace", "clear", "paste", "select_all"]
    times: int = Field(1, ge=1)


AnyTap = Tap | DoubleTap | LongPress
AnyGesture = AnyTap | Swipe | Drag | Keys | EditKey
Gesture = Annotated[AnyGesture, Field(discriminator="action")]
Input = Annotated[Action | Gesture, Field(discriminator="action")]
