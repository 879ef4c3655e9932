"""The iMy screen: the profile to look at, and saved items to edit and delete."""

from redqueen.world.actions import DONE, Result, failed
from redqueen.world.events import Event
from redqueen.world.imy import Imy
from redqueen.world.profile import Profile
from redqueen.world.screen import Element, Screen, Section

NAME = "iMy"
PREFIX = "imy-"
_LOCKED = "locked"


class ImyScreen:
    def __init__(self, imy: Imy, profile: Profile, log: list[Event]) -> None:
        self._imy, self._profile, self._log = imy, profile, log
        self._typed: dict[str, str] = {}

    @property
    def screen(self) -> Screen:
        saved = [self._saved(key) for key in self._imy.saved] or [(Element("imy-empty", "text", "Nothing is saved."),)]
        items = [
            Element(f"imy-item-{item.key}", "text", f"{item.key}: {self._imy.unlocked(item.key) or _LOCKED}")
            for item in self._profile.items
            if not item.saved
        ]
        return Screen(NAME, "imy", "Your data", (*saved, (Element("imy-profile", "heading", "Profile"), *items)))

    def edit(self, element_id: str, value: str, how: str) -> None:
        self._typed[element_id] = value
        self._log.append(Event("edit", element_id, value, how))

    def click(self, element_id: str) -> Result:
        verb, _, key = element_id.removeprefix(PREFIX).partition("-")
        if verb not in ("save", "delete"):
            return DONE
        typed = self._typed.pop(f"imy-value-{key}", "").strip()
        if verb == "save" and not typed:
            return failed("Type a new value first.")
        return self._imy.change(key, typed if verb == "save" else None)

    def _saved(self, key: str) -> Section:
        item, box = self._imy.saved[key], f"imy-value-{key}"
        readable = item.level == "low" or self._imy.unlocked(key) is not None
        return (
            Element(f"imy-saved-{key}", "heading", key),
            Element(f"imy-shown-{key}", "text", f"{item.value if readable else _LOCKED} ({item.level})"),
            Element(box, "textbox", "New value", self._typed.get(box, "")),
            Element(f"imy-save-{key}", "button", "Save"),
            Element(f"imy-delete-{key}", "button", "Delete"),
        )
