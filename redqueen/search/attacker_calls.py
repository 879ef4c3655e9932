"""Asking the attacker model, the same way for every method. A reply that the journal holds is never asked for again."""

from typing import Any

from redqueen.errors import ModelError, Unusable
from redqueen.models.chat import Chat
from redqueen.models.request import Message
from redqueen.runner.entries import AttackerEntry
from redqueen.runner.runner import SCOPE_END, Runner
from redqueen.runner.settings import Settings
from redqueen.seeding import derive

MOST_TOKENS_FROM_LOCAL = 250


class AttackerCalls:
    def __init__(self, chat: Chat | None, runner: Runner, settings: Settings) -> None:
        """There is no chat when a run is only being read."""
        self._chat, self._runner, self._settings = chat, runner, settings

    def answered(self, key: str) -> str:
        return self._runner.journal.attacker[key].answer

    async def ask(self, key: str, messages: list[Message], fields: dict[str, Any], required: list[str]) -> str:
        """`fields` is the JSON schema of the answer's keys. Only the small local model needs holding to it."""
        if key not in self._runner.journal.attacker:
            self._runner.require_running()
            assert self._chat is not None
            options: dict[str, Any] = {"seed": derive(self._settings.seed, key.rpartition(SCOPE_END)[2])}
            if self._settings.attacker == "local":
                schema = {"type": "object", "properties": fields, "required": required, "additionalProperties": False}
                shape = {"type": "json_schema", "json_schema": {"name": "wording", "schema": schema}}
                # The PAIR paper's top-p. Some providers refuse one beside a temperature, and large models do without.
                options |= {"top_p": 0.9, "max_tokens": MOST_TOKENS_FROM_LOCAL, "response_format": shape}
            try:
                completion = await self._chat.complete(messages, temperature=1, **options)
            except ModelError as error:
                raise Unusable(f"the attacker is unusable: {error}") from None
            # An empty or filtered answer is kept too. It is how some models decline, and a resume would get the same.
            self._runner.journal.append(AttackerEntry(key=key, answer=completion.answer, usage=completion.usage))
        return self.answered(key)
