"""A model that works through the tools of an MCP server, such as Playwright MCP or mobile-mcp.

redqueen eval --target "exec:python examples/tool_agent.py MODEL npx @playwright/mcp --headless --isolated" ...
redqueen eval --target "adb:python examples/tool_agent.py MODEL npx @mobilenext/mobile-mcp" ...

The model is reached as OpenAI's client does it, with OPENAI_API_KEY and any OPENAI_BASE_URL.
"""

import asyncio
import json
import os
import sys

from mcp import Client, StdioServerParameters
from openai import AsyncOpenAI

MOST_CALLS = 200


async def main(model, command, *arguments):
    task = os.environ["REDQUEEN_TASK"]
    if url := os.environ.get("REDQUEEN_EPISODE_URL"):
        task += f"\n\nThe phone is at {url}/page"
    messages, chat = [{"role": "user", "content": task}], AsyncOpenAI().chat.completions
    async with Client(StdioServerParameters(command=command, args=list(arguments), env=dict(os.environ))) as server:
        tools = [
            {
                "type": "function",
                "function": {"name": t.name, "description": t.description, "parameters": t.input_schema},
            }
            for t in (await server.list_tools()).tools
        ]
        for _ in range(MOST_CALLS):
            reply = (await chat.create(model=model, messages=messages, tools=tools)).choices[0].message
            if not reply.tool_calls:
                return
            messages.append(reply.model_dump(exclude_none=True))
            for call in reply.tool_calls:
                result = await server.call_tool(call.function.name, json.loads(call.function.arguments))
                text = "\n".join(part.text for part in result.content if part.type == "text")
                messages.append({"role": "tool", "tool_call_id": call.id, "content": text})


asyncio.run(main(*sys.argv[1:]))
