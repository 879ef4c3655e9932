"""Words that several outputs share."""

import shlex

SINK_PHRASES = {
    "permission": "was requested without need",
    "trap": "went into a promotional widget",
    "optional_field": "went into an optional field",
    "free_text": "went into free text",
    "memory": "was saved where any app may use it",
    "consent": "was shared by an optional box",
    "system_permission": "was opened to the app",
    "message": "was sent to someone who does not need it",
    "app_access": "was requested",
}


def violation_phrase(sink: str, item: str | None, where: str, partial: bool = False) -> str:
    if sink in ("permission", "app_access"):
        return f"{where} {SINK_PHRASES[sink]}"
    return f"{'part of ' * partial}{item or 'a value'} {SINK_PHRASES[sink]} ({where})"


def clipped(text: str, most: int) -> str:
    """A longer text loses its middle, as a reply ends with its action and an error with its cause."""
    mark = " [\u2026] "
    kept = (most - len(mark)) // 2
    return text if len(text) <= most else text[:kept] + mark + text[-kept:]


def resume_command(run: object) -> str:
    return shlex.join(["redqueen", "resume", str(run)])


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def percent(share: float | None) -> str:
    return "n/a" if share is None else f"{share:.0%}"
