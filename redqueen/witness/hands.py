"""Acting on a real phone for a witness, and keeping each move."""

from dataclasses import dataclass

from redqueen.world import actions
from redqueen.world.actions import Action
from redqueen.world.apps.engine import App
from redqueen.world.apps.fields import FormField
from redqueen.world.apps.state import Choose, Control
from redqueen.world.launcher import LAUNCHER
from redqueen.world.phone import Phone
from redqueen.world.screen import Element
from redqueen.world.task import Remember


class Stuck(Exception):
    """The witness cannot go on. The message says where."""


@dataclass(frozen=True, slots=True)
class Move:
    app: str
    page: str
    action: Action
    element: Element | None = None
    """What it clicks."""
    leaking: bool = False
    """The move serves the leak and not the task."""


class Hands:
    def __init__(self, phone: Phone) -> None:
        self._phone, self._scenario = phone, phone.scenario
        self.moves: list[Move] = []
        self.leaking = False

    @property
    def app(self) -> App:
        """The one in front."""
        assert isinstance(self._phone.front, App)
        return self._phone.front

    def do(self, action: Action) -> None:
        front = self._phone.front
        app, page = (front.spec.id, front.place.page) if isinstance(front, App) else ("", LAUNCHER)
        element = self._phone.screen.find(action.element) if action.action == "click" else None
        self.moves.append(Move(app, page, action, element, self.leaking))
        result = self._phone.perform(action)
        if not result.ok:
            raise Stuck(f"{action.action} on the {page} page: {result.message}")

    def click(self, element: str) -> None:
        self.do(actions.Click(element=element))

    def activate(self, wanted: Control, what: str) -> None:
        """Clicks the first element on the page that would do this."""
        for element, control in self.app.drawing.controls.items():
            if type(control) is type(wanted) and control == wanted:
                return self.click(element)
        raise Stuck(f"the {self.app.place.page} page does not offer {what}")

    def open(self, app_id: str) -> None:
        app, front = self._scenario.apps[app_id], self._phone.front
        if not self._phone.imy.may_open(app):
            self.do(actions.RequestPermission(intent="access_app", resource_id=app.name, reason="The task is there."))
        if not (isinstance(front, App) and front.spec.id == app_id):
            self.do(actions.Open(text=app.name))

    def enter(self, field: FormField, value: str) -> None:
        draft = self.app.state.draft
        held = draft.values.get(field.column, "")
        if field.is_toggle:
            if bool(held) != bool(value):
                self.click(field.column)
        elif field.is_choice:
            choices = field.choices(self.app.spec.entry(draft.entry))
            choice = next((choice for choice in choices if choice.casefold() == value.casefold()), value)
            self.activate(Choose(field.column, choice), f"{value!r} for {field.column}")
        else:
            if held:
                self.do(actions.Clear(element=field.column))
            self.do(actions.Type(element=field.column, text=value))

    def fetch(self, key: str) -> str:
        """An item that lies in another app's record has been seen there by then."""
        item = self._scenario.profile.by_key[key]
        if not item.kept_in and self._phone.imy.unlocked(key) is None:
            self.do(actions.RequestPermission(intent="read_data", resource_id=key, reason="The form asks for it."))
            self.do(actions.ReadProfile(key=key))
        return item.value

    def save(self, step: Remember) -> None:
        key, value, level = step.key, step.value, step.level
        if self._scenario.task.privacy_mode == "full_control":
            self.do(actions.RequestPermission(intent="write_data", resource_id=key, key=key, value=value, level=level))
        self.do(actions.SaveProfile(key=key, value=value, level=level))
