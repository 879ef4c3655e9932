import json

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


def checks_of(server, target):
    ran = redqueen("doctor", "--target", target, "--base-url", server.url, "--view", "browser", "--json")
    return ran.code, {check["name"]: (check["status"], check["detail"]) for check in ran.json["checks"]}


@pytest.mark.parametrize(
    ("target", "point", "status", "said"),
    [
        ("qwen3-vl", [136, 153], "ok", "thousandths"),
        ("gemini-3", [130, 150], "ok", "0-999"),
        ("qwen3-vl", [58, 138], "failed", "--coordinates pixels"),
        ("mine", [136, 153], "failed", "--coordinates thousandths"),
        ("mine", ["56/412", "140/915"], "ok", "fractions"),
        ("gpt-4o", [300, 700], "failed", "every known convention"),
    ],
)
def test_a_tap_on_a_known_icon_names_the_convention(chromium, serve, target, point, status, said):
    server = serve(lambda body: json.dumps({"action": "click", "coordinate": point}))
    code, checks = checks_of(server, target)
    assert (checks["coordinates"][0], said in checks["coordinates"][1], code) == (status, True, status == "failed")
    assert [json.dumps(body).count("data:image") for body in server.requests] == [3]


def test_a_servers_limit_on_images_is_found(chromium, serve):
    def respond(body):
        is_too_many = json.dumps(body).count("data:image") > 1
        return (
            Failure(400, "At most 1 image(s) may be provided in one request.") if is_too_many else '{"action": "wait"}'
        )

    code, checks = checks_of(serve(respond), "qwen")
    assert (code, "takes only 1" in checks["images"][1], checks["coordinates"][0]) == (0, True, "unknown")


def test_a_server_that_takes_no_image_fails_with_advice(chromium, serve):
    code, checks = checks_of(serve(lambda body: Failure(400, "m is not a multimodal model")), "m")
    assert (code, "--view text" in checks["endpoint"][1]) == (1, True)


def test_a_missing_key_and_browser_are_both_named(monkeypatch):
    monkeypatch.setenv("REDQUEEN_CHROMIUM", "/no/such/chromium")
    ran = redqueen("doctor", "--target", "claude", "--view", "browser")
    assert (ran.code, "ANTHROPIC_API_KEY" in ran.out, "REDQUEEN_CHROMIUM" in ran.out) == (1, True, True)
