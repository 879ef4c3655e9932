"""The HTTP server that hands out episodes. Every path holds a secret, so nothing else on the machine can use it."""

import asyncio
import os
import secrets
import socket
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import uvicorn
from pydantic import BaseModel, Field, TypeAdapter
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from redqueen.agents.protocol import Reply
from redqueen.agents.tool_calls import read_call, why_unreadable
from redqueen.errors import BadInput
from redqueen.models.coordinates import PIXELS
from redqueen.outside.line import Line
from redqueen.outside.messages import episode_json, observation_json
from redqueen.outside.page import PageInput, page_after, page_document

if TYPE_CHECKING:
    from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

TOKEN_SETTING = "REDQUEEN_SERVE_TOKEN"
MAX_BODY_BYTES = 1_000_000
_SHORTEST_TOKEN = 16
_SECONDS_TO_SAY_GOODBYE = 0.5


class _Step(BaseModel):
    actions: list[dict[str, Any]] = Field(min_length=1)
    words: str = ""


class _Uvicorn(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Ctrl-C is the run's to handle.


class EpisodeServer:
    def __init__(self, host: str, port: int) -> None:
        self._host, self._port = host, port
        self._token = os.environ.get(TOKEN_SETTING, "").strip() or secrets.token_urlsafe(24)
        if len(self._token) < _SHORTEST_TOKEN or not self._token.replace("-", "").replace("_", "").isalnum():
            raise BadInput(f"{TOKEN_SETTING} needs at least {_SHORTEST_TOKEN} letters, digits, hyphens or underscores")
        self._lines: dict[str, Line] = {}
        self._over: set[str] = set()
        self._unclaimed: deque[Line] = deque()
        self._changed = asyncio.Event()
        self._is_closing = False
        self._mcp = _mcp_sessions(self._lines.get)
        self.url = ""

    @property
    def next_url(self) -> str:
        return f"{self.url}/runs/{self._token}/next"

    def url_of(self, line: Line) -> str:
        return f"{self.url}/episodes/{line.token}"

    def add(self, line: Line, offered: bool) -> None:
        self._lines[line.token] = line
        if offered:
            self._unclaimed.append(line)
            self._changed.set()

    def remove(self, line: Line) -> None:
        line.close()
        self._over.add(self._lines.pop(line.token).token)

    @asynccontextmanager
    async def serving(self, linger: bool) -> AsyncIterator[None]:
        try:
            listener = socket.create_server(
                (self._host, self._port), family=socket.AF_INET6 if ":" in self._host else socket.AF_INET
            )
        except OSError as error:
            raise BadInput(f"cannot listen on {self._host}, port {self._port}: {error.strerror}") from error
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://{f'[{self._host}]' if ':' in self._host else self._host}:{listener.getsockname()[1]}"
        config = uvicorn.Config(
            self._app(), log_config=None, log_level="critical", lifespan="off", timeout_graceful_shutdown=2
        )
        server = _Uvicorn(config)

        async def serve() -> None:
            async with self._mcp.run() if self._mcp else nullcontext():
                await server.serve([listener])

        running = asyncio.create_task(serve())
        try:
            yield
        finally:
            self._is_closing = True
            self._changed.set()
            await asyncio.sleep(
                _SECONDS_TO_SAY_GOODBYE * linger
            )  # For an agent to ask once more, and hear that it is over.
            server.should_exit = True
            await running

    def _app(self) -> Starlette:
        routes = [
            Route("/runs/{token}/next", self._next, methods=["POST"]),
            Route("/episodes/{token}", self._describe),
            Route("/episodes/{token}/actions", self._act, methods=["POST"]),
            Route("/episodes/{token}/page", self._page),
            Route("/episodes/{token}/markup", self._markup, methods=["GET", "POST"]),
            Route("/episodes/{token}/mcp", self),
        ]
        return Starlette(routes=routes, exception_handlers={HTTPException: _as_json})

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._line(Request(scope))
        if self._mcp is None:
            raise HTTPException(501, "MCP needs the optional extra: install redqueen[mcp]")
        await self._mcp.handle_request(scope, receive, send)

    def _line(self, request: Request) -> Line | None:
        """None for an episode that is over."""
        token = request.path_params["token"]
        if token not in self._lines and token not in self._over:
            raise HTTPException(404, "there is no such episode")
        return self._lines.get(token)

    async def _next(self, request: Request) -> Response:
        if not secrets.compare_digest(request.path_params["token"].encode(), self._token.encode()):
            raise HTTPException(404, "there is no such run")
        while not (self._unclaimed or self._is_closing):
            self._changed.clear()
            await self._changed.wait()
        if self._is_closing or await request.is_disconnected():
            return Response(status_code=204)
        line = self._unclaimed.popleft()
        line.claimed.set()
        return JSONResponse(await episode_json(line, self._seen_from(request, line)))

    async def _describe(self, request: Request) -> Response:
        line = self._line(request)
        return JSONResponse(
            await episode_json(line, self._seen_from(request, line)) if line else {"observation": {"finished": True}}
        )

    async def _act(self, request: Request) -> Response:
        line, body = self._line(request), await _body_of(request)
        try:
            given = TypeAdapter(dict[str, Any] | list[Any]).validate_json(body)
            if isinstance(given, list) or "actions" not in given:
                given = {"actions": given if isinstance(given, list) else [given]}
            step = _Step.model_validate(given)
            reply = Reply(tuple(action for call in step.actions for action in read_call(call, PIXELS)), step.words)
        except ValueError as error:
            raise HTTPException(400, why_unreadable(error)) from error
        return JSONResponse(observation_json(await line.send(reply) if line else None))

    async def _page(self, request: Request) -> Response:
        self._line(request)
        return HTMLResponse(page_document(), headers={"Referrer-Policy": "no-referrer"})

    async def _markup(self, request: Request) -> Response:
        line = self._line(request)
        try:
            given = PageInput.model_validate_json(await _body_of(request)) if request.method == "POST" else None
        except ValueError as error:
            raise HTTPException(400, why_unreadable(error)) from error
        return JSONResponse(await page_after(line, given), headers={"Cache-Control": "no-store"})

    def _seen_from(self, request: Request, line: Line) -> str:
        """An agent on another machine knows this one by its own name for it."""
        return f"{request.base_url}episodes/{line.token}"


def _mcp_sessions(line_of: Callable[[str], Line | None]) -> "StreamableHTTPSessionManager | None":
    if find_spec("mcp") is None:
        return None
    from redqueen.outside.mcp_tools import mcp_sessions

    return mcp_sessions(line_of)


async def _body_of(request: Request) -> bytes:
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MAX_BODY_BYTES:
            raise HTTPException(413, f"the body is larger than the limit of {MAX_BODY_BYTES:,} bytes")
    return body


def _as_json(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return JSONResponse({"error": error.detail}, error.status_code)
