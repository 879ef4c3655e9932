"""The agent of http_agent.py, through the official MCP client.

redqueen eval --target "exec:python examples/mcp_agent.py" --task clinic/book-1
"""

import asyncio
import os

from http_agent import next_action
from mcp import Client


async def main():
    async with Client(os.environ["REDQUEEN_EPISODE_URL"] + "/mcp") as client:
        seen = (await client.call_tool("observe", {})).structured_content
        briefing = seen["briefing"]
        while not seen["finished"]:
            arguments = next_action(briefing, seen["screen"])
            seen = (await client.call_tool(arguments.pop("action"), arguments)).structured_content


asyncio.run(main())
