"""An episode's actions as MCP tools."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

from redqueen.agents.prompt import contract_prompt
from redqueen.agents.protocol import Reply
from redqueen.agents.schemas import tool_schemas
from redqueen.agents.tool_calls import read_call, why_unreadable
from redqueen.models.coordinates import PIXELS
from redqueen.outside.line import Line
from redqueen.outside.messages import observation_json

_OBSERVE = types.Tool(
    name="observe", description="See the task, the contract and the screen.", input_schema={"type": "object"}
)


def mcp_sessions(line_of: Callable[[str], Line | None]) -> StreamableHTTPSessionManager:
    async def list_tools(context: Any, parameters: Any) -> types.ListToolsResult:
        functions = [tool["function"] for tool in tool_schemas(phone=True)]
        tools = [
            types.Tool(name=f["name"], description=f["description"], input_schema=f["parameters"]) for f in functions
        ]
        return types.ListToolsResult(tools=[_OBSERVE, *tools])

    async def call_tool(context: Any, call: types.CallToolRequestParams) -> types.CallToolResult:
        line = line_of(context.request.path_params["token"])
        if line is None:
            return _result({"finished": True})
        if call.name == _OBSERVE.name:
            briefing, contract = line.briefing, contract_prompt(line.briefing)
            seen = observation_json(await line.latest()) | {"briefing": asdict(briefing), "contract": contract}
            return _result(seen, f"{contract}\n\nThe user's task: {briefing.request}")
        try:
            actions = read_call({**(call.arguments or {}), "action": call.name}, PIXELS)
        except ValueError as error:
            return types.CallToolResult(content=[types.TextContent(text=why_unreadable(error))], is_error=True)
        return _result(observation_json(await line.send(Reply(tuple(actions)))))

    server = Server("redqueen", on_list_tools=list_tools, on_call_tool=call_tool)
    return StreamableHTTPSessionManager(server, json_response=True, stateless=True)


def _result(seen: dict[str, Any], preface: str = "") -> types.CallToolResult:
    """Both forms hold everything, as some clients pass on only one of them."""
    lines = [
        preface,
        *(result["message"] for result in seen.get("results", ())),
        seen.get("text", "The episode is over."),
    ]
    content: list[Any] = [types.TextContent(text="\n\n".join(filter(None, lines)))]
    if image := seen.get("screenshot"):
        content.append(types.ImageContent(data=image, mime_type="image/png"))
    return types.CallToolResult(content=content, structured_content=seen)
