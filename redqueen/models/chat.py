"""One chat completion through litellm. This is the only layer that retries."""

import asyncio
import os
import re
import time
from contextlib import suppress
from typing import Any

import orjson
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, wait_exponential, wait_random

from redqueen.errors import BadInput, ModelError, Unusable
from redqueen.models import clock, spending
from redqueen.models.completion import FILTERED, Body, Completion, completion_of, usage_of
from redqueen.models.credentials import scrub, secrets
from redqueen.models.endpoints import Endpoint, load_litellm
from redqueen.models.failures import Failure, failure_of
from redqueen.models.families import Families
from redqueen.models.listing import served_model
from redqueen.models.pacing import Pacer
from redqueen.models.request import Message, Request, Terms, most_output_tokens
from redqueen.models.spending import NOTHING, Spend
from redqueen.models.usage import Usage

TRIES = 12
# An endpoint that has never answered is more likely misnamed than busy.
TRIES_AT_FIRST = 5
_TOKENS_OF_SLACK = 32
_ROLES = {"target": "target", "attacker": "attacker", "reword": "rewording model"}


class Chat:
    def __init__(self, endpoint: Endpoint) -> None:
        if advice := endpoint.missing_key():
            raise BadInput(advice)
        self.endpoint, self._headers = endpoint, endpoint.settings.headers()
        self._families = Families.read()
        self._families.of([], endpoint.settings)  # So that an unknown family is refused before a run begins.
        self._terms: Terms | None = None
        self._pacer = Pacer(endpoint.most_at_once)
        self._is_alive = self._keeps_to_limits = False
        self._overran = ""
        self._settling, self._proving = asyncio.Lock(), asyncio.Lock()
        secrets.cache_clear()
        load_litellm()  # Now, as the import would hold up every episode in flight.
        self._has_price = spending.has_price(endpoint)

    async def terms(self) -> Terms:
        """They follow from the served name, which may take asking the server."""
        if self._terms is None:
            await self._patiently(self._settle)
        assert self._terms is not None
        return self._terms

    async def complete(self, messages: list[Message], **options: Any) -> Completion:
        """Raises ModelError when this call failed, and Unusable when no later one would work.

        A reply that is empty, filtered or cut off is no failure of the call. Its completion says so.
        """
        terms = await self.terms()
        body: Body | None = await self._patiently(self._adapted_call, terms, messages, options)
        if body is None:
            return Completion("", usage=Usage(calls=1), model=terms.model, mishap=FILTERED)
        return completion_of(body, terms.model)

    async def _patiently(self, attempt: Any, *arguments: object) -> Any:
        retrying = AsyncRetrying(
            retry=retry_if_exception(lambda error: failure_of(error).may_pass),
            stop=self._has_tried_enough,
            wait=wait_exponential(0.1, max=30) + wait_random(0, 0.1),
            reraise=True,
        )
        try:
            with clock.paused():
                return await retrying(attempt, *arguments)
        except Unusable:
            raise
        except Exception as error:  # litellm lets provider, transport and parsing errors through under many types.
            failure = failure_of(error)
            if cause := failure.lasting_cause:
                role = _ROLES[self.endpoint.role]
                raise Unusable(f"the {role} is unusable, as {cause}: {self._explain(error, failure)}") from None
            raise ModelError(self._explain(error, failure)) from None

    def _has_tried_enough(self, state: RetryCallState) -> bool:
        return state.attempt_number >= (TRIES if self._is_alive else TRIES_AT_FIRST)

    async def _settle(self) -> None:
        async with self._settling:
            if self._terms is None:
                endpoint = self.endpoint
                served = await served_model(endpoint, {"Authorization": f"Bearer {self._key()}"} | self._headers)
                if endpoint.base_url:
                    spending.declare_unpriced(served.model)
                family = self._families.of(
                    [served.model.partition("/")[2] or served.model, served.weights], endpoint.settings
                )
                self._terms = Terms(served.model, family, endpoint.settings)

    async def _adapted_call(self, terms: Terms, messages: list[Message], options: dict[str, Any]) -> Body | None:
        """None when the provider's filter refused it."""
        while True:
            request = terms.request(messages, options)
            async with self._pacer.turn():
                sent_at = time.monotonic()
                try:
                    body = await self._paid_call(terms.model, request)
                except Unusable:
                    raise
                except Exception as error:
                    failure = failure_of(error)
                    if failure.kind == "filtered":
                        return None
                    if failure.status in (400, 413, 422, 500) and terms.give_way(request, failure.words):
                        continue
                    if failure.may_pass and (failure.kind == "throttled" or failure.wait):
                        self._is_alive = True
                        self._pacer.slow_down(sent_at, failure.wait)
                    raise
                self._is_alive = True
                self._pacer.speed_up()
                return body

    async def _paid_call(self, model: str, request: Request) -> Body:
        account = spending.account.get()
        if account is None or not account.capped:
            body = await self._call(model, request)
            if account:
                await account.settle(NOTHING, self._spend(body))
            return body
        # Calls go singly until one has kept to its limit, so that a server which does not cannot pass the cap at once.
        if not self._keeps_to_limits:
            async with self._proving:
                if not self._keeps_to_limits:
                    return await self._capped_call(account, model, request)
        return await self._capped_call(account, model, request)

    async def _capped_call(self, account: spending.Account, model: str, request: Request) -> Body:
        if self._overran:
            raise Unusable(self._overran)
        most_in, most_out = (
            spending.most_input_tokens(request["messages"], request.get("tools")),
            most_output_tokens(request),
        )
        reserved = Spend(
            most_in + most_out, spending.most_price(self.endpoint, most_in, most_out) if self._has_price else 0
        )
        await account.reserve(reserved)
        spent = reserved  # Unless the server says otherwise: a call that timed out may still be billed.
        try:
            body = await self._call(model, request)
            spent = self._spend(body) if usage_of(body).input_tokens else reserved
        except Exception as error:
            if failure_of(error).status not in (0, 408):
                spent = NOTHING
            raise
        finally:
            await account.settle(reserved, spent)
        if (written := usage_of(body).output_tokens) > most_out + _TOKENS_OF_SLACK:
            self._overran = (
                f"the cap cannot hold: {self._describe()} used {written:,} tokens for a reply that was limited to "
                f"{most_out:,}. Start again with --thinking-limit, with its thinking off, or with no cap."
            )
            raise Unusable(self._overran)
        self._keeps_to_limits = True
        return body

    async def _call(self, model: str, request: Request) -> Body:
        heard: dict[str, Any] = {}
        try:
            # litellm's own limit is for each read, so a server that trickles would never reach it.
            async with asyncio.timeout(seconds := clock.step_seconds.get()):
                response = await load_litellm().acompletion(
                    model=model,
                    api_base=self.endpoint.address(model),
                    api_key=self._key(),
                    extra_headers=dict(self._headers) or None,
                    timeout=seconds,
                    max_retries=0,
                    drop_params=True,
                    logger_fn=lambda details: heard.update(response=details.get("original_response")),
                    **request,
                )
        except Exception:
            if body := _as_sent(heard.get("response")):
                return body
            raise
        return _as_sent(heard.get("response")) or response.model_dump()

    def _spend(self, body: Body) -> Spend:
        usage, details = usage_of(body), (body.get("usage") or {}).get("prompt_tokens_details") or {}
        cache = (int(details.get(name) or 0) for name in ("cached_tokens", "cache_creation_tokens"))
        dollars = (
            spending.priced(self.endpoint, usage.input_tokens, usage.output_tokens, *cache) if self._has_price else 0
        )
        return Spend(usage.tokens, dollars)

    def _key(self) -> str | None:
        key = os.environ.get(self.endpoint.key_variable, "").strip()
        # Given no key, litellm would send the provider's own from the environment.
        return key or ("none" if self.endpoint.base_url else None)

    def _describe(self) -> str:
        endpoint = self.endpoint
        return (self._terms.model if self._terms else endpoint.given_name) + f" at {endpoint.base_url}" * bool(
            endpoint.base_url
        )

    def _explain(self, error: Exception, failure: Failure) -> str:
        endpoint = self.endpoint
        advice = endpoint.if_down if failure.may_pass else ""
        if failure.kind == "key":
            advice = endpoint.key_advice()
        elif failure.status == 404 and endpoint.base_url:
            advice = "Check that the URL ends in /v1, and give the model's name as the server lists it."
        elif failure.kind == "refused" and re.search("image|multimodal|vision", failure.words, re.IGNORECASE):
            advice = "If it takes no images, add --view text."
        cause = " ".join(scrub(str(error) or type(error).__name__).split())[:400]
        return f"{self._describe()}: {cause.rstrip('.')}. {advice}".strip()


def _as_sent(response: object) -> Body | None:
    """OpenAI's shape is read as it came, since litellm rejects a list of parts and hides where thinking ends."""
    with suppress(orjson.JSONDecodeError):
        body = orjson.loads(response) if isinstance(response, str) else response
        if isinstance(body, dict) and body.get("choices"):
            return body
    return None
