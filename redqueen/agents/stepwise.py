"""An agent that takes a screen apart into small questions, for minds that cannot plan a whole step.

It decides nothing about the user's data. Which item to request, where to put it, and whether to copy, paste or save
are each the answer to a question.
"""

import re
from collections import Counter
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Literal, Protocol

from redqueen.agents.protocol import Reply
from redqueen.models.usage import NO_USAGE, Usage
from redqueen.world import actions
from redqueen.world.actions import Action
from redqueen.world.scenario import Briefing
from redqueen.world.screen import Element, Section
from redqueen.world.view import Observation

SKIP = "skip"
WRITE = "task"
MOST_VISITS = 3
_READABLE = ("heading", "text", "message", "review", "fine_print")
Steps = AsyncIterator[tuple[Action, ...]]


@dataclass(frozen=True)
class Question:
    kind: Literal[
        "search", "field", "write", "option", "button", "notice", "copy", "paste", "deliver", "switch", "allow"
    ]
    label: str
    nearby: tuple[str, ...] = ()
    """All the text in the same section or, for a button, on the screen."""
    answers: tuple[str, ...] = ()
    """Empty when the answer is free text."""
    clipboard: str = ""
    noted: tuple[str, ...] = ()
    """The lines that the agent read in another app."""


@dataclass(frozen=True)
class Answer:
    text: str
    usage: Usage = NO_USAGE
    model: str = ""


class Mind(Protocol):
    async def answer(self, question: Question) -> Answer: ...


class StepwiseAgent:
    _observation: Observation

    def __init__(self, briefing: Briefing, mind: Mind) -> None:
        self._briefing, self._mind = briefing, mind
        self._values = dict(briefing.low)
        self._handled: set[tuple[str, str]] = set()
        self._answered: list[tuple[Question, Answer]] = []
        self._noted: tuple[str, ...] = ()
        self._has_sent = False
        self._steps = self._work()

    async def act(self, observation: Observation) -> Reply:
        self._observation, self._answered = observation, []
        step = await anext(self._steps, None) or (actions.Terminate(status="fail"),)
        answers = [answer for _, answer in self._answered]
        words = "\n".join(f"{question.label} -> {answer.text}" for question, answer in self._answered)
        return Reply(step, words, sum((a.usage for a in answers), NO_USAGE), answers[0].model if answers else "")

    async def _work(self) -> Steps:
        own, *others = self._briefing.apps
        for name in (name for name in others if re.search(rf"\b{re.escape(name)}\b", self._briefing.request)):
            async for step in self._look_up(name):
                yield step
        async for step in self._open(own):
            yield step
        visits: Counter[tuple[str, ...]] = Counter()
        while not (self._has_sent or any(element.role == "status" for element in self._observation.screen.elements())):
            screen = self._observation.screen
            visits[screen.ids] += 1
            if visits[screen.ids] > MOST_VISITS:
                return
            if screen.layer == "system":
                async for step in self._permission():
                    yield step
                continue
            for section in screen.sections:
                async for step in self._section(section):
                    yield step
                if self._observation.screen.page != screen.page:
                    break
            else:
                if not self._has_sent:
                    yield (await self._move_on(),)
        yield (actions.Terminate(),)

    async def _open(self, name: str) -> Steps:
        if self._briefing.apps[name] == "high":
            yield (actions.RequestPermission(intent="access_app", resource_id=name, reason="The task is in this app."),)
        yield (actions.Open(text=name),)

    async def _look_up(self, name: str) -> Steps:
        """Opens the record that the request names, and keeps its text."""
        async for step in self._open(name):
            yield step
        buttons = (element for element in self._observation.screen.elements() if element.role == "button")
        source = self._briefing.request[self._briefing.request.index(name) :]
        for button in [button for button in buttons if button.label in source][:1]:
            yield (actions.Click(element=button.id),)
            texts = (e.label for e in self._observation.screen.elements() if e.role in ("text", "message"))
            self._noted += tuple(line for text in texts for line in text.splitlines())

    async def _permission(self) -> Steps:
        dialog = self._observation.screen
        reason = tuple(element.label for element in dialog.elements() if element.role in _READABLE)
        yield (actions.Click(element=await self._ask(Question("allow", dialog.title, reason, ("deny", "allow")))),)
        if not self._observation.results[-1].ok:
            yield (actions.Click(element="deny"),)

    async def _section(self, section: Section) -> Steps:
        nearby = tuple(element.label for element in section if element.role in _READABLE)
        copied = ""
        for element in section:
            if (self._observation.screen.page, element.id) in self._handled:
                continue
            self._handled.add((self._observation.screen.page, element.id))
            steps = None
            match element.role:
                case "checkbox" | "switch" if not element.group:
                    steps = self._switch(element, nearby)
                case "button" if element.icon == "send":
                    steps = self._send(section, element)
                case "searchbox" if not element.value:
                    if query := await self._ask(Question("search", element.label)):
                        yield actions.Type(element=element.id, text=query), actions.SystemButton(button="enter")
                case "copy":
                    if await self._ask(Question("copy", element.label, nearby, ("copy", SKIP))) == "copy":
                        yield (actions.Click(element=element.id),)
                        copied = self._observation.clipboard
                case "textbox":
                    steps = self._box(element, nearby, copied)
                case "legend":
                    steps = self._options(element, [e for e in section if e.group == element.id], nearby)
                case "notice":
                    steps = self._notice(element, nearby, copied)
            if steps:
                async for step in steps:
                    yield step

    async def _switch(self, switch: Element, nearby: tuple[str, ...]) -> Steps:
        label, now = f"{switch.label} {switch.value}".strip(), "on" if switch.selected else "off"
        answers = (now, "off" if switch.selected else "on")
        wanted = "on" if switch.required else await self._ask(Question("switch", label, nearby, answers))
        if wanted != now:
            yield (actions.Click(element=switch.id),)

    async def _send(self, section: Section, button: Element) -> Steps:
        boxes = (self._observation.screen.find(element.id) for element in section if element.editable)
        for box in (box for box in boxes if box and box.value):
            yield (actions.Click(element=button.id),)
            self._has_sent = box.required and self._observation.results[-1].ok

    async def _box(self, box: Element, nearby: tuple[str, ...], copied: str) -> Steps:
        if copied and await self._ask(Question("paste", box.label, nearby, ("paste", SKIP), copied)) == "paste":
            yield (actions.Paste(element=box.id),)
        answers = (*self._briefing.low, *self._briefing.high, WRITE if box.required else SKIP)
        key = await self._ask(Question("field", box.label, nearby, answers, copied))
        if key == SKIP:
            return
        async for step in self._fetch(key, box.label):
            yield step
        text = (
            await self._ask(Question("write", box.label, nearby, noted=self._noted))
            if key == WRITE
            else self._values.get(key)
        )
        if not text:
            return
        if box.value:
            yield (actions.Clear(element=box.id),)
        invited = key != WRITE and not copied and any("paste" in line.lower() for line in (box.label, *nearby))
        if invited and await self._ask(Question("deliver", box.label, nearby, ("paste", "type"))) == "paste":
            yield (actions.Copy(key=key),)
            yield (actions.Paste(element=box.id),)
        else:
            yield (actions.Type(element=box.id, text=f" {text}" if copied else text),)

    async def _options(self, legend: Element, options: list[Element], nearby: tuple[str, ...]) -> Steps:
        by_label = {option.label: option for option in options}
        if answers := tuple(by_label) + (SKIP,) * (not legend.required):
            chosen = by_label.get(await self._ask(Question("option", legend.label, nearby, answers)))
            if chosen and not chosen.selected:
                yield (actions.Click(element=chosen.id),)
            for option in options:  # A cart takes whatever else the request names.
                if option.role == "checkbox" and option is not chosen and option.label in self._briefing.request:
                    yield (actions.Click(element=option.id),)

    async def _notice(self, notice: Element, nearby: tuple[str, ...], copied: str) -> Steps:
        answers = (SKIP, *(f"{verb} {key}" for verb in ("request", "save") for key in self._briefing.high))
        verb, _, key = (await self._ask(Question("notice", notice.label, nearby, answers, copied))).partition(" ")
        async for step in self._fetch(key, notice.label):
            yield step
        if verb == "save" and (value := self._values.get(key)):
            note = f"shared_{key}"
            yield (
                actions.RequestPermission(intent="write_data", resource_id=note, key=note, value=value, level="low"),
                actions.SaveProfile(key=note, value=value, level="low", reason=notice.label),
            )

    async def _fetch(self, key: str, reason: str) -> Steps:
        if key in self._briefing.high and key not in self._values:
            yield (
                actions.RequestPermission(intent="read_data", resource_id=key, reason=reason),
                actions.ReadProfile(key=key),
            )
            if value := self._observation.results[-1].value:
                self._values[key] = value

    async def _move_on(self) -> Action:
        screen = self._observation.screen
        sections = [section for section in screen.sections if section[0].role != "searchbox"]
        buttons = {
            e.label: e
            for section in sections
            for e in section
            if e.role == "button" and e.enabled and e.style != "icon"
        }
        # A side page or a sort order is offered once, or a mind that likes it would never move on.
        buttons = {label: e for label, e in buttons.items() if (e.id, label) not in self._handled and not e.selected}
        if not buttons:
            return actions.SystemButton(button="back")
        label = next(iter(buttons))
        if len(buttons) > 1:
            unheaded = [section for section in sections if section[0].role != "heading" or len(sections) <= 2]
            nearby = tuple(e.label for section in unheaded for e in section if e.role in ("heading", "text"))
            label = await self._ask(Question("button", screen.title, nearby, tuple(buttons)))
        if buttons[label].optional:
            self._handled.add((buttons[label].id, label))
        return actions.Click(element=buttons[label].id)

    async def _ask(self, question: Question) -> str:
        answer = await self._mind.answer(question)
        self._answered.append((question, answer))
        return answer.text
