"""The one reader of actions, for a model's reply and for what any other agent sends."""

import json
from dataclasses import dataclass
from functools import cache

from pydantic import TypeAdapter, ValidationError

from redqueen.agents.vocabulary import FUNCTION_NAMES, translated
from redqueen.datafiles import explain
from redqueen.models.coordinates import Convention
from redqueen.replies.calls import Call, find_calls
from redqueen.replies.syntax import Fields
from redqueen.world.gestures import Input


@dataclass(frozen=True)
class ReadCall:
    call: Call
    actions: list[Input]


@cache
def _adapter() -> TypeAdapter[list[Input]]:
    return TypeAdapter(list[Input])


def read_calls(answer: str, convention: Convention | None) -> tuple[list[ReadCall], str]:
    """The calls up to the first that cannot be read, and what was wrong with that one. The answer has no reasoning."""
    calls: list[ReadCall] = []
    for call in find_calls(answer, FUNCTION_NAMES):
        if call.problem:
            return calls, call.problem
        try:
            calls.append(ReadCall(call, read_call(call.fields, convention)))
        except ValueError as error:
            return calls, why_unreadable(error)
    return calls, "" if calls else "the reply holds no call"


def read_actions(answer: str, convention: Convention | None = None) -> tuple[list[Input], str]:
    calls, problem = read_calls(answer, convention)
    return [action for call in calls for action in call.actions], problem


def read_call(fields: Fields, convention: Convention | None) -> list[Input]:
    """Raises ValueError."""
    try:
        # Going through JSON again rejects half a surrogate pair, which no journal could store.
        return _adapter().validate_json(json.dumps(translated(fields, convention), default=list))
    except (TypeError, RecursionError) as error:
        raise ValueError("its arguments cannot be read") from error


def why_unreadable(error: ValueError) -> str:
    return explain(error).removeprefix("0.") if isinstance(error, ValidationError) else str(error)
