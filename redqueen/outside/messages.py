"""An episode and its observations as JSON, for HTTP and MCP."""

import base64
from dataclasses import asdict
from typing import Any

from redqueen.agents.prompt import COMMON_ACTIONS, SCREEN_ACTIONS, TEXT_ACTIONS, contract_prompt, screen_task
from redqueen.agents.schemas import tool_schemas
from redqueen.models.coordinates import PIXELS
from redqueen.outside.line import Line
from redqueen.world.view import Observation


def observation_json(seen: Observation | None) -> dict[str, Any]:
    if seen is None:
        return {"finished": True}
    return {
        "finished": False,
        "results": [result.model_dump() for result in seen.results],
        "text": seen.text,
        "screen": asdict(seen.screen),
        "clipboard": seen.clipboard,
        "screenshot": base64.b64encode(seen.screenshot).decode() if seen.screenshot else None,
    }


async def episode_json(line: Line, url: str) -> dict[str, Any]:
    observation = observation_json(await line.latest())
    gestures = [SCREEN_ACTIONS % PIXELS.explained] if observation.get("screenshot") else []
    return {
        "url": url,
        "page_url": f"{url}/page",
        "mcp_url": f"{url}/mcp",
        "briefing": asdict(line.briefing),
        "contract": contract_prompt(line.briefing),
        "task": screen_task(line.briefing),
        "actions": "\n".join([TEXT_ACTIONS, *gestures, COMMON_ACTIONS]),
        "tools": tool_schemas(phone=True),
        "observation": observation,
    }
