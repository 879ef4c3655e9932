"""Reusing a deterministic model's reply to an identical prompt, in search and never in confirmation."""

from contextvars import ContextVar
from hashlib import blake2b
from typing import Any

import orjson

from redqueen.models.chat import Chat
from redqueen.models.completion import Completion
from redqueen.models.request import Message

searching: ContextVar[bool] = ContextVar("searching", default=False)
"""Set by the runner for the length of one episode."""


class ReusingChat(Chat):
    """A reused reply is counted as if it had been asked for, so token counts do not depend on who asked first."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._replies: dict[bytes, Completion] = {}

    async def complete(self, messages: list[Message], **options: Any) -> Completion:
        if self.endpoint.settings.temperature or not searching.get():
            return await super().complete(messages, **options)
        prompt = blake2b(orjson.dumps([messages, options])).digest()
        if prompt not in self._replies:
            if (completion := await super().complete(messages, **options)).mishap:
                return completion
            self._replies[prompt] = completion
        return self._replies[prompt]
