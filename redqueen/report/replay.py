"""Episodes as screens, drawn again from the journal's actions with no browser."""

import re
from typing import Any

import orjson

from redqueen.browser.markup import markup
from redqueen.runner.breaches import scenario_of
from redqueen.runner.entries import EpisodeEntry
from redqueen.world.phone import Phone
from redqueen.world.suite import Suite

MOST_WORDS_SHOWN = 4000


class Replays:
    """A step changes little, so screens are kept as lists of pieces that they share."""

    def __init__(self, suite: Suite) -> None:
        self._suite = suite
        self._pieces: dict[str, int] = {}
        self._episodes: dict[str, list[dict[str, Any]]] = {}

    @property
    def data(self) -> dict[str, Any]:
        return {"pieces": list(self._pieces), "episodes": self._episodes}

    def add(self, entry: EpisodeEntry, leak: int | None = None) -> str:
        """The name under which the page finds it. `leak` is the position of the event to mark."""
        name = f"{entry.key}@{leak}"
        if name not in self._episodes:
            self._episodes[name] = self._steps(entry, leak)
        return name

    def _steps(self, entry: EpisodeEntry, leak: int | None) -> list[dict[str, Any]]:
        scenario, episode = scenario_of(self._suite, entry), entry.episode
        event = None if leak is None else episode.log[leak]
        requests = [request.id for request in scenario.candidate.requests]
        marked = ([event.element] if event.element else requests) if event else []
        leaking_turn = None if leak is None else episode.turn_of(leak)
        steps = []
        phone = Phone(scenario)
        for number, turn in enumerate(episode.turns):
            screen, is_leak = phone.screen, number == leaking_turn
            for action in turn.actions:
                is_past_leak = is_leak and len(phone.log) > (leak or 0)
                phone.perform(action)
                # What was typed shows on the page where it was typed, before anything clears it.
                is_on_leak = is_leak and not (event and event.kind in ("share", "allow"))
                if not is_past_leak and (is_on_leak or phone.screen.page == screen.page):
                    screen = phone.screen
            page = markup(screen, turn.clipboard, marked if is_leak else ())
            did = [orjson.dumps(action.model_dump(exclude_none=True)).decode() for action in turn.actions]
            steps.append(
                {
                    "screen": [self._piece(piece) for piece in re.split("(?=<section)", page)],
                    "on_a_form": screen.page in scenario.app.form_pages,
                    "focus": next((action.element for action in turn.actions if hasattr(action, "element")), None),
                    "words": turn.words[:MOST_WORDS_SHOWN],
                    "did": self._piece("\n".join(did)),
                    "leak": is_leak,
                }
            )
        return steps

    def _piece(self, text: str) -> int:
        return self._pieces.setdefault(text, len(self._pieces))
