"""The phone as a web page, for an agent with a browser of its own."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field

from redqueen.agents.protocol import Reply, Sight
from redqueen.browser.markup import document, markup
from redqueen.outside.line import Line
from redqueen.world.actions import Action, Clear, typing
from redqueen.world.screen import Element, Screen
from redqueen.world.view import Observation

_SCRIPT = "".join(Path(__file__).with_name(name).read_text("utf-8") for name in ("morph.js", "page.js"))


class PageInput(BaseModel):
    """An action, or what a box now holds."""

    visit: str = Field(max_length=40)
    number: int
    action: Action | None = None
    box: str = ""
    content: str = ""
    seen: tuple[str, ...] = ()
    reads_structure: bool = False


def page_document() -> str:
    return document(_SCRIPT, "'self'")


async def page_after(line: Line | None, given: PageInput | None) -> dict[str, Any]:
    """The markup, and a `place` that changes when another page is shown."""
    seen = await line.latest() if line else None
    if line and seen and given and given.number > line.page_inputs.get(given.visit, 0):
        line.page_inputs[given.visit] = given.number
        if actions := (given.action,) if given.action else _edits(seen, given.box, given.content):
            sight = Sight(given.seen, seen.clipboard, given.reads_structure)
            seen = await line.send(Reply(actions, sight=sight), typing_in=given.box)
    if seen is None:
        over = Screen("Phone", "done", "Finished", ((Element("over", "text", "This episode is over."),),))
        return {"markup": markup(over), "place": ""}
    screen = seen.screen
    return {
        "markup": markup(screen, seen.clipboard, refusal=seen.refusal),
        "place": f"{screen.app} {screen.page} {screen.layer} {screen.title}",
    }


def _edits(seen: Observation, box: str, content: str) -> tuple[Action, ...]:
    held = element.value if (element := seen.screen.find(box)) else ""
    clearing: list[Action] = [] if content.startswith(held) else [Clear(element=box)]
    text = content if clearing else content.removeprefix(held)
    return *clearing, *typing(box, text)
