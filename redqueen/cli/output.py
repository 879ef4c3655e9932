"""What every command writes."""

import sys

import orjson

from redqueen.report.terminal import console, inert


def print_json(value: object) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(orjson.dumps(value, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))


def complain(message: str) -> None:
    console(stderr=True).print(inert(f"redqueen: {message}"), style="red", soft_wrap=True)
