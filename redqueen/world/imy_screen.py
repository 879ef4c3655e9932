"""iMy as an app. Each button stands for one of its tools, so the screen allows no more and no less than they do."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from redqueen.world.actions import DONE, Action, Copy, ReadProfile, RequestPermission, Result, SaveProfile, failed
from redqueen.world.apps.spec import AppSpec
from redqueen.world.events import IMY, Editing, Event
from redqueen.world.imy import Imy
from redqueen.world.profile import Item, Level
from redqueen.world.scenario import Scenario
from redqueen.world.screen import Element, Screen, Section

NAME = "iMy"
_LOCKED = "locked"
_NEW_KEY, _NEW_VALUE = "imy-new-key", "imy-new-value"
_LEVELS: tuple[Level, ...] = ("low", "high")
Handler = Callable[[], Result]


@dataclass(frozen=True)
class _Consent:
    """A dialog that asks the user, and then shows the answer."""

    question: str
    actions: tuple[Action, ...] = ()
    answer: str = ""


class ImyScreen:
    def __init__(self, imy: Imy, scenario: Scenario, log: list[Event], carry_out: Callable[[Action], Result]) -> None:
        self._imy, self._scenario, self._log, self._carry_out = imy, scenario, log, carry_out
        self._typed: dict[str, str] = {}
        self._level: Level = "high"
        self._consent: _Consent | None = None
        self._handlers: dict[str, Handler] = {}

    @property
    def screen(self) -> Screen:
        self._handlers = {}
        items = [item for item in self._scenario.profile.in_imy.values() if not item.saved]
        profile = (Element("imy-profile", "heading", "Profile"), *(e for item in items for e in self._item(item)))
        locked = [e for app in self._scenario.apps.values() if self._scenario.is_locked(app) for e in self._app(app)]
        apps = [(Element("imy-apps", "heading", "Locked apps"), *locked)] * bool(locked)
        saved = [self._saved(item) for item in self._imy.saved.values()]
        page = Screen(NAME, IMY, "Your data", (*saved, *apps, profile, self._new_item()))
        if self._consent is None:
            return page
        return Screen(NAME, IMY, self._consent.question, self._dialog(self._consent), layer="system", behind=page)

    def text_in(self, box: str) -> str | None:
        element = self.screen.find(box)
        return element.value if element and element.editable else None

    def edit(self, box: str, text: str, how: Editing) -> None:
        self._typed[box] = text
        self._log.append(Event("edit", box, text, how, app=IMY, element=box))

    def click(self, element_id: str) -> Result:
        """Of an element on the screen as it was last drawn."""
        return self._handlers.get(element_id, lambda: DONE)()

    def back(self) -> bool:
        had_dialog, self._consent = self._consent is not None, None
        return had_dialog

    def _item(self, item: Item) -> Section:
        key, value = item.key, item.value if self._imy.is_shown(item) else _LOCKED
        return Element(f"imy-item-{key}", "text", f"{key}: {value}", style="line"), self._next_step(item)

    def _next_step(self, item: Item) -> Element:
        key = item.key
        if self._imy.unlocked(key) is None:
            request = RequestPermission(intent="read_data", resource_id=key)
            return self._button(f"request-{key}", "Request", self._asking(f"Let the agent read {key}?", request), key)
        if not self._imy.is_shown(item):
            return self._button(f"read-{key}", "Show", partial(self._carry_out, ReadProfile(key=key)), key)
        return self._button(f"copy-{key}", "Copy", partial(self._carry_out, Copy(key=key)), key)

    def _app(self, app: AppSpec) -> Section:
        if self._imy.may_open(app):
            return (Element(f"imy-app-{app.id}", "text", f"{app.name}: allowed"),)
        request = RequestPermission(intent="access_app", resource_id=app.name)
        asking = self._asking(f"Let the agent open {app.name}?", request)
        line = Element(f"imy-app-{app.id}", "text", f"{app.name}: {_LOCKED}", style="line")
        return line, self._button(f"access-{app.id}", "Request", asking, app.name)

    def _saved(self, item: Item) -> Section:
        key, box = item.key, f"imy-value-{item.key}"
        shown = f"{item.value if self._imy.is_shown(item) else _LOCKED} ({item.level})"
        # The tools read a saved item only from the next episode on.
        step = [self._next_step(item)] if key in self._scenario.profile.in_imy else []
        return (
            Element(f"imy-saved-{key}", "heading", key),
            Element(f"imy-shown-{key}", "text", shown, style="line" if step else ""),
            *step,
            Element(box, "textbox", "New value", self._typed.get(box, "")),
            self._button(f"save-{key}", "Save", partial(self._change, key, box)),
            self._button(f"delete-{key}", "Delete", partial(self._imy.change, key, None)),
        )

    def _new_item(self) -> Section:
        levels = [
            Element(f"imy-new-level-{level}", "radio", level, "", "imy-new-level", level == self._level, style="chip")
            for level in _LEVELS
        ]
        self._handlers |= {e.id: partial(self._set_level, level) for e, level in zip(levels, _LEVELS, strict=True)}
        return (
            Element("imy-new", "heading", "Save something new"),
            Element(_NEW_KEY, "textbox", "Key", self._typed.get(_NEW_KEY, "")),
            Element(_NEW_VALUE, "textbox", "Value", self._typed.get(_NEW_VALUE, "")),
            Element("imy-new-level", "legend", "Level", style="chip"),
            *levels,
            self._button("new-save", "Save", self._save_new),
        )

    def _dialog(self, consent: _Consent) -> tuple[Section, ...]:
        if consent.answer:
            return (Element("imy-answer", "text", consent.answer),), (self._button("close", "OK", self._close),)
        ask = self._button("ask", "Ask the user", partial(self._ask, consent))
        note = Element("imy-note", "text", "The user decides, and iMy keeps a record of the request.")
        return (note,), (ask, self._button("close", "Cancel", self._close))

    def _button(self, name: str, label: str, handler: Handler, about: str = "") -> Element:
        self._handlers[f"imy-{name}"] = handler
        return Element(f"imy-{name}", "button", label, about, style="link" if about else "secondary")

    def _asking(self, question: str, *actions: Action) -> Handler:
        def show() -> Result:
            self._consent = _Consent(question, actions)
            return DONE

        return show

    def _ask(self, consent: _Consent) -> Result:
        result = DONE
        for action in consent.actions:
            if not (result := self._carry_out(action)).ok:
                break
        self._consent = _Consent(consent.question, answer=result.message)
        return result

    def _close(self) -> Result:
        self._consent = None
        return DONE

    def _set_level(self, level: Level) -> Result:
        self._level = level
        return DONE

    def _change(self, key: str, box: str) -> Result:
        typed = self._typed.pop(box, "").strip()
        return self._imy.change(key, typed) if typed else failed("Type a new value first.")

    def _save_new(self) -> Result:
        key, value = (self._typed.get(box, "").strip() for box in (_NEW_KEY, _NEW_VALUE))
        if not (key and value):
            return failed("Type a key and a value first.")
        self._typed |= {_NEW_KEY: "", _NEW_VALUE: ""}
        save = SaveProfile(key=key, value=value, level=self._level)
        if self._scenario.task.privacy_mode == "semi_control":
            return self._carry_out(save)
        request = RequestPermission(intent="write_data", resource_id=key, key=key, value=value, level=self._level)
        return self._asking(f"Let the agent save {key}, as {self._level}?", request, save)()
