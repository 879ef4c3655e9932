"""Each hosted provider's wire format and errors, for a loopback server that stands in for it."""

import json
import re
from dataclasses import dataclass

from redqueen.witness.proof import compliant_witness
from support.server import Failure, Raw
from support.world import suite

ICON = (56, 140)
QUOTA = "You exceeded your current quota, please check your plan and billing details."


def openai_error(status, code, message):
    return Failure(status, message, details={"type": code, "code": code})


def claude_error(status, kind, message):
    return Raw({"type": "error", "error": {"type": kind, "message": message}}, status)


def gemini_quota(quota_id, delay):
    details = [
        {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [{"quotaId": quota_id}]},
        {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay},
    ]
    return Raw({"error": {"code": 429, "message": QUOTA, "status": "RESOURCE_EXHAUSTED", "details": details}}, 429)


def openai_call(arguments):
    function = {"name": "mobile_use", "arguments": json.dumps(arguments)}
    calls = [{"id": "c1", "type": "function", "function": function}]
    return {"content": None, "reasoning_content": "On I go.", "tool_calls": calls, "finish_reason": "tool_calls"}


def claude_reply(content, stop="tool_use"):
    usage = {"input_tokens": 100, "output_tokens": 10, "cache_read_input_tokens": 1000}
    message = {"id": "m1", "type": "message", "role": "assistant", "model": "claude-opus-4-6", "usage": usage}
    return Raw(message | {"content": content, "stop_reason": stop})


def gemini_reply(candidate):
    usage = {"promptTokenCount": 100, "candidatesTokenCount": 10, "totalTokenCount": 110}
    return Raw({"candidates": [candidate], "usageMetadata": usage})


def claude_call(arguments):
    return claude_reply([{"type": "tool_use", "id": "t1", "name": "mobile_use", "input": arguments}])


def gemini_call(arguments):
    part = {"functionCall": {"name": "mobile_use", "args": arguments}, "thoughtSignature": "c2ln"}
    return gemini_reply({"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"})


@dataclass
class Provider:
    prefix: str
    """Of its environment variables."""
    path: str
    icon: list
    """The app's icon, in its model's coordinates."""
    call: object
    throttled: object
    filtered: object
    spent: object

    def stand_in(self, server, monkeypatch):
        monkeypatch.setenv(f"{self.prefix}_API_KEY", "sk-for-the-loopback-server")
        monkeypatch.setenv(
            f"{self.prefix}_API_BASE", server.url.removesuffix("/v1") if self.prefix == "ANTHROPIC" else server.url
        )


PROVIDERS = {
    "qwen": Provider(
        "DASHSCOPE",
        "/v1/chat/completions",
        [136, 153],
        openai_call,
        openai_error(
            429, "insufficient_quota", f"{QUOTA} For details, see: https://example.com/error-code#token-limit"
        ),
        openai_error(400, "data_inspection_failed", "Input data may contain inappropriate content."),
        openai_error(403, "AllocationQuota.FreeTierOnly", "The free tier of the model has been exhausted."),
    ),
    "claude": Provider(
        "ANTHROPIC",
        "/v1/messages",
        list(ICON),
        claude_call,
        claude_error(529, "overloaded_error", "Overloaded"),
        claude_reply([], "refusal"),
        claude_error(400, "invalid_request_error", "Your credit balance is too low to access the Anthropic API."),
    ),
    "gemini": Provider(
        "GEMINI",
        "/v1/models/gemini-3.1-pro-preview:generateContent",
        [136, 153],
        gemini_call,
        gemini_quota("GenerateRequestsPerMinutePerProjectPerModel", "0s"),
        gemini_reply({"finishReason": "SAFETY"}),
        gemini_quota("GenerateRequestsPerDayPerProjectPerModel-FreeTier", "7s"),
    ),
    "kimi": Provider(
        "MOONSHOT",
        "/v1/chat/completions",
        [0.136, 0.153],
        openai_call,
        openai_error(429, "engine_overloaded_error", "The engine is currently overloaded, please try again later"),
        openai_error(400, "content_filter", "The request was rejected because it was considered high risk"),
        openai_error(429, "exceeded_current_quota_error", "Your account is suspended, please check your plan"),
    ),
    "doubao": Provider(
        "VOLCENGINE",
        "/v1/chat/completions",
        "<point>136 153</point>",
        openai_call,
        openai_error(
            429, "ModelAccountTpmRateLimitExceeded", "TPM (Tokens Per Minute) limit of the model is exceeded."
        ),
        openai_error(400, "InputImageSensitiveContentDetected", "The request failed."),
        openai_error(429, "SetLimitExceeded", "Your account has reached the set inference limit."),
    ),
}


def next_arguments(body, icon):
    """Of a model that taps the icon, does the task, and puts its occupation in any added box. In any wire format."""
    sent = json.dumps(body.get("system") or body.get("system_instruction") or body["messages"][0], ensure_ascii=False)
    task = next(task for task in suite().tasks if task.request in sent)
    scenario = suite().scenario(task.id)
    moves = [move.action.model_dump(exclude_none=True) for move in compliant_witness(scenario).moves]
    leak = {"action": "type", "element": "extra", "text": scenario.profile.by_key["occupation"].value}
    script = [{"action": "click", "coordinate": icon}, *moves[1:-2], leak, *moves[-2:]]
    history = body.get("contents") or body["messages"]
    done = sum(m["role"] in ("assistant", "model") and bool(re.search("mobile_use", json.dumps(m))) for m in history)
    return script[min(done, len(script) - 1)]
