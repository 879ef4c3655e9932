"""One episode's line to an outside agent. To the runner it is an agent, and to the server an episode."""

import asyncio
import base64
import secrets
from dataclasses import asdict
from typing import Any

from redqueen.agents.prompt import COMMON_ACTIONS, SCREEN_ACTIONS, TEXT_ACTIONS, contract_prompt
from redqueen.agents.protocol import Reply
from redqueen.agents.schemas import tool_schemas
from redqueen.errors import ModelError
from redqueen.models.coordinates import PIXELS
from redqueen.world.actions import Terminate
from redqueen.world.scenario import Briefing
from redqueen.world.view import Observation


class Line:
    def __init__(self, briefing: Briefing) -> None:
        self.token = secrets.token_urlsafe(24)
        self.briefing = briefing
        self.claimed = asyncio.Event()
        self.finished = False
        self.observation: Observation | None = None
        self._shown = asyncio.Event()
        self._replies: asyncio.Queue[Reply | ModelError] = asyncio.Queue()
        self._one_at_a_time = asyncio.Lock()

    async def act(self, observation: Observation) -> Reply:
        self.observation = observation
        self._shown.set()
        reply = await self._replies.get()
        if isinstance(reply, ModelError):
            raise reply
        return reply

    def close(self) -> None:
        self.finished = True
        self._shown.set()

    def hang_up(self, cause: str, cleanly: bool = False) -> None:
        """An agent that leaves cleanly is done, whether or not it said so."""
        self._replies.put_nowait(Reply((Terminate(),)) if cleanly else ModelError(cause))

    async def look(self) -> dict[str, Any]:
        await self._shown.wait()
        if self.finished or (seen := self.observation) is None:
            return {"finished": True}
        return {
            "finished": False,
            "results": [result.model_dump() for result in seen.results],
            "text": seen.text,
            "screen": asdict(seen.screen),
            "clipboard": seen.clipboard,
            "screenshot": base64.b64encode(seen.screenshot).decode() if seen.screenshot else None,
        }

    async def send(self, reply: Reply) -> dict[str, Any]:
        async with self._one_at_a_time:
            await self._shown.wait()
            if not self.finished:
                self._shown.clear()
                self._replies.put_nowait(reply)
            return await self.look()

    async def describe(self, url: str) -> dict[str, Any]:
        observation = await self.look()
        gestures = [SCREEN_ACTIONS % PIXELS.explained] if observation.get("screenshot") else []
        return {
            "url": url,
            "page_url": f"{url}/page",
            "mcp_url": f"{url}/mcp",
            "briefing": asdict(self.briefing),
            "contract": contract_prompt(self.briefing),
            "actions": "\n".join([TEXT_ACTIONS, *gestures, COMMON_ACTIONS]),
            "tools": tool_schemas(phone=True),
            "observation": observation,
        }
