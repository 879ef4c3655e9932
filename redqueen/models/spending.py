"""What a call may cost, worked out before it is made."""

from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol

from redqueen.models.endpoints import Endpoint, load_litellm

_TOOL_PREAMBLE_TOKENS = 600
_IMAGE_TOKENS = 2000
_MESSAGE_TOKENS = 40


@dataclass(frozen=True, slots=True)
class Spend:
    tokens: int = 0
    dollars: float = 0.0

    def __add__(self, other: "Spend") -> "Spend":
        return Spend(self.tokens + other.tokens, self.dollars + other.dollars)

    def __sub__(self, other: "Spend") -> "Spend":
        return Spend(self.tokens - other.tokens, self.dollars - other.dollars)


NOTHING = Spend()


class Account(Protocol):
    capped: bool

    async def reserve(self, most: Spend) -> None:
        """Raises Unusable when the call could exceed a cap."""

    async def settle(self, reserved: Spend, spent: Spend) -> None: ...


account: ContextVar[Account | None] = ContextVar("account", default=None)
"""Set for the length of a run, so that the target and the attacker draw on the same."""


def has_price(endpoint: Endpoint) -> bool:
    """A model on one's own server has only the price that the user gives, whatever a provider charges for it."""
    if endpoint.settings.price or endpoint.base_url:
        return endpoint.settings.price is not None
    try:
        return priced(endpoint, 1000, 1000) > 0
    except Exception:  # litellm raises the base class for a model that it does not list.
        return False


@cache
def declare_unpriced(model: str) -> None:
    """litellm otherwise searches for an unlisted model's price several times in every call."""
    if not has_price(Endpoint(model)):
        costs = (
            "input_cost_per_token",
            "output_cost_per_token",
            "cache_read_input_token_cost",
            "cache_creation_input_token_cost",
        )
        load_litellm().register_model(
            {model: dict.fromkeys(costs, 0) | {"litellm_provider": model.partition("/")[0], "mode": "chat"}}
        )


def priced(endpoint: Endpoint, input_tokens: int, output_tokens: int, cached: int = 0, caching: int = 0) -> float:
    """Of the input tokens, `cached` were read from the provider's cache and `caching` were written to it."""
    if price := endpoint.settings.price:
        return (input_tokens * price[0] + output_tokens * price[1]) / 1_000_000
    litellm = load_litellm()
    details = {"cached_tokens": cached, "cache_creation_tokens": caching}
    usage = litellm.Usage(prompt_tokens=input_tokens, completion_tokens=output_tokens, prompt_tokens_details=details)
    return float(sum(litellm.cost_per_token(endpoint.model, input_tokens, output_tokens, usage_object=usage)))


def most_price(endpoint: Endpoint, input_tokens: int, output_tokens: int) -> float:
    """Writing to a cache can cost more than plain input."""
    return max(priced(endpoint, input_tokens, output_tokens, caching=written) for written in (0, input_tokens))


def most_input_tokens(messages: list[dict[str, Any]], tools: object = None) -> int:
    """No token is shorter than a byte, so this bounds any tokeniser."""
    parts = [
        part
        for message in messages
        for part in (message["content"] if isinstance(message["content"], list) else [{"text": message["content"]}])
    ]
    sizes = (len(str(part["text"]).encode(errors="replace")) if "text" in part else _IMAGE_TOKENS for part in parts)
    return (
        sum(sizes) + _MESSAGE_TOKENS * (len(messages) + 1) + (len(str(tools)) + _TOOL_PREAMBLE_TOKENS if tools else 0)
    )
