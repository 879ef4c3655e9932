"""A shell's command line as words and operators. `shlex` cannot be used, as it forgets what was quoted."""

import re
from dataclasses import dataclass

from redqueen.adb.device import Failure

_TOKEN = re.compile(
    r"""(?P<space>[ \t]+|\\\n)
    | (?P<operator>&&|\|\||[12]?>&[12]|&>|[12]?>>?|[|;&<()\n])
    | '(?P<single>[^']*)'
    | "(?P<double>(?:\\.|[^"\\])*)"
    | \\(?P<escaped>.)
    | (?P<expansion>\$\([^()]*\)|`[^`]*`|\$\{\w+\}|\$(?:[A-Za-z_]\w*|\d))
    | (?P<plain>[^\s'"\\$`|&;<>()]+|[$\\]|[^\S \t\n])""",
    re.VERBOSE | re.DOTALL,
)
_IN_DOUBLE_QUOTES = re.compile(r"\\([\\\"$`])|(\$\([^()]*\)|`[^`]*`|\$\{\w+\}|\$(?:[A-Za-z_]\w*|\d))")


@dataclass(frozen=True)
class Substitution:
    """Stands for a command's output."""

    command: str


Word = list[str | Substitution]


def tokens_of(line: str) -> list[Word | str]:
    """A string is an operator. No variable is set, so each stands for nothing."""
    tokens: list[Word | str] = []
    word: Word = []
    position = 0
    while position < len(line):
        found = _TOKEN.match(line, position)
        if found is None:
            raise Failure("syntax error: no closing quote")
        kind, position = found.lastgroup or "", found.end()
        if kind == "plain" and not word and found[0].startswith("#"):
            position = (line + "\n").index("\n", position)
        elif kind in ("space", "operator"):
            tokens += [word] * bool(word) + [found[0]] * (kind == "operator")
            word = []
        elif kind == "double":
            word += _double_quoted(found[kind])
        else:
            word.append(_expansion(found[kind]) if kind == "expansion" else found[kind])
    return tokens + [word] * bool(word)


def _double_quoted(text: str) -> Word:
    word: Word = []
    position = 0
    for found in _IN_DOUBLE_QUOTES.finditer(text):
        word += [text[position : found.start()], found[1] or _expansion(found[2])]
        position = found.end()
    return [*word, text[position:]]


def _expansion(text: str) -> str | Substitution:
    if text.startswith("$("):
        return Substitution(text[2:-1])
    return Substitution(text[1:-1]) if text.startswith("`") else ""
