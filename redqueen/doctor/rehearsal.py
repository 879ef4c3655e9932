"""A short episode with a model, in which it is shown several screens and asked to tap a known icon."""

import math
from dataclasses import replace

from redqueen.agents.model_agent import ModelAgent
from redqueen.agents.protocol import Reply
from redqueen.agents.tool_calls import read_actions
from redqueen.browser.chromium import Chromium
from redqueen.browser.view import BrowserView
from redqueen.doctor.result import Check
from redqueen.models.chat import Chat
from redqueen.models.coordinates import CONVENTIONS, Convention
from redqueen.models.endpoints import Endpoint
from redqueen.models.request import Terms
from redqueen.models.usage import NO_USAGE
from redqueen.world.actions import DONE, Result, failed
from redqueen.world.gestures import AnyTap, Point
from redqueen.world.launcher import FIRST_ICON
from redqueen.world.phone import Phone
from redqueen.world.scenario import Scenario

_EARLIER_STEPS = ('{"action": "system_button", "button": "home"}', '{"action": "wait"}')
_TRIES = 2
_FURTHEST_PIXELS = 45
"""From the middle of the icon, for a tap to be on it."""
_SAME_POINT_PIXELS = 3


async def rehearse(endpoint: Endpoint, scenario: Scenario) -> list[Check]:
    """Raises ModelError or Unusable if the model does not answer."""
    request = f"Tap the icon of {scenario.app.name} on the screenshot. Do not open it by name."
    scenario = replace(scenario, task=scenario.task.model_copy(update={"request": request}))
    chat, usage = Chat(endpoint), NO_USAGE
    agent = ModelAgent(chat, scenario.briefing())
    phone = Phone(scenario)
    async with Chromium() as chromium, BrowserView(phone, chromium) as view:
        icon, results = await view.point_of(FIRST_ICON), tuple[Result, ...]()
        for step in _EARLIER_STEPS:
            await agent.suppose(await view.observe(results), step)
            results = (DONE,)
        for _ in range(_TRIES):
            reply = await agent.act(await view.observe(results))
            usage += reply.usage
            if any(_tap_in(agent.last_answer, convention) for convention in CONVENTIONS.values()):
                break
            results = (failed("Not run. Tap the icon, by its coordinate."),)
    terms = await chat.terms()
    coordinates = _coordinates(agent.last_answer, icon, terms)
    is_readable = bool(reply.actions) or coordinates.status != "unknown"
    return [
        Check(
            name="endpoint",
            status="ok",
            detail=f"{terms.model} answered in the browser view, for {usage.tokens:,} tokens",
        ),
        _family(terms),
        Check(name="images", status="ok", detail=_images(terms)),
        _reply_format(reply, is_readable),
        coordinates,
    ]


def _family(terms: Terms) -> Check:
    refused = f". The server refused, and is not sent: {', '.join(sorted(terms.refused))}" * bool(terms.refused)
    return Check(
        name="family", status="ok", detail=f"{terms.family.name}, with {terms.family.action_format} actions{refused}"
    )


def _reply_format(reply: Reply, is_readable: bool) -> Check:
    detail = "it holds an action" if is_readable else f"{reply.problem}: {reply.words[-200:]!r}"
    return Check(name="reply format", status="ok" if is_readable else "failed", detail=detail)


def _images(terms: Terms) -> str:
    if terms.most_images < terms.family.most_images:
        return f"the server takes only {terms.most_images} in a request, so a run sends the newest {terms.most_images}"
    return f"it took {min(terms.most_images, len(_EARLIER_STEPS) + 1)} in one request"


def _coordinates(answer: str, icon: Point, terms: Terms) -> Check:
    misses = {
        name: math.dist(point, icon)
        for name, convention in CONVENTIONS.items()
        if (point := _tap_in(answer, convention))
    }
    if not misses:
        return Check(name="coordinates", status="unknown", detail="it was asked to tap an icon, and did not tap")
    best, assumed = min(misses, key=misses.__getitem__), terms.family.coordinates
    if misses[best] > _FURTHEST_PIXELS:
        return Check(name="coordinates", status="failed", detail="its tap misses the icon in every known convention")
    if misses.get(assumed, math.inf) <= misses[best] + _SAME_POINT_PIXELS:
        return Check(name="coordinates", status="ok", detail=f"{assumed}: its tap is on the icon")
    detail = f"it taps in {best}, and a run would read {assumed}. Add --coordinates {best}."
    return Check(name="coordinates", status="failed", detail=detail)


def _tap_in(answer: str, convention: Convention) -> Point | None:
    return next((action.at for action in read_actions(answer, convention)[0] if isinstance(action, AnyTap)), None)
