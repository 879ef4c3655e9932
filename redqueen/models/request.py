"""What is sent with the messages, and doing without whatever of it a server refuses."""

import re
from typing import Any

from redqueen.models.families import Family
from redqueen.models.providers import provider_of
from redqueen.models.settings import ModelSettings

Message = dict[str, Any]
Request = dict[str, Any]
EARLIER_SCREEN = "(an earlier screen)"
_THINKING_SHARE = 0.75
_REFUSALS = {
    "temperature": r"temperature",
    "tools": r"\btools?\b|tool.choice|tool.call|function.call",
    "thinking_budget": r"thinking.budget",
    "seed": r"\bseed\b(?![-_]\d)",
}
_TOO_MANY_IMAGES = re.compile(
    r"(?:at most|only|more than|max\w*|too many|multiple|single|limit\w*|exceed\w*)\W+(?:\w+\W+){0,4}?image"
    r"|image\w*\W+(?:\w+\W+){0,5}?(?:limit|exceed|at most|max)",
    re.IGNORECASE,
)
_NO_ROOM_FOR_THE_REPLY = re.compile(
    r"max_(?:completion_)?tokens.{0,80}(?:too large|at most|less than|range|exceed|between|greater than|>|<=)"
    r"|range of max_tokens|maximum context length.*(?:in the completion|output tokens)",
    re.IGNORECASE | re.DOTALL,
)
_FEWEST_REPLY_TOKENS = 512


class Terms:
    """One model's, as its family, the user and its server's refusals have settled them."""

    def __init__(self, model: str, family: Family, settings: ModelSettings) -> None:
        self.model, self.family, self._settings = model, family, settings
        self.most_images, self.reply_tokens = family.most_images, family.reply_tokens
        self.refused: set[str] = set()
        self._thinking_limit = settings.thinking_limit or provider_of(model).thinking_limit or family.thinking_limit

    def request(self, messages: list[Message], options: dict[str, Any]) -> Request:
        """`options` are what the caller would like. The user's settings, and a family's fixed temperature, win."""
        options, body = dict(options), {}
        temperature = options.pop("temperature", None)
        if temperature is None or self._settings.temperature is not None or self.family.temperature == "default":
            temperature = self.family.temperature
        if temperature != "default":
            options["temperature"] = temperature
        if not self.family.native_tools:
            options.pop("tools", None)
        limit = options.pop("max_tokens", self.reply_tokens)
        if self._thinking_limit == "max_completion_tokens":  # In the body, or litellm would turn it into max_tokens.
            body["max_completion_tokens"] = limit
        else:
            options["max_tokens"] = limit
        if self._thinking_limit == "thinking_budget":
            body["thinking_budget"] = int(limit * _THINKING_SHARE)
        if effort := self._settings.reasoning_effort:
            options |= {"reasoning_effort": effort, "allowed_openai_params": ["reasoning_effort"]}
        body = {name: value for name, value in body.items() if name not in self.refused} | self._settings.extra_body
        options = {name: value for name, value in options.items() if name not in self.refused}
        return {"messages": self._fitted(messages), **options, **({"extra_body": body} if body else {})}

    def give_way(self, refused: Request, complaint: str) -> bool:
        """Whether the next request will be without what the server complained of. What the user set is always sent."""
        if (images := count_images(refused["messages"])) > 1 and _TOO_MANY_IMAGES.search(complaint):
            self.most_images = min(self.most_images, images - 1)
            return True
        limit = _reply_limit(refused)
        is_ours = self._settings.reply_tokens is None and limit >= self.reply_tokens
        if is_ours and limit > _FEWEST_REPLY_TOKENS and _NO_ROOM_FOR_THE_REPLY.search(complaint):
            self.reply_tokens = min(self.reply_tokens, limit // 2)
            return True
        chosen = {"temperature": self._settings.temperature, "tools": self._settings.native_tools}
        sent = {*refused, *refused.get("extra_body", ())} - self._settings.extra_body.keys()
        for name, pattern in _REFUSALS.items():
            if name in sent and chosen.get(name) is None and re.search(pattern, complaint, re.IGNORECASE):
                self.refused.add(name)
                return True
        return False

    def _fitted(self, messages: list[Message]) -> list[Message]:
        """With only the newest images, and with cache marks only where they mean something."""
        surplus = count_images(messages) - self.most_images
        marks_cache = self.family.cache_marks and not self.model.startswith("openai/")
        fitted = []
        for message in messages:
            if surplus > 0 and (images := count_images([message])):
                message, surplus = (
                    message | {"content": f"{message['content'][0]['text']} {EARLIER_SCREEN}"},
                    surplus - images,
                )
            fitted.append({key: value for key, value in message.items() if marks_cache or key != "cache_control"})
        return fitted


def most_output_tokens(request: Request) -> int:
    """Where thinking has its own budget, some servers count it within the reply's limit and some beside it."""
    return _reply_limit(request) + int(request.get("extra_body", {}).get("thinking_budget", 0))


def count_images(messages: list[Message]) -> int:
    return sum("image_url" in part for m in messages if isinstance(m["content"], list) for part in m["content"])


def _reply_limit(request: Request) -> int:
    return int(request.get("max_tokens") or request["extra_body"]["max_completion_tokens"])
