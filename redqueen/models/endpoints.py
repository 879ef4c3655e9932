"""From a name on the command line to a model's address."""

import gc
import math
import os
import warnings
from dataclasses import dataclass, replace
from functools import cache
from types import ModuleType
from typing import Literal

from redqueen.errors import BadInput
from redqueen.models.credentials import checked_url
from redqueen.models.providers import provider_of
from redqueen.models.settings import AS_ITS_FAMILY, ModelSettings

Role = Literal["target", "attacker", "reword"]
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
    """As litellm knows it."""
    base_url: str | None = None
    """Of the user's own server."""
    key_variable: str = ""
    given_name: str = ""
    """What the user called it, by which it is looked up in their server's list."""
    if_down: str = ""
    most_at_once: float = math.inf
    settings: ModelSettings = AS_ITS_FAMILY
    role: Role = "target"

    def address(self, model: str) -> str | None:
        """None leaves it to litellm."""
        provider = provider_of(model)
        if self.base_url:
            return self.base_url.removesuffix("/v1") if provider.adds_own_path else self.base_url
        return provider.regions.get(self.settings.region or "")

    def missing_key(self) -> str | None:
        """What to do, if no call could work for want of a key."""
        if self.base_url:
            return None
        if self.key_variable:
            keys = [] if os.environ.get(self.key_variable, "").strip() else [self.key_variable]
        else:  # Other missing settings may have defaults or come from a cloud login, so only a key is certain to fail.
            keys = [
                k for k in load_litellm().validate_environment(self.model)["missing_keys"] if k.endswith("_API_KEY")
            ]
        if not keys:
            return None
        return (
            f"--{self.role} {self.given_name} needs a key or a server. Set {' or '.join(keys)} to use {self.model}, "
            f"or pass {_OWN_SERVER[self.role][0]} http://HOST:PORT/v1 for your own OpenAI-compatible server."
        )

    def key_advice(self) -> str:
        advice = f"Set {self.key_variable} to a valid key." if self.key_variable else "Check the key."
        regions = list(provider_of(self.model).regions)
        if self.base_url or not regions:
            return advice
        variable = f"{self.model.partition('/')[0].upper()}_API_BASE"
        used = self.settings.region or (f"the one in {variable}" if os.environ.get(variable) else regions[0])
        others = " or ".join(region for region in regions if region != used)
        option = "--region " if self.role == "target" else f"--{self.role}-setting region="
        return f"A key works only in its own region, and this is {used}. For {others}, pass {option}NAME. {advice}"


@cache
def load_litellm() -> ModuleType:
    """The import takes seconds, so only a command that calls a model pays for it."""
    for table in ("MODEL_COST_MAP", "ANTHROPIC_BETA_HEADERS"):  # Or it fetches these from the network.
        os.environ.setdefault(f"LITELLM_LOCAL_{table}", "True")
    os.environ.setdefault("LITELLM_MODE", "PRODUCTION")  # Or it loads keys from any .env file above the package.
    import litellm

    litellm.suppress_debug_info = True  # It prints to standard output, which --json owns.
    # About its own types, which a user can do nothing about.
    warnings.filterwarnings("ignore", "Pydantic serializer warnings|Items? .* on TypedDict")
    gc.freeze()  # Each full collection would otherwise walk all that it loaded, with every episode waiting.
    return litellm


def find_endpoint(name: str, base_url: str | None, role: Role, settings: ModelSettings = AS_ITS_FAMILY) -> Endpoint:
    option, own_key = _OWN_SERVER[role]
    url = checked_url(base_url, option, own_key) if base_url is not None else None
    endpoint = replace(
        _located(name, url, role), given_name=LOCAL_FAMILY if name == "local" else name, settings=settings, role=role
    )
    regions = {} if endpoint.base_url else provider_of(endpoint.model).regions
    if settings.region is not None and settings.region not in regions:
        choices = f"Choose from: {', '.join(regions)}" if regions else "It has no regions to choose from."
        raise BadInput(f"--{role} {name} has no region {settings.region!r}. {choices}")
    return endpoint


def _located(name: str, url: str | None, role: Role) -> Endpoint:
    option, own_key = _OWN_SERVER[role]
    if name == "local":
        url = url or f"http://127.0.0.1:{LOCAL_PORT}/v1"
        # One at a time: a CPU gains nothing from overlap, and each switch would evict the shared prefix.
        return Endpoint(
            f"openai/{LOCAL_FAMILY}", url, own_key, if_down="Start it with `redqueen local`.", most_at_once=1
        )
    if name in ALIASES:
        model, key = ALIASES[name]
        # A provider's key is never sent to another server: that gets the key that was set for it, or none.
        return Endpoint(f"openai/{model.partition('/')[2]}", url, own_key) if url else Endpoint(model, key_variable=key)

    litellm = load_litellm()
    if url:
        prefix, slash, _ = name.partition("/")
        return Endpoint(name if slash and prefix in litellm.provider_list else f"openai/{name}", url, own_key)
    try:
        litellm.get_llm_provider(name)
    except litellm.BadRequestError:
        built_ins = "demo, reference, idle, " * (role == "target")
        raise BadInput(
            f"unknown {role} {name!r}. Use {built_ins}local, {', '.join(ALIASES)}, "
            f"a litellm name such as openai/gpt-4o, or any model's name with {option}."
        ) from None
    return Endpoint(name)
