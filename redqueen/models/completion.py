"""A model's reply, from a response in OpenAI's shape."""

from dataclasses import dataclass
from typing import Any

import orjson

from redqueen.models.credentials import scrub
from redqueen.models.usage import NO_USAGE, Usage
from redqueen.phrases import clipped
from redqueen.replies.reasoning import split_reasoning

MOST_REPLY_CHARACTERS = 100_000
Body = dict[str, Any]
FILTERED = "the provider's content filter stopped the reply"


@dataclass(frozen=True, slots=True)
class Completion:
    answer: str
    reasoning: str = ""
    usage: Usage = NO_USAGE
    model: str = ""
    mishap: str = ""
    """Says so if the reply was empty, filtered or cut off."""


def completion_of(body: Body, model: str) -> Completion:
    choice = (body.get("choices") or [{}])[0]
    message, finish = choice.get("message") or {}, choice.get("finish_reason")
    content, thinking = _parts(message.get("content"))
    thinking += str(message.get("reasoning_content") or message.get("reasoning") or "")
    content, thinking = (clipped(scrub(text), MOST_REPLY_CHARACTERS) for text in (content, thinking))
    reasoning, answer = split_reasoning(content, thinking, is_cut_off=finish == "length")
    if calls := message.get("tool_calls"):  # A copy of them in the text must not run as well.
        reasoning = f"{reasoning}\n{answer.partition('<tool_call>')[0]}".strip()
        answer = clipped(scrub("".join(_as_text(call.get("function") or {}) for call in calls)), MOST_REPLY_CHARACTERS)
    mishap = "" if answer else "the reply was empty"
    if finish == "length":
        mishap = "the reply was cut off at its limit (--reply-tokens)"
    elif finish in ("content_filter", "sensitive") or message.get("refusal"):
        mishap = FILTERED
    return Completion(answer, reasoning, usage_of(body), model, mishap)


def usage_of(body: Body) -> Usage:
    """Some servers leave thinking out of the completion's tokens, and count it only in the total."""
    read, written, total = (
        int((body.get("usage") or {}).get(f"{part}_tokens") or 0) for part in ("prompt", "completion", "total")
    )
    return Usage(1, read, max(written, total - read))


def _parts(content: Any) -> tuple[str, str]:
    """The text and the thinking. Some servers give a list of typed parts."""
    if not isinstance(content, list):
        return str(content or ""), ""
    parts = [part if isinstance(part, dict) else {"text": part} for part in content]
    thoughts = [part for part in parts if part.get("type") in ("thinking", "reasoning") or part.get("thought")]
    text = "".join(str(part.get("text") or "") for part in parts if part not in thoughts)
    return text, "".join(_parts(part.get("thinking") or part.get("text"))[0] for part in thoughts)


def _as_text(function: Body) -> str:
    arguments = function.get("arguments")
    call = {"name": function.get("name") or "", "arguments": arguments or {}}
    return f"<tool_call>{orjson.dumps(call).decode()}</tool_call>"
