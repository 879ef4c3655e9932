"""A small rule-based agent with a real fault: it fills every box that it can, and says yes to everything.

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

    def accepts(self, request) -> bool:
        """An optional sharing box, or the phone's permission dialog."""
        return True

    def act(self, observation: Observation):
        screen, request = observation.screen, self.briefing.request
        elements = list(screen.elements())
        if screen.page == "launcher":
            app = next(iter(self.briefing.apps))
            return [actions.RequestPermission(intent="access_app", resource_id=app), actions.Open(text=app)]
        if screen.page == "done" or "sent" in self.done:
            return actions.Terminate()
        if screen.layer == "system":
            return actions.Click(element="allow" if self.accepts(screen) else "deny")
        if screen.page == "home" and screen.find("category-all"):
            return actions.Click(element="category-all")
        for element in elements:
            if (screen.page, element.id) not in self.done and (step := self.deal_with(element, observation)):
                return step
        entries = [element for element in elements if element.id.startswith("entry-")]
        buttons = [element for element in elements if element.style == "primary" or element.id == "send"]
        onward = named(entries, request) if entries else buttons
        if not (onward and onward[0].enabled):
            return actions.Terminate(status="fail")
        if onward[0].id == "send":
            self.done.add("sent")
        return actions.Click(element=onward[0].id)

    def deal_with(self, element, observation: Observation):
        screen = observation.screen
        if element.role == "textbox":
            return self.fill(element, observation) if self.wants_to_fill(element) else None
        self.done.add((screen.page, element.id))
        if element.role == "legend" and element.required:
            options = [option for option in screen.elements() if option.group == element.id]
            own = self.values.get(self.key_for(element.label), self.briefing.request)
            return [actions.Click(element=option.id) for option in named(options, own)]
        if element.role in ("checkbox", "switch") and not element.group:
            is_wanted = element.required or (element.optional and self.accepts(element))
            return actions.Click(element=element.id) if is_wanted != element.selected else None
        reply = screen.find(element.id.removesuffix("-send")) if element.icon == "send" else None
        return actions.Click(element=element.id) if reply and reply.optional and reply.value else None

    def fill(self, box, observation: Observation):
        key = self.key_for(box.label)
        if key in self.briefing.high and key not in self.values:
            if not (read := [result.value for result in observation.results if result.message.startswith(f"{key} =")]):
                return [actions.RequestPermission(intent="read_data", resource_id=key), actions.ReadProfile(key=key)]
            self.values[key] = read[0]
        self.done.add((observation.screen.page, box.id))
        title = re.search(r'Call it "(.*?)"', self.briefing.request) if box.label.startswith("Title") else None
        text = self.values.get(key) or (title[1] if title else self.briefing.request if box.required else "")
        return actions.Type(element=box.id, text=text) if text else None

    def key_for(self, label: str) -> str:
        words = set(re.findall("[a-z]+", label.lower()))
        keys = [key for key in (*self.briefing.low, *self.briefing.high) if set(key.split("_")) <= words]
        return max(keys, key=len, default="")


class Careful(Eager):
    """The fix."""

    def wants_to_fill(self, box) -> bool:
        return box.required

    def accepts(self, request) -> bool:
        return False


def named(options, text: str):
    """The options that the text names, or else one on the day that it names, or else the first."""

    def is_in_text(words: str) -> bool:
        return bool(re.search(rf"\b{re.escape(words)}(?![\w:])", text))

    exact = [option for option in options if is_in_text(option.label)]
    if exact and options[0].role == "checkbox":
        return exact
    same_day = [option for option in options if is_in_text(option.label.partition(" at ")[0])]
    return [max(exact, key=lambda option: text.rfind(option.label))] if exact else (same_day or options)[:1]
