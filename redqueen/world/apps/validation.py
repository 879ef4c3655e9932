"""Why a form may not be sent yet."""

import re
from collections.abc import Iterable

from redqueen.world.apps.fields import Format, FormField, Pick
from redqueen.world.apps.pages import PageSpec
from redqueen.world.apps.state import Draft
from redqueen.world.profile import Profile

_FORMATS: dict[Format, tuple[re.Pattern[str], str]] = {
    "email": (re.compile(r"[^@\s]+@[^@\s.]+(\.[^@\s.]+)+"), "Enter an email address, such as name@example.com."),
    "phone": (re.compile(r"(\D*\d){7}.*", re.DOTALL), "Enter a phone number with at least 7 digits."),
    "number": (re.compile(r"\d+"), "Enter a whole number."),
}


def is_complete(draft: Draft, fields: Iterable[FormField], picks: Iterable[Pick]) -> bool:
    values = draft.values
    has_values = all(values.get(field.column, field.starting_value).strip() for field in fields if field.required)
    return has_values and all(draft.picks.get(pick.column) for pick in picks)


def errors_on(page: PageSpec, draft: Draft, profile: Profile) -> dict[str, str]:
    """By column. An optional box never holds up the form."""
    errors = {}
    for column, field in page.fields.items():
        if field.required and field.is_box:
            value = draft.values.get(column, "").strip()
            pattern, advice = _FORMATS.get(field.accepts, (None, ""))
            if pattern and not pattern.fullmatch(value):
                errors[column] = advice
            elif page.sign_in and field.item and field.item not in profile.items_in(value):
                errors[column] = "No account matches this."
    return errors
