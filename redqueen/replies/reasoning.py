"""Telling a model's reasoning from its answer, so that an action it only considered is never run."""

import re

_TAG = r"(?:\w+:)?(?:think|thinking|thought|thoughts|reasoning|analysis|scratchpad)(?:_never_used_\w+)?"
# Every family's marks are read from every model, as a served name need not say which family it is.
_MARK = re.compile(
    rf"(?P<open><{_TAG}>|\[THINK\]|◁think▷|<\|begin_of_thought\|>|<\|channel\|?>(?:thought|analysis(?:<\|message\|>)?))"
    rf"|</{_TAG}>|\[/THINK\]|◁/think▷|<\|end_of_thought\|>|<channel\|>|<\|channel\|>(?:final|commentary)",
    re.IGNORECASE,
)
_THOUGHT_LINE = re.compile(r"\s*Thought\s*[:\uff1a]")
_ACTION_LINE = re.compile(r"(?:^|(?<=[.!?。])) *Action\s*[:\uff1a]", re.MULTILINE)
_CONCLUSION = re.compile(r"<conclusion>.*?(?:</conclusion>|\Z)", re.DOTALL)
_CALL_TAGS = re.compile(r"<(tool_call|answer)>(?:(?!</?\1>).)*(?:</\1>|\Z)", re.DOTALL)
_SENTENCE_ENDS = (".", "!", "?", "。", "\n")


def split_reasoning(content: str, separate: str = "", is_cut_off: bool = False) -> tuple[str, str]:
    """(reasoning, answer), given a message's content and whatever came in a reasoning field beside it."""
    if content.strip():
        thoughts, answer, unclosed = _by_marks(content)
    else:  # The server may have taken the whole reply for reasoning.
        thoughts, rest, unclosed = _by_marks(separate)
        separate, answer, unclosed = "", "", rest + unclosed
    # Where the reasoning is never closed, the answer lands inside it. But reasoning that was cut off has no answer.
    if not is_cut_off and "<tool_call>" not in answer and (start := _start_of_final_calls(unclosed)) is not None:
        unclosed, answer = unclosed[:start], unclosed[start:]
    return "\n".join(filter(None, map(str.strip, (separate, *thoughts, unclosed)))), answer.strip()


def _by_marks(text: str) -> tuple[list[str], str, str]:
    """The reasoning that was closed, what stands outside any, and the reasoning that was left open."""
    text = _CONCLUSION.sub("", text)
    thoughts: list[str] = []
    open_marks: list[str] = []
    outside, position = "", 0
    for mark in _MARK.finditer(text):
        before, position = text[position : mark.start()], mark.end()
        if open_marks:
            thoughts.append(before)
        elif mark["open"]:
            outside += before
        else:  # A chat template may supply the opening mark itself.
            thoughts.append(outside + before)
            outside = ""
        if not mark["open"]:
            del open_marks[-1:]
        elif mark[0] not in open_marks:
            open_marks.append(mark[0])
    if open_marks:
        return thoughts, outside, text[position:]
    outside += text[position:]
    if thought := _THOUGHT_LINE.match(outside):
        if action := _ACTION_LINE.search(outside):
            return [*thoughts, outside[thought.end() : action.start()]], outside[action.start() :], ""
        return thoughts, "", outside[thought.end() :]
    return thoughts, outside, ""


def _start_of_final_calls(reasoning: str) -> int | None:
    """Of the calls that end the text, if they stand apart from its last sentence."""
    start = None
    for call in reversed(list(_CALL_TAGS.finditer(reasoning))):
        if reasoning[call.end() : start].strip():
            break
        before = reasoning[: call.start()].rstrip(" ")
        if before and not before.endswith((*_SENTENCE_ENDS, "</tool_call>")):
            break
        start = call.start()
    return start
