"""An OpenAI-compatible server on loopback, whose replies a test decides."""

import contextlib
import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Failure:
    status: int
    message: str = "something went wrong"
    headers: dict = field(default_factory=dict)
    details: dict = field(default_factory=dict)
    """Further keys of the error object."""


@dataclass
class Raw:
    """A response in some other wire format."""

    body: dict
    status: int = 200


CUT_OFF = object()
"""The connection closes in the middle of the body."""


class ModelServer:
    """`respond` takes a request's body, and gives the reply's text, a whole message, or a Failure."""

    def __init__(self, respond, models=("Qwen/Qwen3-8B",)):
        self.respond, self.models = respond, models
        self.requests, self.keys, self.paths, self.headers = [], [], [], []
        self._http = _Listener(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._http.shutdown()
        self._http.server_close()


class _Listener(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._send(
            200, {"data": [name if isinstance(name, dict) else {"id": name} for name in self.server.owner.models]}
        )

    def do_POST(self):
        owner = self.server.owner
        try:
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        except ValueError:  # The client was killed while it sent this.
            return None
        owner.requests.append(body)
        owner.keys.append(self.headers["Authorization"])
        owner.paths.append(self.path)
        owner.headers.append(self.headers)
        reply = owner.respond(body)
        if isinstance(reply, Raw):
            return self._send(reply.status, reply.body)
        if reply is CUT_OFF:
            return self._send(200, {"choices": [{"message": {"content": "half a reply"}}]}, keep=20)
        if isinstance(reply, Failure):
            return self._send(reply.status, {"error": {"message": reply.message, **reply.details}}, reply.headers)
        message = {"role": "assistant"} | (reply if isinstance(reply, dict) else {"content": reply})
        choice = {"index": 0, "finish_reason": message.pop("finish_reason", "stop"), "message": message}
        usage = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}
        usage = message.pop("usage", usage)
        completion = {"id": "1", "object": "chat.completion", "created": 0, "model": body["model"]}
        return self._send(200, completion | {"choices": [choice], "usage": usage})

    def _send(self, status, value, headers=None, keep=None):
        data = json.dumps(value).encode()
        with contextlib.suppress(ConnectionError):  # The client may have been killed on purpose.
            self.send_response(status)
            for name, text in {
                "Content-Type": "application/json",
                "Content-Length": len(data),
                **(headers or {}),
            }.items():
                self.send_header(name, str(text))
            self.end_headers()
            self.wfile.write(data[:keep])

    def log_message(self, *_):
        pass
