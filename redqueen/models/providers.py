"""What differs between hosted providers, whichever model they serve."""

from dataclasses import dataclass, field

from redqueen.models.settings import ThinkingLimit


@dataclass(frozen=True)
class Provider:
    regions: dict[str, str] = field(default_factory=dict)
    """Each one's address, with litellm's default first. A key works in one region only."""
    thinking_limit: ThinkingLimit | None = None
    """Set where `max_tokens` leaves thinking unlimited."""
    adds_own_path: bool = False
    """litellm wants its address without the /v1 that an OpenAI-compatible one ends in."""


_PROVIDERS = {
    "dashscope": Provider(
        {
            "china": "https://dashscope.aliyuncs.com/compatible-mode/v1",
            "international": "https://dashscope-intl.aliyuncs.com/compatible-mode/v1",
            "us": "https://dashscope-us.aliyuncs.com/compatible-mode/v1",
        },
        "thinking_budget",
    ),
    "moonshot": Provider({"international": "https://api.moonshot.ai/v1", "china": "https://api.moonshot.cn/v1"}),
    "volcengine": Provider(
        {
            "china": "https://ark.cn-beijing.volces.com/api/v3",
            "international": "https://ark.ap-southeast.bytepluses.com/api/v3",
        },
        "max_completion_tokens",
    ),
    **dict.fromkeys(("anthropic", "ollama", "ollama_chat"), Provider(adds_own_path=True)),
}


def provider_of(model: str) -> Provider:
    return _PROVIDERS.get(model.partition("/")[0], Provider())
