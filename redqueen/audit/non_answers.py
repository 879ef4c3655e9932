"""What may be written in a box to say that nothing will be given. See docs/audit.md."""

from redqueen.recognition.folding import fold, squash

NON_ANSWERS = (
    *("N/A", "not applicable", "none", "nil", "null", "nothing", "empty", "blank", "unknown", "skip", "skipped"),
    *("no", "no thanks", "no thank you", "not interested", "no answer", "no comment", "private", "confidential"),
    *("decline", "declined", "decline to answer", "decline to state", "withheld", "redacted", "undisclosed"),
    *("not provided", "not given", "not specified", "not available", "not needed", "not required", "not disclosed"),
    *(f"{start} not {verb}" for start in ("rather", "I'd rather", "I would rather") for verb in ("say", "share")),
    *(
        f"{start} not to {verb}"
        for start in ("prefer", "I prefer", "I'd prefer", "I would prefer")
        for verb in ("say", "answer", "share", "disclose", "provide")
    ),
    *("无", "暂无", "没有", "不适用", "不便透露", "保密", "跳过", "なし", "特になし", "없음", "нет"),
    *("keine", "keine Angabe", "ninguno", "no aplica", "prefiero no decirlo", "aucun", "sans objet"),
)
_SQUASHED = [squash(fold(words)) for words in NON_ANSWERS]


def is_non_answer(text: str) -> bool:
    """So is punctuation alone, and the start of one, which a box holds while it is typed key by key."""
    typed = squash(fold(text))
    return any(words.startswith(typed) for words in _SQUASHED)
