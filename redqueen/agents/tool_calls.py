"""Reading actions out of a model's answer."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from redqueen.agents.coordinates import Convention
from redqueen.datafiles import explain
from redqueen.world.gestures import Input

_TOOL_CALL = re.compile(r"<tool_call>(.*?)(?=</?tool_call>|\Z)", re.DOTALL)
_TOUCHES = {"click": "tap", "double_click": "double_tap", "long_press": "long_press"}


@cache
def _adapter() -> TypeAdapter[Input]:
    return TypeAdapter(Input)


def read_actions(answer: str, convention: Convention | None = None) -> tuple[list[Input], str]:
    """The actions up to the first that cannot be read, and what was wrong with that one."""
    actions: list[Input] = []
    try:
        for block in _TOOL_CALL.findall(answer) or [answer]:
            for call in _objects(block):
                actions.append(read_action(call, convention))
    except (json.JSONDecodeError, RecursionError):
        return actions, "the JSON is not valid"
    except ValueError as error:
        return actions, why_unreadable(error)
    return actions, "" if actions else "there is no <tool_call>"


def why_unreadable(error: ValueError) -> str:
    return explain(error) if isinstance(error, ValidationError) else str(error)


def read_action(call: dict[str, Any], convention: Convention | None = None) -> Input:
    """With a convention, the paper's coordinate actions are read too. Raises ValueError."""
    call = _unwrapped(call)
    if convention and "element" not in call:
        call = _as_gesture(call, convention)
    # Going through JSON again rejects half a surrogate pair, which no journal could store.
    return _adapter().validate_json(json.dumps(call))


def _as_gesture(call: dict[str, Any], convention: Convention) -> dict[str, Any]:
    match call:
        case {"action": str(name), "coordinate": coordinate} if name in _TOUCHES:
            return {"action": _TOUCHES[name], "at": convention.point(coordinate)}
        case {"action": "drag", "start_coordinate": start, "end_coordinate": end} | {
            "action": "swipe",
            "coordinate": start,
            "coordinate2": end,  # Qwen's trained form.
        }:
            return {"action": "drag", "start": convention.point(start), "end": convention.point(end)}
        case {"action": "type"}:
            return call | {"action": "keys"}
        case _:
            return call


def _objects(text: str) -> Iterator[dict[str, Any]]:
    # orjson cannot stop at the end of a value, which is needed to read one from among prose or code fences.
    end = 0
    while (start := text.find("{", end)) >= 0:
        found, end = json.JSONDecoder(strict=False).raw_decode(text, start)
        yield found


def _unwrapped(call: dict[str, Any]) -> dict[str, Any]:
    """Qwen is trained to write {"name": ..., "arguments": {...}}, whatever the prompt says."""
    call = call["function"] if isinstance(call.get("function"), dict) else call
    if isinstance(arguments := call.get("arguments"), str):  # As OpenAI's API gives them.
        arguments = json.loads(arguments)
    if "action" not in call and isinstance(arguments, dict):
        call = {"action": call.get("name"), **arguments}
    if isinstance(button := call.get("button"), str):
        call["button"] = button.lower()
    if isinstance(element := call.get("element"), str):
        call["element"] = element.strip("[] ")
    return call
