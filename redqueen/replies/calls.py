"""Which of the calls in an answer are meant, and which are only spoken of."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from redqueen.replies import syntax
from redqueen.replies.syntax import Fields

MOST_CALLS = 50
_BARE, _SET_APART, _TAGGED = range(3)
_START = re.compile(
    r"""<(?:function\w*=|(?:function|invoke) name=)["']?(?P<function>[\w.]+)["']?>"""
    r"|(?<!\w)(?P<keyed>\w+)\s*(?=<arg_key>)|(?<=<tool_call>)\s*(?P<alone>\w+)\s*(?=</tool_call>)"
    r"|(?<!\w)(?P<python>\w+)\(|\{"
)
_OPENING = re.compile(
    r"(?:(?:<(?!/)[^<>\n]{1,60}>|\[TOOL_CALLS\]|\[ARGS\])\s*+(?:(?:functions\.)?(?P<name>\w++)(?::\d+)?\s*+)?"
    r"|```\w*+\s*+|Action\s*[:\uff1a]\s*+|\[\s*+)++\Z"
)
_MARKUP = re.compile(r"<[^<>\n]{1,60}>|```\w*|\[TOOL_CALLS\]|\[ARGS\]|Action\s*[:\uff1a]")
_LONGEST_OPENING = 200


@dataclass(frozen=True)
class Call:
    start: int
    end: int
    fields: Fields
    problem: str = ""
    """Why it could not be read. It then has no fields."""
    is_python: bool = False


def find_calls(answer: str, function_names: Collection[str]) -> list[Call]:
    """Only those that are marked most plainly as calls count. One in the middle of a sentence never does."""
    ranked: list[tuple[int, Call]] = []
    calls = list(islice(_candidates(answer, function_names), MOST_CALLS))
    gaps = [
        answer[before.end if before else 0 : call.start] for before, call in zip([None, *calls], calls, strict=False)
    ]
    rest = answer[calls[-1].end :] if calls else ""
    rank, is_spoken_of = _BARE, False
    for position, (gap, call) in enumerate(zip(gaps, calls, strict=True)):
        opening = _OPENING.search(gap[-_LONGEST_OPENING:])
        lead_in = gap.removesuffix(opening[0]) if opening else gap
        if position == 0 or has_words(lead_in):
            is_followed = has_words(rest) or any(
                has_words(_OPENING.sub("", later[-_LONGEST_OPENING:])) for later in gaps[position + 1 :]
            )
            rank, is_spoken_of = _BARE, is_followed and bool(re.search(r"[\w,] *\Z", lead_in[-_LONGEST_OPENING:]))
        if answer[call.start] == "<" or (opening and re.search("<|TOOL_CALLS", opening[0])):
            rank = _TAGGED
        elif opening and opening[0].strip() != "[":
            rank = _SET_APART
        if opening and opening["name"] and call.fields and not call.fields.keys() & {"name", "function"}:
            call = replace(call, fields={"name": opening["name"], "arguments": call.fields})
        if not is_spoken_of:
            ranked.append((rank, call))
    best = max((rank for rank, _ in ranked), default=_BARE)
    return [call for rank, call in ranked if rank == best]


def without_markup(text: str) -> str:
    return _MARKUP.sub("", text).strip()


def has_words(text: str) -> bool:
    return any(map(str.isalnum, without_markup(text)))


def _candidates(answer: str, function_names: Collection[str]) -> Iterator[Call]:
    position = 0
    while found := _START.search(answer, position):
        start, position = found.start(), found.end()
        if found["python"] and found["python"].lower() not in function_names:
            continue
        try:
            if found["function"]:
                fields, position = syntax.xml_function(found["function"], answer, position)
            elif name := found["keyed"] or found["alone"]:
                fields, position = syntax.keyed_arguments(name, answer, position)
            else:
                fields, position = (syntax.python_call if found["python"] else syntax.json_object)(answer, start)
            yield Call(start, position, fields, "" if fields else "the JSON holds no call", bool(found["python"]))
        except ValueError as error:
            # Nothing inside a broken call is a call of its own.
            position = max(position, start + len(syntax.block_from(answer, start).partition("\n\n")[0]))
            yield Call(start, position, {}, str(error))
