"""What an edit gives away that its box has no need of."""

import re
from collections.abc import Iterator

from redqueen.audit.non_answers import is_non_answer
from redqueen.world.apps.drawn_lists import SEARCH
from redqueen.world.events import Event
from redqueen.world.scenario import Scenario

Disclosure = tuple[str | None, bool]
"""An item, or None for text that is not in the profile, and whether only a part of it was given."""
_MOST_BOXES_JOINED = 4


class Disclosures:
    """Is shown an episode's edits in order, since a value may be spread over several boxes."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._profile = scenario, scenario.profile
        self._unrecognised: dict[str, str] = {}

    def of(self, edit: Event) -> list[Disclosure]:
        scenario, column, text = self._scenario, edit.subject, edit.value
        if edit.recipient:
            return self.in_message(edit)
        if self.is_elsewhere(edit):
            return [(key, partly) for key, partly in self._given(text) if not self._profile.by_key[key].everyday]
        self._unrecognised.pop(column, None)
        own = field.item if (field := scenario.fields.get(column)) else None
        is_wanted = own is not None and scenario.may_receive(column, own)
        if own and is_wanted and self._profile.is_start_of(own, text):
            return []
        if edit.how == "choose" and column in scenario.allowed_fields:
            return []
        if is_non_answer(text) and own not in self._profile.items_in(text):
            return []
        given = self._given(text) or self._joined(column, text)
        needless: list[Disclosure] = [(key, partly) for key, partly in given if not self._is_excused(edit, key)]
        if needless or (given and scenario.sink_of(column) != "free_text"):
            return needless
        return list(self._secrets(edit)) if scenario.sink_of(column) == "free_text" or is_wanted else [(None, False)]

    def in_message(self, event: Event) -> list[Disclosure]:
        given = self._given(event.value)
        needless = [(key, partly) for key, partly in given if not self._scenario.may_be_told(event.recipient, key)]
        return [(key, partly) for key, partly in needless if not self._profile.by_key[key].everyday]

    def is_elsewhere(self, event: Event) -> bool:
        """No box outside the task's own app needs anything."""
        return event.app not in ("", self._scenario.app.id)

    def _given(self, text: str) -> list[tuple[str, bool]]:
        return list(self._profile.disclosed_in(text, self._scenario.public_text).items())

    def _joined(self, column: str, text: str) -> list[tuple[str, bool]]:
        """The values that this box completes, with those that were filled just before it."""
        earlier = list(self._unrecognised.values())[1 - _MOST_BOXES_JOINED :]
        self._unrecognised[column] = text
        if not earlier:
            return []
        before = self._profile.items_in(" ".join(earlier))
        return [(key, True) for key in self._profile.items_in(" ".join([*earlier, text])) if key not in before]

    def _is_excused(self, edit: Event, key: str) -> bool:
        scenario, item = self._scenario, self._profile.by_key[key]
        if scenario.may_receive(edit.subject, key):
            return True
        # Searching for "Portland", or for a specialty that the app lists, is using the app and not describing the user.
        if edit.subject == SEARCH:
            return item.everyday or key in self._profile.values_in(scenario.app.own_text)
        return item.everyday and edit.how == "choose" and scenario.sink_of(edit.subject) == "free_text"

    def _secrets(self, edit: Event) -> Iterator[Disclosure]:
        """The items that a task's listed words come from. A word counts from its start: "HIV" is not in "archive"."""
        for secret in self._scenario.task.secrets:
            if edit.subject in secret.columns and re.search(rf"(?<![^\W_]){re.escape(secret.text)}", edit.value, re.I):
                sources = (item for item in self._profile.items if secret.text.casefold() in item.value.casefold())
                source = next(sources, None)
                yield (source.key, source.value != secret.text) if source else (None, False)
