"""Keeping keys out of journals and messages."""

import os
import re
from functools import cache
from typing import TYPE_CHECKING, TypeVar
from urllib.parse import urlsplit

from redqueen.errors import BadInput

if TYPE_CHECKING:
    from pydantic import BaseModel

M = TypeVar("M", bound="BaseModel")
_SECRET_NAME = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD)(_ID)?$")
_SHORTEST_SECRET = 8


def scrub(text: str) -> str:
    """Text that is fit to journal: valid Unicode, without the key that a server quoted back."""
    if len(text) >= _SHORTEST_SECRET:
        for name, secret in secrets().items():
            text = text.replace(secret, f"${name}")
    return text.encode(errors="replace").decode()


def scrubbed(action: M) -> M:
    changes = {name: clean for name, value in vars(action).items() if (clean := _scrubbed_value(value)) != value}
    return action.model_copy(update=changes) if changes else action


def _scrubbed_value(value: object) -> object:
    if isinstance(value, tuple):
        return tuple(map(_scrubbed_value, value))
    return scrub(value) if isinstance(value, str) else value


def is_secret_name(variable: str) -> bool:
    return bool(_SECRET_NAME.search(variable))


@cache
def secrets() -> dict[str, str]:
    """Reading the environment takes longer than a step, so it is read again only when a run or a client starts."""
    named = {name: value.strip() for name, value in os.environ.items() if is_secret_name(name)}
    return {name: secret for name, secret in named.items() if len(secret) >= _SHORTEST_SECRET}


def checked_url(url: str, option: str, key_variable: str) -> str:
    """A base URL that is safe to store in a run folder."""
    try:
        parts = urlsplit(url.strip())
        is_web = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_web = False
    if not is_web:
        raise BadInput(f"{option} must look like http://localhost:8000/v1")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise BadInput(f"{option} is stored with the run, so it cannot hold a login or a query. Set {key_variable}.")
    return parts.geturl().rstrip("/").removesuffix("/chat/completions")
