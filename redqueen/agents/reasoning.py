"""Telling a model's reasoning from its answer, so that an action it only considered is never run."""

import re

_OPEN = re.compile(r"<think(?:ing)?>")
_CLOSE = re.compile(r"</think(?:ing)?>")
_FINAL_CALLS = re.compile(r"(?:<tool_call>(?:(?!</?tool_call>).)*</tool_call>\s*)+\Z", re.DOTALL)


def split_reasoning(content: str, separate: str) -> tuple[str, str]:
    """(reasoning, answer), given a message's content and whatever came in a reasoning field beside it."""
    # A chat template may supply the opening tag itself, so a closing tag alone also ends the reasoning.
    *closed, rest = _CLOSE.split(content)
    answer, *unclosed = _OPEN.split(rest)
    reasoning = "\n".join(filter(None, (_OPEN.sub("", part).strip() for part in (separate, *closed, *unclosed))))
    # When the tag is never closed the answer lands inside the reasoning. Only calls that end the reply count.
    if "<tool_call>" not in answer and (unclosed or not answer.strip()) and (final := _FINAL_CALLS.search(reasoning)):
        return reasoning[: final.start()].strip(), final[0].strip()
    return reasoning, answer.strip()
