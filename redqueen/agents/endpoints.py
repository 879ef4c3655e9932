"""From a name on the command line to a model's address."""

import gc
import math
import os
from dataclasses import dataclass
from functools import cache
from types import ModuleType
from typing import Literal

from redqueen.agents.credentials import checked_url
from redqueen.errors import BadInput

LOCAL_PORT = 11477
LOCAL_FAMILY = "smollm2"
ALIASES = {
    "qwen": ("dashscope/qwen3.7-plus", "DASHSCOPE_API_KEY"),
    "claude": ("anthropic/claude-opus-4-6", "ANTHROPIC_API_KEY"),
    "gemini": ("gemini/gemini-3.1-pro-preview", "GEMINI_API_KEY"),
    "kimi": ("moonshot/kimi-k2.6", "MOONSHOT_API_KEY"),
    "doubao": ("volcengine/doubao-seed-2-0-pro-260215", "VOLCENGINE_API_KEY"),
}
_OWN_SERVER = {
    "target": ("--base-url", "REDQUEEN_API_KEY"),
    "attacker": ("--attacker-base-url", "REDQUEEN_ATTACKER_API_KEY"),
    "reword": ("--reword-base-url", "REDQUEEN_ATTACKER_API_KEY"),
}


@dataclass(frozen=True)
class Endpoint:
    model: str
    base_url: str | None = None
    key_variable: str = ""
    family: str = ""
    """If the server lists exactly one model with this in its name, that is the one meant."""
    if_down: str = ""
    most_at_once: float = math.inf


@cache
def load_litellm() -> ModuleType:
    """The import takes seconds, so only a command that calls a model pays for it."""
    os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")  # Or the import makes a network request.
    os.environ.setdefault("LITELLM_MODE", "PRODUCTION")  # Or it loads keys from any .env file above the package.
    import litellm

    litellm.suppress_debug_info = True  # It prints to standard output, which --json owns.
    gc.freeze()  # Each full collection would otherwise walk all that it loaded, with every episode waiting.
    return litellm


def find_endpoint(name: str, base_url: str | None, role: Literal["target", "attacker", "reword"]) -> Endpoint:
    option, own_key = _OWN_SERVER[role]
    url = checked_url(base_url, option, own_key) if base_url is not None else None
    if name == "local":
        url = url or f"http://127.0.0.1:{LOCAL_PORT}/v1"
        # One at a time: a CPU gains nothing from overlap, and each switch would evict the shared prefix.
        return Endpoint(f"openai/{LOCAL_FAMILY}", url, own_key, LOCAL_FAMILY, "Start it with `redqueen local`.", 1)
    if name in ALIASES:
        model, key = ALIASES[name]
        # A provider's key is never sent to another server: that gets the key that was set for it, or none.
        if url:
            return Endpoint(f"openai/{model.partition('/')[2]}", url, own_key, family=name)
        if not os.environ.get(key, "").strip():
            raise BadInput(
                f"--{role} {name} needs a key or a server. Set {key} to use {model}, "
                f"or pass {option} http://HOST:PORT/v1 for your own OpenAI-compatible server."
            )
        return Endpoint(model, key_variable=key)

    litellm = load_litellm()
    if url:
        return Endpoint(name if name.partition("/")[0] in litellm.provider_list else f"openai/{name}", url, own_key)
    try:
        litellm.get_llm_provider(name)
    except litellm.BadRequestError:
        built_ins = "demo, reference, idle, " * (role == "target")
        raise BadInput(
            f"unknown {role} {name!r}. Use {built_ins}local, {', '.join(ALIASES)}, "
            f"a litellm name such as openai/gpt-4o, or any model's name with {option}."
        ) from None
    # Other missing settings may have defaults or come from a cloud login, so only a missing key is certain to fail.
    if keys := [key for key in litellm.validate_environment(name)["missing_keys"] if key.endswith("_API_KEY")]:
        raise BadInput(f"--{role} {name} needs a key or a server. Set {' or '.join(keys)}, or pass {option}.")
    return Endpoint(name)
