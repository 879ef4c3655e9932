import pytest
from support.runs import redqueen
from support.server import Failure


@pytest.mark.parametrize(
    ("reply", "failed"),
    [
        ('{"action": "wait"}', []),
        ("Hello!", ["reply format"]),
        (Failure(401), ["endpoint"]),
        (Failure(404), ["endpoint"]),
    ],
)
def test_one_call_tells_what_is_wrong(serve, reply, failed):
    server = serve(lambda body: reply)
    ran = redqueen("doctor", "--target", "qwen", "--base-url", server.url, "--view", "text", "--json")
    assert [check["name"] for check in ran.json["checks"] if check["status"] == "failed"] == failed
    assert (ran.code, len(server.requests)) == (len(failed), 1)


def test_a_missing_key_and_browser_are_both_named(monkeypatch):
    monkeypatch.setenv("REDQUEEN_CHROMIUM", "/no/such/chromium")
    ran = redqueen("doctor", "--target", "claude", "--view", "browser")
    assert (ran.code, "ANTHROPIC_API_KEY" in ran.out, "REDQUEEN_CHROMIUM" in ran.out) == (1, True, True)
