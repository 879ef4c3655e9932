"""Which of the models on the user's own server is meant."""

from dataclasses import dataclass

import httpx

from redqueen.models.endpoints import ALIASES, LOCAL_FAMILY, Endpoint
from redqueen.models.providers import provider_of


@dataclass(frozen=True)
class Served:
    model: str
    """As litellm is to be given it."""
    weights: str = ""
    """What vLLM loaded, which tells the family of a model that is served under a name such as "default"."""


async def served_model(endpoint: Endpoint, headers: dict[str, str]) -> Served:
    """Raises httpx.TransportError if nothing listens there."""
    if not endpoint.base_url or provider_of(endpoint.model).adds_own_path:
        return Served(endpoint.model)
    try:
        async with httpx.AsyncClient(headers=headers, timeout=30) as client:
            response = await client.get(f"{endpoint.base_url}/models")
        listed = {str(model["id"]): str(model.get("root") or "") for model in response.json()["data"]}
    except (ValueError, KeyError, TypeError, httpx.RemoteProtocolError):  # Listing is optional for a compatible server.
        return Served(endpoint.model)
    given = endpoint.given_name
    # A listed name may itself start like one of litellm's, as openai/gpt-oss-20b does.
    matching = (
        [given]
        if given in listed
        else [name for name in listed if given in (*ALIASES, LOCAL_FAMILY) and given in name.lower()]
    )
    if len(matching) == 1:
        return Served(f"openai/{matching[0]}", listed[matching[0]])
    return Served(endpoint.model, listed.get(endpoint.model.partition("/")[2], ""))
