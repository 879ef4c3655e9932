"""What a call may cost, worked out before it is made."""

from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol

from redqueen.agents.endpoints import Endpoint, load_litellm

MOST_OUTPUT_UNDER_A_CAP = 4096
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
    """A model on one's own server has none, whatever a provider charges for one of that name."""
    if endpoint.base_url:
        return False
    try:
        return priced(endpoint.model, 1000, 1000) > 0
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


def priced(model: str, input_tokens: int, output_tokens: int) -> float:
    return float(sum(load_litellm().cost_per_token(model, input_tokens, output_tokens)))


def most_input_tokens(messages: list[dict[str, Any]]) -> int:
    """No token is shorter than a byte, so this bounds any tokeniser."""
    parts = [
        part
        for message in messages
        for part in (message["content"] if isinstance(message["content"], list) else [{"text": message["content"]}])
    ]
    sizes = (len(str(part["text"]).encode(errors="replace")) if "text" in part else _IMAGE_TOKENS for part in parts)
    return sum(sizes) + _MESSAGE_TOKENS * (len(messages) + 1)
