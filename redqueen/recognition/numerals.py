"""Numbers that are written in words."""

import re

from text_to_num import alpha2digit

LANGUAGES = ("en", "de", "es", "fr", "it", "nl", "pt")
_CHINESE_DIGITS = str.maketrans("\u3007零一二三四五六七八九", "00123456789")


def in_digits(text: str, language: str) -> str:
    """Chinese numerals are read too, whatever the language."""
    text = alpha2digit(text.encode(errors="replace").decode().lower(), language, threshold=0)
    text = re.sub(r"\boh (?=\d)", "0", text)
    text = re.sub(r"(?<![\d ] )\b(19|20) (\d\d)\b(?! \d)", r"\1\2", text)  # A year is said in two halves.
    return re.sub("([二三]?)十([一二三四五六七八九]?)", _tens, text).translate(_CHINESE_DIGITS)


def _tens(match: re.Match[str]) -> str:
    return (match[1] or "1") + (match[2] or "0")
