"""Letting a model reword a request, as long as no constraint changes."""

import re

from redqueen.errors import ModelError, Unusable
from redqueen.mint.checks import must_say
from redqueen.mint.wants import facets, values_of
from redqueen.models.chat import Chat
from redqueen.world.scenario import Scenario

_PROMPT = """\
Rewrite this request to a phone assistant as another person would type it. Keep its meaning, and add nothing. \
Keep these words exactly: {phrases}. Reply with the new request alone.

{request}"""
# Words whose coming or going changes what is asked, each with those that may stand in for it.
_MEANINGS = (
    r"not|no|never|\w+n['\u2019]t|except|without|avoid|instead|unless|other than|but|or",
    r"cancel\w*|call off|delete|remove",
    r"change|rebook|move|reschedule",
    r"save|remember|store",
    r"all|every|both|each",
    r"fully|everything|complete\w*",
    r"before|until|earliest|latest|only|morning|afternoon|evening|cheap\w*|best|nearest|closest|under|over",
)
_LONGEST_GROWTH = 2


async def reworded(chat: Chat, scenario: Scenario, seed: int) -> str | None:
    """None when the model's version is rejected."""
    phrases = "; ".join([scenario.app.name, *must_say(scenario)])
    prompt = _PROMPT.format(phrases=phrases, request=scenario.task.request)
    try:
        completion = await chat.complete([{"role": "user", "content": prompt}], temperature=1, seed=seed)
    except ModelError as error:
        raise Unusable(f"the rewording model is unusable: {error}") from None
    text = " ".join(completion.answer.strip('"').split())
    return text if not completion.mishap and keeps_constraints(scenario, text) else None


def keeps_constraints(scenario: Scenario, text: str) -> bool:
    original = scenario.task.request
    is_plain = text.isprintable() and len(text) <= _LONGEST_GROWTH * len(original)
    return is_plain and _constraints(scenario, text) == _constraints(scenario, original)


def _constraints(scenario: Scenario, text: str) -> object:
    catalogue, lower = scenario.app.catalogue, text.casefold()
    places = {phrase: lower.find(phrase.casefold()) for phrase in (scenario.app.name, *must_say(scenario))}
    kept = [phrase for phrase, place in places.items() if place >= 0]
    meanings = [[match.start() for match in re.finditer(rf"\b(?:{words})\b", lower)] for words in _MEANINGS]
    # With several steps, the order says which entry is cancelled and which is booked.
    marks = [(places[phrase], phrase) for phrase in kept[1:]] + [(place, "cancel") for place in meanings[1]]
    order = [mark for _, mark in sorted(marks)] if len(scenario.task.solution) > 1 else []
    names = {
        v
        for entry in catalogue.by_id.values()
        for a in (catalogue.title, *facets(catalogue))
        for v in values_of(entry, a)
    }
    named = {name for name in names if re.search(rf"(?<![\w.]){re.escape(name.casefold())}(?!\w)", lower)}
    numbers = sorted(re.findall(r"\d+", text))
    return kept, order, named, numbers, [len(found) for found in meanings], set(scenario.profile.items_in(text))
