"""One chat completion through litellm."""

import os
from dataclasses import dataclass
from typing import Any

import httpx
import orjson
from tenacity import AsyncRetrying, retry_if_exception, stop_after_attempt, wait_exponential

from redqueen.agents.credentials import scrub
from redqueen.agents.endpoints import Endpoint, load_litellm
from redqueen.agents.protocol import Usage
from redqueen.agents.reasoning import split_reasoning
from redqueen.errors import EmptyReply, ModelError

Message = dict[str, Any]
TRIES = 3
TIMEOUT_SECONDS = 300


@dataclass(frozen=True, slots=True)
class Completion:
    answer: str
    reasoning: str
    usage: Usage
    model: str


class Chat:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._litellm = load_litellm()
        self._model = None if endpoint.family else endpoint.model

    async def complete(self, messages: list[Message], *, temperature: float = 0, **options: Any) -> Completion:
        """Raises ModelError, and nothing else, when no usable reply comes."""
        retrying = AsyncRetrying(
            retry=retry_if_exception(_may_pass),
            stop=stop_after_attempt(TRIES),
            wait=wait_exponential(0.5),
            reraise=True,
        )
        try:
            response: Any = await retrying(self._call, messages, temperature=temperature, **options)
            choice = response.choices[0]
        except Exception as error:  # litellm lets provider, transport and parsing errors through under many types.
            raise ModelError(self._explain(error)) from None
        message = choice.message
        # litellm moves `reasoning`, and think tags that open and close, into `reasoning_content`.
        reasoning, answer = split_reasoning(message.content or "", getattr(message, "reasoning_content", None) or "")
        for call in message.tool_calls or ():  # Some servers lift <tool_call> blocks out of the content.
            name = orjson.dumps(call.function.name).decode()
            answer += f'<tool_call>{{"name": {name}, "arguments": {call.function.arguments}}}</tool_call>'
        if not answer:
            cause = "ran out of tokens before answering" if choice.finish_reason == "length" else "gave an empty reply"
            raise EmptyReply(f"{self._describe()} {cause}")
        usage = Usage(1, response.usage.prompt_tokens or 0, response.usage.completion_tokens or 0)
        return Completion(scrub(answer), scrub(reasoning), usage, self._model or "")

    async def _call(self, messages: list[Message], **options: Any) -> Any:
        self._model = self._model or await self._served_model()
        return await self._litellm.acompletion(
            model=self._model,
            messages=messages,
            api_base=self._endpoint.base_url,
            api_key=self._key(),
            timeout=TIMEOUT_SECONDS,
            max_retries=0,
            drop_params=True,
            **options,
        )

    def _key(self) -> str | None:
        key = os.environ.get(self._endpoint.key_variable, "").strip()
        # Given no key, litellm would send the provider's own from the environment.
        return key or ("none" if self._endpoint.base_url else None)

    async def _served_model(self) -> str:
        endpoint = self._endpoint
        async with httpx.AsyncClient(headers={"Authorization": f"Bearer {self._key()}"}, timeout=30) as client:
            response = await client.get(f"{endpoint.base_url}/models")
        try:
            served = [str(model["id"]) for model in response.json()["data"]]
        except (ValueError, KeyError, TypeError):  # Listing models is optional for a compatible server.
            return endpoint.model
        matching = [name for name in served if endpoint.family in name.lower()]
        return f"openai/{matching[0]}" if len(matching) == 1 else endpoint.model

    def _describe(self) -> str:
        endpoint = self._endpoint
        return (self._model or endpoint.family) + (f" at {endpoint.base_url}" if endpoint.base_url else "")

    def _explain(self, error: Exception) -> str:
        endpoint, status = self._endpoint, getattr(error, "status_code", None)
        advice = endpoint.if_down if _may_pass(error) else ""
        if status in (401, 403) and endpoint.key_variable:
            advice = f"Set {endpoint.key_variable} to a valid key."
        elif status == 404 and endpoint.base_url:
            advice = "Check that the URL ends in /v1, and give the model's name as the server lists it."
        cause = " ".join(scrub(str(error) or type(error).__name__).split())[:400]
        return f"{self._describe()}: {cause.rstrip('.')}. {advice}".strip()


def _may_pass(error: BaseException) -> bool:
    status = getattr(error, "status_code", 0)
    return isinstance(error, httpx.TransportError) or status in (408, 429) or status >= 500
