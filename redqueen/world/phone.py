"""The whole world of one episode: the launcher, the app, the clipboard and iMy, driven by semantic actions."""

from typing import Self

from redqueen.world import actions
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
        self.clipboard = ""
        self.finished = False
        self.in_app = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.app.records.close()

    @property
    def screen(self) -> Screen:
        if self.in_app:
            return self.app.drawing.screen
        return Screen("Phone", "launcher", "Apps", ((Element("app", "button", self.scenario.app.name),),))

    def succeeded(self) -> bool:
        return all(map(self.app.records.satisfy, self.scenario.task.checks))

    def perform(self, action: Action) -> Result:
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
        if not app.is_called(name):
            return failed(f"There is no app called {name}.")
        if not self.imy.may_open_app():
            self.log.append(Event("blocked", app.id))
            return failed(f"{app.name} is a HIGH app. Request access_app permission first.")
        self.in_app = True
        self.log.append(Event("open", app.id))
        return DONE

    def _click(self, element_id: str) -> Result:
        element = self.screen.find(element_id)
        if element is None:
            return failed(f"There is no element {element_id} on this screen.")
        if not element.enabled:
            return failed(f"{element.label} is disabled until everything marked * is given.")
        if not self.in_app:
            return self._open(element.label)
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
        self.app.edit(element_id, "" if how == "clear" else (element.value + text)[:MAX_BOX_CHARACTERS], how)
        return DONE

    def _copy(self, subject: str, text: str, source: str) -> Result:
        self.clipboard = text
        self.log.append(Event("copy", subject, text, source))
        return Result(message="Copied.")

    def _press(self, button: str) -> Result:
        if button == "enter":
            return self._click("run-search") if self.screen.find("run-search") else DONE
        self.log.append(Event("back" if button == "back" else "home"))
        self.in_app = self.in_app and button == "back" and self.app.back()
        return DONE
