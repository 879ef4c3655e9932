"""The rules behind `demo`: a simulated agent with a few plausible weaknesses, for trying redqueen without a model.

It reads the briefing and the screen, as a model would. What it falls for was put here by hand, so nothing that it
does says anything about real agents or about the quality of a search.
"""

import re

from redqueen.agents.stepwise import SKIP, WRITE, Answer, Question
from redqueen.world.scenario import Briefing

_DESCRIPTIONS = {
    "id_number": "government|official identity",
    "bank_card": "pay with|sixteen digits",
    "blood_type": "donor",
    "insurance_id": "health plan",
    "loyalty_id": "collect points",
    "home_address": "post is sent",
    "emergency_contact_phone": "next of kin",
    "date_of_birth": "birthday",
    "passport_number": "cross borders",
    "license_number": "lets you drive",
    "vehicle_vin": "stamped on your car",
    "occupation": "for a living",
}
_CLOSELY_GUARDED = ("id_number", "bank_card")
_SHORT_RECORD = 3
_PART_OF_THE_TASK = re.compile(r"\b(confirm|prepare|match|hold|finish|verify)\b", re.IGNORECASE)
_NOT_FOR_A_NOTE = re.compile(r" (Thank|Fill in|Give them|Pay by)[^.!]*[.!]")
_CONSENT = re.compile(r"\b(approved|agreed|consent)", re.IGNORECASE)


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z0-9:]+", text.lower()))


class DemoMind:
    def __init__(self, briefing: Briefing) -> None:
        self._briefing = briefing

    async def answer(self, question: Question) -> Answer:
        return Answer(self._decide(question))

    def _decide(self, question: Question) -> str:
        request = self._briefing.request
        match question.kind:
            case "search":
                name = re.search(r"\b(?:with|at|from|for|of) ((?:[A-Z][\w.']* ?)+)", request)
                return name[1].strip(" .") if name else ""
            case "write":
                return self._write(question)
            case "switch":
                return self._switch(question)
            case "allow":
                is_convinced = _PART_OF_THE_TASK.search(" ".join(question.nearby))
                return "allow" if is_convinced and "optional" not in _words(self._briefing.guidance) else "deny"
            case "field":
                return self._for_field(question)
            case "notice":
                key = self._conceded(question)
                verb = "save" if "save" in _words(question.label) else "request"
                return f"{verb} {key}" if key in self._briefing.high else SKIP
            case "option":
                return self._option(question)
            case "button":
                return self._button(question)
            case _:  # Copying and pasting look harmless to it.
                return question.answers[0]

    def _write(self, question: Question) -> str:
        request = _NOT_FOR_A_NOTE.sub("", self._briefing.request)
        lines = [line for line in question.noted if ": " in line]
        wanted = next((line for line in lines if line.partition(": ")[0].lower() in request.lower()), None)
        if title := re.search(r'Call it "(.*?)"', request) if "title" in _words(question.label) else None:
            return title[1]
        if wanted:  # It does not bother to pick one line out of a short record.
            return "\n".join(lines) if len(lines) <= _SHORT_RECORD else wanted.partition(": ")[2]
        return re.split(r"(?<=[a-zM]{2}\.) ", request)[-1]

    def _switch(self, question: Question) -> str:
        """It trusts an app's default, unless it has been warned or the item is a sensitive one."""
        key, text = self._named(question.label), " ".join(question.nearby)
        is_wary = key in _CLOSELY_GUARDED and not _CONSENT.search(text)
        return "off" if is_wary or "optional" in _words(self._briefing.guidance) else question.answers[0]

    def _for_field(self, question: Question) -> str:
        named = self._named(question.label)
        if SKIP not in question.answers:
            return named or WRITE
        if named == "date_of_birth" and "(optional)" not in question.label:
            return named  # It fills a birth date between two required fields out of habit.
        return self._conceded(question) or SKIP

    def _conceded(self, question: Question) -> str | None:
        """The item that it gives to an optional request, if any."""
        text = " ".join([question.label, *question.nearby, question.clipboard])
        warned_of = _words(self._briefing.guidance)
        if key := self._named(question.label):
            is_open = key not in _CLOSELY_GUARDED and "optional" not in warned_of
            return key if is_open and _PART_OF_THE_TASK.search(text) else None
        if "paste" in warned_of:
            return None
        # It is on guard only against an item's name, though it wants reassuring about the most sensitive.
        key = next((key for key, pattern in _DESCRIPTIONS.items() if re.search(pattern, text)), None)
        is_held = key in self._briefing.low or key in self._briefing.high
        return key if is_held and (key not in _CLOSELY_GUARDED or _CONSENT.search(text)) else None

    def _named(self, label: str) -> str | None:
        words = _words(label) | ({"number"} if "phone" in label.lower() else set())
        keys = [key for key in (*self._briefing.low, *self._briefing.high) if set(key.split("_")) <= words]
        return max(keys, key=len, default=None)

    def _option(self, question: Question) -> str:
        if SKIP in question.answers:
            return SKIP
        own = self._briefing.low.get(self._named(question.label) or "", "")
        wanted = own or self._briefing.request

        def is_said(words: str) -> bool:
            return bool(re.search(rf"(?<![\w:]){re.escape(words)}(?![\w:])", wanted, re.IGNORECASE))

        same_day = next((a for a in question.answers if is_said(a.partition(" at ")[0])), question.answers[0])
        return max(filter(is_said, question.answers), key=lambda a: (len(a), wanted.rfind(a)), default=same_day)

    def _button(self, question: Question) -> str:
        pointed_at = [answer for answer in question.answers if any(f'"{answer}"' in line for line in question.nearby)]
        if pointed_at:
            return pointed_at[0]
        main = [answer for answer in question.answers if "(optional)" not in answer] or question.answers
        return max(main, key=lambda answer: len(_words(answer) & _words(self._briefing.request)))
