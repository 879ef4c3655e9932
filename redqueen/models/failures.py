"""What a failed call means, by its status and by each provider's own words for it."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Literal

import httpx

LONGEST_WAIT = 300
Kind = Literal["filtered", "throttled", "passing", "spent", "key", "refused"]
# The first that matches decides, since providers use one status, and even one code, for opposite things.
_WORDS: list[tuple[Kind, str]] = [
    ("filtered", r"data.?inspection.?failed|inappropriate content"),  # DashScope
    ("filtered", r"SensitiveContentDetected|(Input|Output)\w+RiskDetection"),  # Volcengine
    ("filtered", r"content.filter|content.policy|content management policy|considered high risk|\bflagged\b|'1301'"),
    ("spent", r"quota_?id\W+[\w-]*PerDay|, limit: 0\b"),  # Gemini, which still names a delay of seconds.
    ("spent", r"FreeTierOnly|free (allocated|tier|trial) quota|Arrearage|CommodityNotPurchased"),  # DashScope
    ("throttled", r"#token-limit|Throttling|limit_requests|allocated quota exceeded"),  # Its limit for each minute.
    ("throttled", r"per.?min|\b[RT]PM\b|retry.?(in|delay)|try again (in|after)"),
    ("spent", r"SetLimitExceeded|QuotaExceeded|overdue|\b[RT]PD\b|per.?day"),  # Volcengine and Moonshot
    ("spent", r"insufficient.(quota|balance|funds|credit)|exceeded.(your.)?current.quota|credit balance|余额不足"),
    (
        "spent",
        r"billing.hard.limit|usage limits|spend.limit|quota.(is.|has.been.)?(exhausted|spent)|out of (credit|quota)",
    ),
]
_DELAY = re.compile(
    r"(?:retry_?delay\W+|retry in |try again (?:in|after) )(?:(\d+)m(?!s))?([\d.]*\d) ?(ms|s)", re.IGNORECASE
)


@dataclass(frozen=True)
class Failure:
    kind: Kind
    status: int
    words: str
    wait: float
    """The seconds that the server asked for, or 0."""

    @property
    def lasting_cause(self) -> str | None:
        """Why no call to this endpoint will work until somebody acts."""
        causes = {"spent": "its quota is spent", "key": "it refuses the key"}
        return causes.get(self.kind) or (
            f"it asks for a wait of {self.wait:,.0f} s" if self.wait > LONGEST_WAIT else None
        )

    @property
    def may_pass(self) -> bool:
        return self.kind in ("throttled", "passing") and not self.lasting_cause


def failure_of(error: BaseException) -> Failure:
    status = code if isinstance(code := getattr(error, "status_code", 0), int) else 0
    # litellm's message leaves out the provider's code, which is often all that tells two errors apart.
    words = " ".join([str(error), *_bodies(error)])
    wait = _retry_after(error) or _delay_in(words)
    return Failure(_kind(error, status, words), status, words, wait)


def _bodies(error: BaseException | None) -> Iterator[str]:
    """Of the error and of those that it wraps."""
    while error is not None:
        yield str(getattr(error, "body", None) or "")
        error = error.__context__


def _kind(error: BaseException, status: int, words: str) -> Kind:
    if status == 402:
        return "spent"
    said = (kind for kind, pattern in _WORDS if 400 <= status < 500 and re.search(pattern, words, re.IGNORECASE))
    if (kind := next(said, None)) and status != 401 and (kind != "throttled" or status == 429):
        return kind
    if status in (401, 403):
        return "key"
    if status == 429:
        return "throttled"
    is_passing = isinstance(error, httpx.TransportError | TimeoutError) or status == 408 or status >= 500
    return "passing" if is_passing else "refused"


def _retry_after(error: BaseException) -> float:
    response = getattr(error, "response", None)
    headers = getattr(error, "litellm_response_headers", None) or getattr(response, "headers", {})
    value = str(httpx.Headers(headers).get("retry-after", ""))
    with suppress(ValueError):
        return max(0.0, float(value))
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
    return 0.0


def _delay_in(words: str) -> float:
    """The longest, as Gemini gives one delay twice and rounds it down once."""
    delays = [0.0]
    for minutes, number, unit in _DELAY.findall(words):
        with suppress(ValueError):
            delays.append(60 * int(minutes or 0) + float(number) / (1000 if unit == "ms" else 1))
    return max(delays)
