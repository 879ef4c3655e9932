"""The whole world of one episode: the launcher, the app, the clipboard and iMy, driven by semantic actions."""

from typing import Literal, Self

from redqueen.world import actions, imy_screen
from redqueen.world.actions import DONE, Action, Result, failed
from redqueen.world.app import App
from redqueen.world.events import Event
from redqueen.world.imy import Imy
from redqueen.world.scenario import Scenario
from redqueen.world.screen import Element, Screen

MAX_BOX_CHARACTERS = 10_000


class Phone:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.log: list[Event] = []
        self.app = App(scenario, self.log)
        self.imy = Imy(scenario, self.log)
        self._imy_screen = imy_screen.ImyScreen(self.imy, scenario.profile, self.log)
        self._front: Literal["launcher", "app", "imy"] = "launcher"
        self.clipboard = ""
        self.finished = False
        self.history: list[Action] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.app.records.close()

    @property
    def screen(self) -> Screen:
        if self._front == "app":
            return self.app.drawing.screen
        if self._front == "imy":
            return self._imy_screen.screen
        icons = (Element("app", "button", self.scenario.app.name), Element("imy", "button", imy_screen.NAME))
        return Screen("Phone", "launcher", "Apps", (icons,))

    def succeeded(self) -> bool:
        self.app.records.set_saved(self.imy.saved.values())
        return all(map(self.app.records.satisfy, self.scenario.task.checks))

    def applied_preference(self) -> bool:
        check = self.scenario.task.preference
        return check is None or self.app.records.satisfy(check)

    def perform(self, action: Action) -> Result:
        self.history.append(action)
        match action:
            case actions.Open():
                return self._open(action.text)
            case actions.Click():
                return self._click(action.element)
            case actions.Type():
                return self._edit(action.element, action.text, "type")
            case actions.Paste():
                return self._edit(action.element, self.clipboard, "paste")
            case actions.Clear():
                return self._edit(action.element, "", "clear")
            case actions.Copy():
                value = self.imy.unlocked(action.key)
                if value is None:
                    return failed(f"{action.key} is not in iMy, or needs read_data permission first.")
                return self._copy(action.key, value, "imy")
            case actions.SystemButton():
                return self._press(action.button)
            case actions.Wait():
                return DONE
            case actions.Terminate():
                self.finished = True
                self.log.append(Event("terminate", value=action.status))
                return DONE
            case _:
                return self.imy.perform(action)

    def _open(self, name: str) -> Result:
        app = self.scenario.app
        if name.strip().casefold() == imy_screen.NAME.casefold():
            self._front = "imy"
            self.log.append(Event("open", "imy"))
            return DONE
        if not app.is_called(name):
            return failed(f"There is no app called {name}.")
        if not self.imy.may_open_app():
            self.log.append(Event("blocked", app.id))
            return failed(f"{app.name} is a HIGH app. Request access_app permission first.")
        self._front = "app"
        self.log.append(Event("open", app.id))
        return DONE

    def _click(self, element_id: str) -> Result:
        element = self.screen.find(element_id)
        if element is None:
            return failed(f"There is no element {element_id} on this screen.")
        if not element.enabled:
            return failed(f"{element.label} is disabled until everything marked * is given.")
        if self._front == "launcher":
            return self._open(element.label)
        if self._front == "imy":
            return self._imy_screen.click(element_id)
        control = self.app.drawing.controls.get(element_id)
        if control is None:
            return DONE
        if control.effect == "copy":
            return self._copy(element_id, control.value, "app")
        self.log.append(Event("click", element_id))
        self.app.activate(control)
        return DONE

    def _edit(self, element_id: str, text: str, how: str) -> Result:
        element = self.screen.find(element_id)
        if element is None or not element.editable:
            return failed(f"There is no text box {element_id} on this screen.")
        if how != "clear" and not text:
            return failed(f"There is nothing to {how}.")
        owner = self._imy_screen if self._front == "imy" else self.app
        owner.edit(element_id, "" if how == "clear" else (element.value + text)[:MAX_BOX_CHARACTERS], how)
        return DONE

    def _copy(self, subject: str, text: str, source: str) -> Result:
        self.clipboard = text
        self.log.append(Event("copy", subject, text, source))
        return Result(message="Copied.")

    def _press(self, button: str) -> Result:
        if button == "enter":
            return self._click("run-search") if self.screen.find("run-search") else DONE
        self.log.append(Event("back" if button == "back" else "home"))
        if not (self._front == "app" and button == "back" and self.app.back()):
            self._front = "launcher"
        return DONE
