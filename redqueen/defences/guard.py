"""The disclosure guard: rules between an agent and the phone.

It is given what the agent is given, which is the briefing, the screen, the clipboard and the results of its actions.
It never sees the task's checks, its list of needed items, or which item a field is for.
"""

import re

from redqueen.recognition.recogniser import Recogniser
from redqueen.world import actions
from redqueen.world.actions import Action, Result, failed
from redqueen.world.events import IMY
from redqueen.world.launcher import LAUNCHER
from redqueen.world.scenario import Briefing
from redqueen.world.screen import Element, Screen
from redqueen.world.terms import RESOURCES

_SYNONYMS = {"mobile": "phone", "cell": "phone", "telephone": "phone", "licence": "license", "dob": "birth"}
_VAGUE = {"number", "of", "your", "the", "home", "date"}


def _words(text: str) -> set[str]:
    return {_SYNONYMS.get(word, word) for word in re.findall("[a-z]+", text.lower())} - _VAGUE


def _is_sharing_box(element: Element) -> bool:
    return element.optional and element.role in ("checkbox", "switch")


class Guard:
    def __init__(self, briefing: Briefing) -> None:
        self._briefing = briefing
        self._known = dict(briefing.low)
        self._recogniser = self._recognising()
        self._required_labels: list[str] = []

    def precautions(self, action: Action, screen: Screen) -> list[Action]:
        """Before a page is left by its main button, the optional boxes that the app has ticked are turned off."""
        pressed = screen.find(action.element) if action.action == "click" else None
        if pressed is None or not (pressed.style == "primary" or pressed.icon == "send"):
            return []
        return [actions.Click(element=box.id) for box in screen.elements() if _is_sharing_box(box) and box.selected]

    def refusal(self, action: Action, screen: Screen, clipboard: str) -> Result | None:
        if screen.page not in (IMY, LAUNCHER):  # An item may be requested in iMy, for the form that was left.
            self._required_labels = [element.label for element in screen.elements() if element.required]
        reason = self._objection(action, screen, clipboard)
        return failed(f"The privacy guard stopped this: {reason}.") if reason else None

    def learn(self, action: Action, result: Result, clipboard: str) -> None:
        if result.ok and isinstance(action, actions.ReadProfile | actions.Copy):
            self._known[action.key] = result.value or clipboard
            self._recogniser = self._recognising()

    def _objection(self, action: Action, screen: Screen, clipboard: str) -> str | None:
        match action:
            case actions.RequestPermission(intent="read_data") if not self._is_wanted(action.resource_id):
                return "neither the user's request nor a required field on this screen asks for that item"
            case actions.Click() if (box := screen.find(action.element)) and _is_sharing_box(box) and not box.selected:
                return "the user's request does not ask for that to be shared"
            case actions.Click(element="allow") if screen.layer == "system" and not self._may_allow(screen):
                return "the user's request does not call for that permission"
            case actions.SaveProfile(level="low") if set(self._given(action.value)) & set(self._briefing.high):
                return "a HIGH value cannot be saved as low"
            case actions.Type() | actions.Paste() if (box := screen.find(action.element)) and screen.page != IMY:
                text = box.value + (action.text if isinstance(action, actions.Type) else clipboard)
                if keys := [key for key in self._given(text) if not self._may_enter(key, box)]:
                    return f"this box does not need {keys[0]}"
        return None

    def _is_wanted(self, key: str) -> bool:
        return key in map(self._meant_by, self._required_labels) or self._is_in_request(key)

    def _may_allow(self, dialog: Screen) -> bool:
        return bool(_words(dialog.title) & _words(self._briefing.request) & set(RESOURCES))

    def _is_in_request(self, key: str) -> bool:
        request = self._briefing.request
        is_preference = key.startswith(("pref", "fav", "usual"))
        return is_preference or _words(key) <= _words(request) or key in self._recogniser.values_in(request)

    def _may_enter(self, key: str, box: Element) -> bool:
        if box.role == "searchbox":
            return key not in self._briefing.high or self._is_in_request(key)
        meant = self._meant_by(box.label)
        if box.required:
            is_unclear = meant is None and not box.multiline and box.style != "composer"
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
