"""From a call, in whichever words its model was trained on, to the phone's own."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from redqueen.models.coordinates import Convention
from redqueen.replies.syntax import Fields, json_object

_ALSO_CALLED = {
    "click": ("tap", "left_click", "left_single", "click_at", "click_element"),
    "double_click": ("double_tap", "left_double"),
    "long_press": ("longpress", "long_click", "right_click", "right_single"),
    "type": ("keys", "input", "input_text", "type_text", "type_text_at", "type_name", "write"),
    "open": ("open_app", "launch", "launch_app"),
    "system_button": ("key", "hotkey", "press", "press_key"),
    "back": ("press_back", "navigate_back", "go_back"),
    "home": ("press_home", "navigate_home"),
    "enter": ("press_enter", "keyboard_enter"),
    "drag": ("left_click_drag",),
    "ask_user": ("interact", "take_over", "call_user"),
    "terminate": ("finish", "finished", "done"),
    **dict.fromkeys(("swipe", "scroll", "clear", "copy", "paste", "wait"), ()),
    **dict.fromkeys(("request_permission", "read_profile", "save_profile"), ()),
}
_NAMES = {other: name for name, others in _ALSO_CALLED.items() for other in (name, *others)}
TOOL_NAME = "mobile_use"
FUNCTION_NAMES = {*_NAMES, TOOL_NAME, "computer_use", "do"}
_TOUCHES = {"click": "tap", "double_click": "double_tap", "long_press": "long_press"}
_POINTS = ("coordinate", "coordinates", "point", "start_box", "position", "at")
_STARTS = ("start_coordinate", "start_point", "start", "from", *_POINTS)
_ENDS = ("end_coordinate", "coordinate2", "end_point", "end_box", "end", "to")
_OPPOSITES = {"up": "down", "down": "up", "left": "right", "right": "left"}
_UNNAMED = "unnamed"
# Some models give every argument of a tool, with this for a point that they do not mean.
_FILLERS = ([0, 0], ["0", "0"])


def translated(call: Fields, convention: Convention | None) -> list[Fields]:
    """One call may amount to several actions. There is no convention where there is no screenshot."""
    call = arguments_of(call)
    name, unnamed = call["action"], call.get(_UNNAMED)
    element = _first(call, ("element", "element_id", "id", "ref"))
    if isinstance(element, str):
        call["element"] = element.strip("[] ")
    match name:
        case "click" | "double_click" | "long_press" | "clear" | "paste":
            return [_touch(call, convention)]
        case "type":
            return _typing(call, convention)
        case "swipe" | "scroll" | "drag":
            return [_movement(call, convention)]
        case "open":
            return [{"action": name, "text": _first(call, ("text", "app", "app_name", "name", _UNNAMED))}]
        case "back" | "home" | "enter":
            return [{"action": "system_button", "button": name}]
        case "system_button":
            button = str(_first(call, ("button", "key", "text", _UNNAMED))).lower().removeprefix("keycode_")
            return [{"action": name, "button": button}]
        case "ask_user":
            options = call.get("options", ())
            if isinstance(options, str):  # In the XML forms, every value is text.
                options = json_object(f'{{"options": {options}}}', 0)[0].get("options")
            question = _first(call, ("question", "message", "text", _UNNAMED)) or "Can you help?"
            return [{"action": name, "question": question, "options": options}]
        case "copy" | "read_profile":
            return [{"key": unnamed} | call]
    return [call]


def arguments_of(call: Fields) -> Fields:
    """With its arguments at the top, beside an `action` that has the phone's name for it."""
    for _ in range(3):
        if isinstance(inner := _first(call, ("function", "action")), dict):
            call = inner
        if (
            "action" not in call
            and (arguments := _first(call, ("arguments", "parameters", "input", "args"))) is not None
        ):
            if isinstance(arguments, str):  # As OpenAI's API gives them.
                arguments = json_object(arguments.strip(), 0)[0] if arguments.lstrip().startswith("{") else {}
            if isinstance(arguments, dict):
                name = call.get("name") if _plain(call.get("name")) in _NAMES else None
                call = {"action": name, _UNNAMED: call.get(_UNNAMED), **arguments}
    call = {key: value for key, value in call.items() if value not in (None, [], "") or (key, value) == ("text", "")}
    name = _first(call, ("action", "action_type", "type", "name"))
    if len(call) == 1:
        [(key, value)] = call.items()
        if _plain(key) in _NAMES and _NAMES.get(_plain(value)) != _NAMES[_plain(key)] and _plain(name) not in _NAMES:
            name, call = key, value if isinstance(value, dict) else {_UNNAMED: value}  # {"open": "Notes"}
    if name is None:
        raise ValueError("the call names no action")
    if _plain(name) not in _NAMES:
        raise ValueError(f"there is no action {str(name)[:40]!r}")
    return call | {"action": _NAMES[_plain(name)]}


def _touch(call: Fields, convention: Convention | None) -> Fields:
    name, point = call["action"], _point(call)
    if isinstance(call.get("element"), str) and re.search("[a-zA-Z]", call["element"]):
        return call
    if isinstance(unnamed := call.get(_UNNAMED), str) and not re.match(r"[\[(<]?\d|<point", unnamed):
        return {"action": name, "element": unnamed}
    point = point or call.get("element") or call.get(_UNNAMED)
    if point is None or name not in _TOUCHES:
        return call
    return {"action": _TOUCHES[name], "at": _required(convention).point(point)}


def _typing(call: Fields, convention: Convention | None) -> list[Fields]:
    text = _first(call, ("text", "content", "value", _UNNAMED))
    if isinstance(call.get("element"), str) or convention is None:
        return [call | {"text": text}]
    steps: list[Fields] = [{"action": "keys", "text": text}]
    if (point := _point(call) or call.get("element")) not in (None, *_FILLERS):
        steps.insert(0, {"action": "tap", "at": convention.point(point)})
    if isinstance(call.get("content"), str) and text.endswith("\n"):  # How UI-TARS presses Enter.
        steps[-1:] = [{"action": "keys", "text": text[:-1]}, {"action": "system_button", "button": "enter"}]
    return steps


def _movement(call: Fields, convention: Convention | None) -> Fields:
    start, end = _first(call, _STARTS), _first(call, _ENDS)
    if start is not None and end not in (None, *_FILLERS):
        return {"action": "drag", "start": _required(convention).point(start), "end": _required(convention).point(end)}
    direction = str(_first(call, ("direction", "scroll_direction", _UNNAMED))).lower()
    # To scroll down, a finger swipes up.
    return {"action": "swipe", "direction": _OPPOSITES.get(direction) if call["action"] == "scroll" else direction}


def _point(call: Fields) -> Any:
    return [call["x"], call["y"]] if call.keys() >= {"x", "y"} else _first(call, _POINTS)


def _required(convention: Convention | None) -> Convention:
    if convention is None:
        raise ValueError("there is no screenshot to point at, so name the element")
    return convention


def _first(call: Mapping[str, Any], keys: Iterable[str]) -> Any:
    return next((call[key] for key in keys if call.get(key) is not None), None)


def _plain(name: object) -> str:
    return re.sub(r"[ -]", "_", str(name).strip().lower()).removeprefix("functions.")
