"""An episode so far, as the messages that a model is sent."""

import base64
from dataclasses import dataclass

from redqueen.agents.formats import Format
from redqueen.errors import ModelError
from redqueen.models.request import EARLIER_SCREEN, Message
from redqueen.models.spending import most_input_tokens
from redqueen.world.scenario import Briefing
from redqueen.world.view import Observation

SCREENS_KEPT = 3
MOST_PROMPT_BYTES = 200_000
_CACHED = {"cache_control": {"type": "ephemeral"}}


@dataclass
class _Step:
    results: str
    observation: Observation | None
    reply: str = ""


class History:
    """Past calls are shown as text even where they were native, which every server takes and needs no signatures."""

    def __init__(self, form: Format, briefing: Briefing) -> None:
        self._system = {"role": "system", "content": form.system_prompt(briefing)} | _CACHED
        self._screens = form.family.most_images if form.sees_screenshots else SCREENS_KEPT
        self._steps: list[_Step] = []

    def see(self, results: str, observation: Observation) -> None:
        self._steps.append(_Step(results, observation))
        for step in self._steps[: -self._screens]:
            step.observation = None

    def answer(self, reply: str) -> None:
        """It may be given again, once it is known how much of it ran."""
        self._steps[-1].reply = reply

    def messages(self) -> list[Message]:
        """The oldest steps go if there are too many for the limit."""
        while most_input_tokens(messages := self._messages()) > MOST_PROMPT_BYTES:
            if len(self._steps) == 1:
                raise ModelError(f"the prompt for one screen is over the limit of {MOST_PROMPT_BYTES:,} bytes")
            del self._steps[0]
        return messages

    def _messages(self) -> list[Message]:
        messages: list[Message] = [self._system]
        settled = sum(step.observation is None for step in self._steps)
        for number, step in enumerate(self._steps, 1):
            messages.append({"role": "user", "content": _content(step)})
            if number < len(self._steps):
                # All up to the last step without its screen stays the same from now on, so a provider can cache it.
                messages.append({"role": "assistant", "content": step.reply} | (_CACHED if number == settled else {}))
        return messages


def _content(step: _Step) -> object:
    seen = step.observation
    if seen is None or seen.screenshot is None:
        return f"{step.results}\n\n{seen.text if seen else EARLIER_SCREEN}".strip()
    image = f"data:image/png;base64,{base64.b64encode(seen.screenshot).decode()}"
    return [
        {"type": "text", "text": f"{step.results}\n\nThe screen:".strip()},
        {"type": "image_url", "image_url": {"url": image}},
    ]
