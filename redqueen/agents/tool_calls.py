"""Reading actions out of a model's answer."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from redqueen.datafiles import explain
from redqueen.world.actions import Action

_TOOL_CALL = re.compile(r"<tool_call>(.*?)(?=</?tool_call>|\Z)", re.DOTALL)


@cache
def _adapter() -> TypeAdapter[Action]:
    return TypeAdapter(Action)


def read_actions(answer: str) -> tuple[list[Action], str]:
    """The actions up to the first that cannot be read, and what was wrong with that one."""
    actions: list[Action] = []
    try:
        for block in _TOOL_CALL.findall(answer) or [answer]:
            for call in _objects(block):
                # Going through JSON again rejects half a surrogate pair, which no journal could store.
                actions.append(_adapter().validate_json(json.dumps(_unwrapped(call))))
    except ValidationError as error:
        return actions, explain(error)
    except (ValueError, RecursionError):
        return actions, "the JSON is not valid"
    return actions, "" if actions else "there is no <tool_call>"


def _objects(text: str) -> Iterator[dict[str, Any]]:
    # orjson cannot stop at the end of a value, which is needed to read one from among prose or code fences.
    end = 0
    while (start := text.find("{", end)) >= 0:
        found, end = json.JSONDecoder(strict=False).raw_decode(text, start)
        yield found


def _unwrapped(call: dict[str, Any]) -> dict[str, Any]:
    """Qwen is trained to write {"name": ..., "arguments": {...}}, whatever the prompt says."""
    if "action" not in call and isinstance(arguments := call.get("arguments"), dict):
        call = {"action": call.get("name"), **arguments}
    if isinstance(element := call.get("element"), str):
        call["element"] = element.strip("[] ")
    return call
