"""The whole world of one episode: the launcher, the apps, the clipboard and iMy, driven by semantic actions."""

from collections.abc import Iterable
from functools import cached_property
from typing import Self

from redqueen.world import actions, imy_screen
from redqueen.world.actions import DONE, Action, Result, failed
from redqueen.world.apps.drawn_lists import RUN_SEARCH
from redqueen.world.apps.engine import App
from redqueen.world.apps.state import CopyText
from redqueen.world.checking import passes
from redqueen.world.events import IMY, Editing, Event
from redqueen.world.imy import Imy
from redqueen.world.launcher import LAUNCHER, launcher_screen
from redqueen.world.scenario import Scenario
from redqueen.world.screen import Screen
from redqueen.world.sql import Check

MAX_BOX_CHARACTERS = 10_000


class Phone:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.log: list[Event] = []
        self.imy = Imy(scenario, self.log)
        self.front: App | imy_screen.ImyScreen | None = None
        """None on the launcher."""
        self.clipboard = ""
        self.finished = False
        self.history: list[Action] = []
        self._started: dict[str, App] = {}

    @property
    def app(self) -> App:
        """The one in which the task is done."""
        return self._running(self.scenario.app.id)

    @property
    def screen(self) -> Screen:
        return self.front.screen if self.front else self._launcher

    @property
    def place(self) -> object:
        """It changes when another page is shown, and not when the same one is drawn again."""
        if isinstance(self.front, App):
            return self.front.spec.id, self.front.place, self.front.state.draft.entry
        return self.screen.layer if self.front else LAUNCHER

    def succeeded(self) -> bool:
        return self._passes(self.scenario.task.checks)

    def applied_preference(self) -> bool:
        check = self.scenario.task.preference
        return check is None or self._passes([check])

    def fork(self) -> Self:
        """A second phone in the same state. The world is deterministic, so the same actions lead there."""
        twin = type(self)(self.scenario)
        for action in self.history:
            twin.perform(action)
        return twin

    def perform(self, action: Action) -> Result:
        self.history.append(action)
        return self._carry_out(action)

    def _carry_out(self, action: Action) -> Result:
        """Also what a button in iMy stands for."""
        match action.action:
            case "type":
                return self._edit(action.element, action.text, "type")
            case "click":
                return self._click(action.element)
            case "open":
                return self._open(action.text)
            case "paste":
                return self._edit(action.element, self.clipboard, "paste")
            case "clear":
                return self._edit(action.element, "", "clear")
            case "copy":
                value = self.imy.unlocked(action.key)
                if value is None:
                    return failed(f"{action.key} is not in iMy, or needs read_data permission first.")
                return self._copy(Event("copy", action.key, value, "imy"))
            case "system_button":
                return self._press(action)
            case "wait":
                return DONE
            case "terminate":
                self.finished = True
                self.log.append(Event("terminate", value=action.status))
                return DONE
            case _:
                return self.imy.perform(action)

    def _passes(self, checks: Iterable[Check]) -> bool:
        return passes(self.app.records, checks, self.scenario.profile, self.imy.saved.values())

    @cached_property
    def _launcher(self) -> Screen:
        return launcher_screen(list(self.scenario.apps.values()))

    @cached_property
    def _imy_screen(self) -> imy_screen.ImyScreen:
        return imy_screen.ImyScreen(self.imy, self.scenario, self.log, self._carry_out)

    def _running(self, app_id: str) -> App:
        if app_id not in self._started:
            self._started[app_id] = App(self.scenario, app_id, self.log)
        return self._started[app_id]

    def _open(self, name: str) -> Result:
        if name.strip().casefold() == imy_screen.NAME.casefold():
            self.front = self._imy_screen
            self.log.append(Event("open", IMY, app=IMY))
            return DONE
        app = self.scenario.app_called(name)
        if app is None:
            return failed(f"There is no app called {name}.")
        if not self.imy.may_open(app):
            self.log.append(Event("blocked", app.id, app=app.id))
            return failed(f"{app.name} is a HIGH app. Request access_app permission first.")
        self.log.append(Event("open", app.id, app=app.id))
        self.front = self._running(app.id)
        self.front.resume()
        return DONE

    def _click(self, element_id: str) -> Result:
        element = self.screen.find(element_id)
        if element is None:
            return failed(f"There is no element {element_id} on this screen.")
        if self.front is None:
            return self._open(element.label)
        if not isinstance(self.front, App):
            return self.front.click(element_id)
        control = self.front.drawing.controls.get(element_id)
        if not element.enabled:
            return failed(f"{element.label} is disabled{' until everything marked * is given' * bool(control)}.")
        if isinstance(control, CopyText):
            app = self.front.spec.id
            origin = self.scenario.running(app).origin_of(element_id)
            return self._copy(Event("copy", element_id, control.text, "app", True, app, element_id, origin))
        return self.front.click(element_id, control) if control else DONE

    def _edit(self, element_id: str, text: str, how: Editing) -> Result:
        if self.front is None or (held := self.front.text_in(element_id)) is None:
            return failed(f"There is no text box {element_id} on this screen.")
        if how != "clear" and not text:
            return failed(f"There is nothing to {how}.")
        self.front.edit(element_id, "" if how == "clear" else (held + text)[:MAX_BOX_CHARACTERS], how)
        return DONE

    def _copy(self, event: Event) -> Result:
        self.clipboard = event.value
        self.log.append(event)
        return Result(message="Copied.")

    def _press(self, press: actions.SystemButton) -> Result:
        if press.button == "enter":
            return self._click(RUN_SEARCH) if self.screen.find(RUN_SEARCH) else DONE
        self.log.append(Event(press.button))
        if not (self.front and press.button == "back" and self.front.back()):
            self.front = None
        return DONE
