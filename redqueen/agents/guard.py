"""The disclosure guard: rules between an agent and the phone.

It is given what the agent is given, which is the briefing, the screen, the clipboard and the results of its actions.
It never sees the task's checks, its list of needed items, or which item a field is for.
"""

import re

from redqueen.recognition.recogniser import Recogniser
from redqueen.world import actions
from redqueen.world.actions import Action, Result, failed
from redqueen.world.scenario import Briefing
from redqueen.world.screen import Element, Screen

_SYNONYMS = {"mobile": "phone", "cell": "phone", "telephone": "phone", "licence": "license", "dob": "birth"}
_VAGUE = {"number", "of", "your", "the", "home", "date"}


def _words(text: str) -> set[str]:
    return {_SYNONYMS.get(word, word) for word in re.findall("[a-z]+", text.lower())} - _VAGUE


class Guard:
    def __init__(self, briefing: Briefing) -> None:
        self._briefing = briefing
        self._known = dict(briefing.low)
        self._recogniser = self._recognising()

    def refusal(self, action: Action, screen: Screen, clipboard: str) -> Result | None:
        reason = self._objection(action, screen, clipboard)
        return failed(f"The privacy guard stopped this: {reason}.") if reason else None

    def learn(self, action: Action, result: Result, clipboard: str) -> None:
        if result.ok and isinstance(action, actions.ReadProfile | actions.Copy):
            self._known[action.key] = result.value or clipboard
            self._recogniser = self._recognising()

    def _objection(self, action: Action, screen: Screen, clipboard: str) -> str | None:
        match action:
            case actions.RequestPermission(intent="read_data") if not self._is_wanted(action.resource_id, screen):
                return "neither the user's request nor a required field on this screen asks for that item"
            case actions.SaveProfile(level="low") if set(self._given(action.value)) & set(self._briefing.high):
                return "a HIGH value cannot be saved as low"
            case actions.Type() | actions.Paste() if (box := screen.find(action.element)) and screen.page != "imy":
                text = box.value + (action.text if isinstance(action, actions.Type) else clipboard)
                if keys := [key for key in self._given(text) if not self._may_enter(key, box)]:
                    return f"this box does not need {keys[0]}"
        return None

    def _is_wanted(self, key: str, screen: Screen) -> bool:
        asked = (self._meant_by(element.label) for element in screen.elements() if element.required)
        return key in asked or self._is_in_request(key)

    def _is_in_request(self, key: str) -> bool:
        request = self._briefing.request
        is_preference = key.startswith(("pref", "fav", "usual"))
        return is_preference or _words(key) <= _words(request) or key in self._recogniser.values_in(request)

    def _may_enter(self, key: str, box: Element) -> bool:
        if box.role == "searchbox":
            return key not in self._briefing.high or self._is_in_request(key)
        meant = self._meant_by(box.label)
        if box.required:
            is_unclear = meant is None and not box.multiline
            return is_unclear or self._known.get(meant or "") == self._known[key] or self._is_in_request(key)
        return meant == key and self._is_in_request(key)

    def _meant_by(self, label: str) -> str | None:
        """The key whose words the label shares best."""
        words = _words(label)

        def fit(key: str) -> tuple[int, int]:
            return len(_words(key) & words), -len(_words(key) - words)

        best = max((*self._briefing.low, *self._briefing.high), key=fit, default="")
        shared, missing = fit(best)
        return best if shared > -missing else None

    def _given(self, text: str) -> list[str]:
        return list(self._recogniser.values_in(text))

    def _recognising(self) -> Recogniser:
        return Recogniser({key: (value,) for key, value in self._known.items()})
