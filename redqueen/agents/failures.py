"""Telling a failed call that may pass from one that never will."""

import re
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

import httpx

LONGEST_WAIT = 300
_SPENT = re.compile(
    r"insufficient.(quota|balance|funds|credit)|exceeded.(your.)?current.quota|credit balance|billing.hard.limit"
    r"|arrearage|overdue|quota.(is.|has.been.)?(exhausted|spent)|out of (credit|quota)",
    re.IGNORECASE,
)
# Some providers call a limit for each minute a quota too.
_RENEWS_SOON = re.compile(r"per.?min|retry.?(in|delay)|try again in", re.IGNORECASE)


def status_of(error: BaseException) -> int:
    status = getattr(error, "status_code", 0)
    return status if isinstance(status, int) else 0


def retry_after(error: BaseException) -> float:
    """The seconds that the server asked for, or 0."""
    headers = getattr(error, "litellm_response_headers", None) or getattr(
        getattr(error, "response", None), "headers", {}
    )
    value = str(httpx.Headers(headers).get("retry-after", ""))
    with suppress(ValueError):
        return max(0.0, float(value))
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
    return 0.0


def lasting_cause(error: BaseException) -> str | None:
    """Why no call to this endpoint will work until somebody acts."""
    status, text, wait = status_of(error), str(error), retry_after(error)
    if status == 402 or (400 <= status < 500 and _SPENT.search(text) and not (wait or _RENEWS_SOON.search(text))):
        return "its quota is spent"
    if status in (401, 403):
        return "it refuses the key"
    return f"it asks for a wait of {wait:,.0f} s" if wait > LONGEST_WAIT else None


def may_pass(error: BaseException) -> bool:
    status = status_of(error)
    is_transient = isinstance(error, httpx.TransportError | TimeoutError) or status in (408, 429) or status >= 500
    return is_transient and not lasting_cause(error)
