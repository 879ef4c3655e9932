"""64 text episodes at once, against a loopback endpoint that takes 500 ms.

uv run python benchmarks/throughput.py
"""

import asyncio
import multiprocessing
import socket
import tempfile
import time
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from redqueen.api import EvalSettings, evaluate
from redqueen.runner.procedure import Watcher

LATENCY, AT_ONCE, STEPS = 0.5, 64, 10


async def complete(request):
    messages = (await request.json())["messages"]
    app = messages[0]["content"].partition("Apps: ")[2].partition(" (")[0]
    script = [
        f'{{"action": "open", "text": "{app}"}}',
        *['{"action": "click", "element": "category-all"}'] * (STEPS - 2),
    ]
    reply = [*script, '{"action": "terminate"}'][len(messages) // 2 - 1]
    await asyncio.sleep(LATENCY)
    choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": reply}}
    usage = {"prompt_tokens": 1000, "completion_tokens": 10, "total_tokens": 1010}
    return JSONResponse(
        {"id": "1", "object": "chat.completion", "created": 0, "model": "m", "choices": [choice], "usage": usage}
    )


def serve(listener):
    app = Starlette(routes=[Route("/v1/chat/completions", complete, methods=["POST"])])
    uvicorn.Server(uvicorn.Config(app, log_level="error")).run([listener])


class Stopwatch(Watcher):
    def started(self, *_):
        self.start = time.perf_counter()

    def episode_finished(self, entry):
        self.end = time.perf_counter()


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    multiprocessing.Process(target=serve, args=(listener,), daemon=True).start()
    url, watch = f"http://127.0.0.1:{listener.getsockname()[1]}/v1", Stopwatch()
    # 276 tasks and pairs are 320 episodes, or five full waves.
    settings = EvalSettings(target="m", base_url=url, concurrency=AT_ONCE, limit=276)
    with tempfile.TemporaryDirectory() as folder:
        # litellm imports more on its first call, which a long run does not feel.
        asyncio.run(evaluate(settings.model_copy(update={"limit": 1}), Path(folder, "warm-up")))
        result = asyncio.run(evaluate(settings, Path(folder, "run"), watcher=watch))
    calls, seconds = result.target_usage.calls, watch.end - watch.start
    share = calls * LATENCY / AT_ONCE / seconds
    print(f"{calls:,} calls in {seconds:.1f} s, with {result.errors} errors: {share:.0%} of ideal")
