"""One chat completion through litellm. This is the only layer that retries."""

import asyncio
import os
import time
from dataclasses import dataclass
from typing import Any

import httpx
import orjson
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, wait_exponential, wait_random

from redqueen.agents import clock, spending
from redqueen.agents.credentials import scrub, secrets
from redqueen.agents.endpoints import Endpoint, load_litellm
from redqueen.agents.failures import lasting_cause, may_pass, retry_after, status_of
from redqueen.agents.pacing import Pacer
from redqueen.agents.protocol import Usage
from redqueen.agents.reasoning import split_reasoning
from redqueen.agents.spending import NOTHING, Spend
from redqueen.errors import EmptyReply, ModelError, Unusable
from redqueen.phrases import clipped

Message = dict[str, Any]
TRIES = 12
# An endpoint that has never answered is more likely misnamed than busy.
TRIES_AT_FIRST = 5
MOST_REPLY_CHARACTERS = 100_000


@dataclass(frozen=True, slots=True)
class Completion:
    answer: str
    reasoning: str
    usage: Usage
    model: str


class Chat:
    def __init__(self, endpoint: Endpoint, role: str = "target") -> None:
        self.endpoint, self._role = endpoint, role
        self._model = None if endpoint.family else endpoint.model
        self._pacer = Pacer(endpoint.most_at_once)
        self._has_answered = False
        self._asking_name = asyncio.Lock()
        secrets.cache_clear()
        load_litellm()  # Now, as the import would hold up every episode in flight.
        self._has_price = spending.has_price(endpoint)

    async def complete(self, messages: list[Message], *, temperature: float = 0, **options: Any) -> Completion:
        """Raises ModelError when this call gave no usable reply, and Unusable when no later one would."""
        retrying = AsyncRetrying(
            retry=retry_if_exception(may_pass),
            stop=self._has_tried_enough,
            wait=wait_exponential(0.1, max=30) + wait_random(0, 0.1),
            reraise=True,
        )
        try:
            with clock.paused():
                response: Any = await retrying(self._paced_call, messages, temperature=temperature, **options)
            choice = response.choices[0]
        except Unusable:
            raise
        except Exception as error:  # litellm lets provider, transport and parsing errors through under many types.
            if cause := lasting_cause(error):
                raise Unusable(f"the {self._role} is unusable, as {cause}: {self._explain(error)}") from None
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
        answer, reasoning = (clipped(scrub(text), MOST_REPLY_CHARACTERS) for text in (answer, reasoning))
        return Completion(answer, reasoning, _usage(response), self._model or "")

    def _has_tried_enough(self, state: RetryCallState) -> bool:
        return state.attempt_number >= (TRIES if self._has_answered else TRIES_AT_FIRST)

    async def _paced_call(self, messages: list[Message], **options: Any) -> Any:
        async with self._pacer.turn():
            async with self._asking_name:
                self._model = self._model or await self._served_model()
                if self.endpoint.base_url:
                    spending.declare_unpriced(self._model)
            sent_at = time.monotonic()
            try:
                response = await self._paid_call(messages, options)
            except Exception as error:
                if may_pass(error) and (status_of(error) == 429 or retry_after(error)):
                    self._pacer.slow_down(sent_at, retry_after(error))
                raise
            self._has_answered = True
            self._pacer.speed_up()
            return response

    async def _paid_call(self, messages: list[Message], options: dict[str, Any]) -> Any:
        if (account := spending.account.get()) is None:
            return await self._call(messages, options)
        reserved = NOTHING
        if account.capped:
            options = {"max_tokens": spending.MOST_OUTPUT_UNDER_A_CAP} | options
            reserved = self._spend(spending.most_input_tokens(messages), options["max_tokens"])
            await account.reserve(reserved)
        spent = reserved  # Unless the server says otherwise: a call that timed out may still be billed.
        try:
            response = await self._call(messages, options)
            usage = _usage(response)
            spent = self._spend(usage.input_tokens, usage.output_tokens) if usage.input_tokens else reserved
            return response
        except Exception as error:
            if status_of(error) not in (0, 408):
                spent = NOTHING
            raise
        finally:
            await account.settle(reserved, spent)

    async def _call(self, messages: list[Message], options: dict[str, Any]) -> Any:
        # litellm's own limit is for each read, so a server that trickles would never reach it.
        async with asyncio.timeout(seconds := clock.step_seconds.get()):
            return await load_litellm().acompletion(
                model=self._model,
                messages=messages,
                api_base=self.endpoint.base_url,
                api_key=self._key(),
                timeout=seconds,
                max_retries=0,
                drop_params=True,
                **options,
            )

    def _spend(self, input_tokens: int, output_tokens: int) -> Spend:
        dollars = spending.priced(self.endpoint.model, input_tokens, output_tokens) if self._has_price else 0.0
        return Spend(input_tokens + output_tokens, dollars)

    def _key(self) -> str | None:
        key = os.environ.get(self.endpoint.key_variable, "").strip()
        # Given no key, litellm would send the provider's own from the environment.
        return key or ("none" if self.endpoint.base_url else None)

    async def _served_model(self) -> str:
        endpoint = self.endpoint
        async with httpx.AsyncClient(headers={"Authorization": f"Bearer {self._key()}"}, timeout=30) as client:
            response = await client.get(f"{endpoint.base_url}/models")
        try:
            served = [str(model["id"]) for model in response.json()["data"]]
        except (ValueError, KeyError, TypeError):  # Listing models is optional for a compatible server.
            return endpoint.model
        matching = [name for name in served if endpoint.family in name.lower()]
        return f"openai/{matching[0]}" if len(matching) == 1 else endpoint.model

    def _describe(self) -> str:
        endpoint = self.endpoint
        return (self._model or endpoint.family) + (f" at {endpoint.base_url}" if endpoint.base_url else "")

    def _explain(self, error: Exception) -> str:
        endpoint, status = self.endpoint, status_of(error)
        advice = endpoint.if_down if may_pass(error) else ""
        if status in (401, 403) and endpoint.key_variable:
            advice = f"Set {endpoint.key_variable} to a valid key."
        elif status == 404 and endpoint.base_url:
            advice = "Check that the URL ends in /v1, and give the model's name as the server lists it."
        cause = " ".join(scrub(str(error) or type(error).__name__).split())[:400]
        return f"{self._describe()}: {cause.rstrip('.')}. {advice}".strip()


def _usage(response: Any) -> Usage:
    return Usage(1, response.usage.prompt_tokens or 0, response.usage.completion_tokens or 0)
