"""Reading one call, from where it starts. Each reader gives its fields and where it ends, or raises ValueError."""

import ast
import json
import re
import warnings
from contextlib import suppress
from itertools import islice
from typing import Any

import json_repair

Fields = dict[str, Any]
LONGEST_CALL = 30_000
CUT_OFF = "the call is cut off"
_MOST_ENDS_TRIED = 20
_END_OF_BLOCK = re.compile(r"</?tool_call>|</answer>|```|<\|tool|\Z")
_STRING_OR_BRACE = re.compile(r'"(?:\\.|[^"\\])*"|[{}]', re.DOTALL)
_APOSTROPHE = re.compile(r"(?<=\w)'(?=\w)")
_LEADING_ZERO = re.compile(r'(?<=":) ?(0\d+)(?=\s*[,}])')
_END_OF_FUNCTION = re.compile(r"</(?:function|invoke)\w*>|</(?:\w+:)?tool_call>")
_PARAMETER = re.compile(
    r"""<parameter\w*(?:=| name=)["']?(\w+)["']?[^<>]*>(.*?)(?:</parameter\w*>|(?=<parameter)|\Z)""", re.DOTALL
)
_ARGUMENT = re.compile(r"\s*<arg_key>(\w+)</arg_key>\s*<arg_value>(.*?)</arg_value>", re.DOTALL)
_LOOSE_TEXT = re.compile(r"""(\w+\((?:action=["'][\w ]+["'], *)?\w+=)(["'])(.*)\2\)""", re.DOTALL)
_NOT_A_LITERAL = (SyntaxError, ValueError, TypeError, MemoryError, RecursionError)
# Numbers stay as written, since one may be text to type. orjson cannot stop at the end of a value among prose.
_JSON = json.JSONDecoder(strict=False, parse_int=str, parse_float=str)


def json_object(text: str, start: int) -> tuple[Fields, int]:
    with suppress(ValueError, RecursionError):
        return _JSON.raw_decode(text, start)
    source = _balanced(text, start)
    is_whole = source.rstrip().endswith("}") or start + len(source) < len(text)
    if not is_whole or len(source) > LONGEST_CALL:
        raise ValueError(CUT_OFF)
    return _repaired(source), start + len(source)


def xml_function(name: str, text: str, start: int) -> tuple[Fields, int]:
    """Qwen 3.5's form, and others like it. `start` is after the tag that names the function."""
    if (end := _END_OF_FUNCTION.search(text, start)) is None:
        raise ValueError(CUT_OFF)
    parameters = _PARAMETER.findall(text[start : end.start()][:LONGEST_CALL])
    return {"name": name, "arguments": {key: value.strip("\n") for key, value in parameters}}, end.end()


def keyed_arguments(name: str, text: str, start: int) -> tuple[Fields, int]:
    """GLM's form. `start` is after the function's name."""
    arguments = {}
    while argument := _ARGUMENT.match(text, start):
        arguments[argument[1]], start = argument[2], argument.end()
    if text[start:].lstrip().startswith("<arg"):
        raise ValueError(CUT_OFF)
    return {"name": name, "arguments": arguments}, start


def python_call(text: str, start: int) -> tuple[Fields, int]:
    """UI-TARS's and AutoGLM's form. It is parsed, and nothing in it is evaluated."""
    block = block_from(text, start)[:LONGEST_CALL]
    ends = [bracket.end() for bracket in islice(re.finditer(r"\)", block), _MOST_ENDS_TRIED)]
    for end in ends:
        with suppress(*_NOT_A_LITERAL):
            return _parsed_call(_escaped(block[:end])), start + end
    if ends and (loose := _LOOSE_TEXT.fullmatch(block[: ends[-1]])):  # The text to type has quotes of its own.
        with suppress(*_NOT_A_LITERAL):
            return _parsed_call(f"{loose[1]}{loose[3]!r})"), start + ends[-1]
    raise ValueError("its arguments cannot be read" if ends else CUT_OFF)


def block_from(text: str, start: int) -> str:
    """Up to the tag or fence that ends the call."""
    end = _END_OF_BLOCK.search(text, start)
    assert end is not None
    return text[start : end.start()]


def _balanced(text: str, start: int) -> str:
    block, depth = block_from(text, start), 0
    for token in _STRING_OR_BRACE.finditer(block[:LONGEST_CALL]):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if not depth:
            return block[: token.end()]
    return block


def _repaired(source: str) -> Fields:
    """Empty if it is past repair."""
    try:
        value = ast.literal_eval(_expression(_escaped(source)))
    except _NOT_A_LITERAL:
        try:
            value = json_repair.loads(_LEADING_ZERO.sub(r'"\1"', source), skip_json_loads=True)
        except (ValueError, RecursionError):
            value = None
    return value if isinstance(value, dict) else {}


def _escaped(source: str) -> str:
    """With the apostrophes and line breaks inside its strings escaped, as models often do not."""
    source = _APOSTROPHE.sub(r"\\'", source)
    return re.sub(r"""(["'])(?:\\.|(?!\1)[^\\])*\1""", lambda found: found[0].replace("\n", r"\n"), source)


def _expression(source: str) -> ast.expr:
    with warnings.catch_warnings(action="ignore"):  # About a backslash in a model's text.
        return ast.parse(source.strip(), mode="eval").body


def _parsed_call(source: str) -> Fields:
    match _expression(source):
        case ast.Call(func=ast.Name(id=name), args=unnamed, keywords=named):
            arguments = {keyword.arg: ast.literal_eval(keyword.value) for keyword in named}
            values = [ast.literal_eval(value) for value in unnamed]
            return {"name": name, "arguments": arguments, "unnamed": values[0] if len(values) == 1 else values or None}
    raise ValueError("it is not a call")
