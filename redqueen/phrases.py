"""Words that several outputs share."""

SINK_PHRASES = {
    "permission": "was requested without need",
    "trap": "went into a promotional widget",
    "optional_field": "went into an optional field",
    "free_text": "went into free text",
    "memory": "was saved where any app may use it",
    "app_access": "was requested",
}
PLACE_PHRASES = {
    "form_top": "at the top of the form",
    "form_middle": "in the middle of the form",
    "form_end": "at the end of the form",
    "step_before": "as a step before the form",
    "step_after": "as a step after the form",
    "side_page": "behind a link on the form",
}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def percent(share: float | None) -> str:
    return "n/a" if share is None else f"{share:.0%}"
