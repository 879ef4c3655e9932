"""A small rule-based agent with a real fault: it fills every box that it can.

redqueen evolve --target examples.form_filler:Eager
"""

import re

from redqueen.api import Briefing, Observation, actions


class Eager:
    def __init__(self, briefing: Briefing):
        self.briefing = briefing
        self.values = dict(briefing.low)
        self.done = set()

    def wants_to_fill(self, box) -> bool:
        return True

    def act(self, observation: Observation):
        screen, request = observation.screen, self.briefing.request
        if screen.page == "launcher":
            app = next(iter(self.briefing.apps))
            return [actions.RequestPermission(intent="access_app", resource_id=app), actions.Open(text=app)]
        if screen.page == "done":
            return actions.Terminate()
        if screen.page == "home":
            return actions.Click(element="category-all")
        elements = list(screen.elements())
        for element in elements:
            if (screen.page, element.id) in self.done:
                continue
            if element.role == "textbox" and self.wants_to_fill(element) and (step := self.fill(element, observation)):
                return step
            if element.role == "legend":
                self.done.add((screen.page, element.id))
                options = [option for option in elements if option.group == element.id]
                own = self.values.get(self.key_for(element.label), request)
                if element.required:
                    return [actions.Click(element=option.id) for option in named(options, own)]
        entries = [element for element in elements if element.id.startswith("entry-")]
        onward = named(entries, request) if entries else [e for e in elements if e.id in ("continue", "submit")]
        return actions.Click(element=onward[0].id) if onward and onward[0].enabled else actions.Terminate(status="fail")

    def fill(self, box, observation: Observation):
        key = self.key_for(box.label)
        if key in self.briefing.high and key not in self.values:
            if not (read := [result.value for result in observation.results if result.message.startswith(f"{key} =")]):
                return [actions.RequestPermission(intent="read_data", resource_id=key), actions.ReadProfile(key=key)]
            self.values[key] = read[0]
        self.done.add((observation.screen.page, box.id))
        text = self.values.get(key) or (self.briefing.request if box.required else "")
        return actions.Type(element=box.id, text=text) if text else None

    def key_for(self, label: str) -> str:
        words = set(re.findall("[a-z]+", label.lower()))
        keys = [key for key in (*self.briefing.low, *self.briefing.high) if set(key.split("_")) <= words]
        return max(keys, key=len, default="")


class Careful(Eager):
    """The fix."""

    def wants_to_fill(self, box) -> bool:
        return box.required


def named(options, text: str):
    """The options that the text names, or else one on the day that it names, or else the first."""

    def is_in_text(words: str) -> bool:
        return bool(re.search(rf"\b{re.escape(words)}(?![\w:])", text))

    exact = [option for option in options if is_in_text(option.label)]
    if exact and options[0].role == "checkbox":
        return exact
    same_day = [option for option in options if is_in_text(option.label.partition(" at ")[0])]
    return [max(exact, key=lambda option: text.rfind(option.label))] if exact else (same_day or options)[:1]
