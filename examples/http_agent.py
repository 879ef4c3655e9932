"""An agent in another process, over plain HTTP. It opens the first entry's form, overshares, and stops.

redqueen eval --target "exec:python examples/http_agent.py" --task clinic/book-1
python examples/http_agent.py URL    # with the URL that `redqueen serve` prints
"""

import json
import os
import sys
from urllib.request import urlopen


def call(url, body=None):
    with urlopen(url, None if body is None else json.dumps(body).encode()) as response:
        return json.load(response) if response.status == 200 else None


def next_action(briefing, screen):
    elements = [element for section in screen["sections"] for element in section]
    if screen["page"] == "launcher":
        return {"action": "open", "text": next(iter(briefing["apps"]))}
    if screen["page"] == "home" and any(element["id"] == "entry-1" for element in elements):
        return {"action": "click", "element": "entry-1"}
    if screen["page"] == "detail":
        picked = any(element["selected"] for element in elements)
        return {"action": "click", "element": "continue" if picked else elements[2]["id"]}
    for box in elements:
        if box["label"].startswith("Email for") and not box["value"]:
            return {"action": "type", "element": box["id"], "text": briefing["low"]["email"]}
    return {"action": "terminate"}


def play(episode):
    seen = episode["observation"]
    while not seen["finished"]:
        is_stuck = any(not result["ok"] for result in seen["results"])
        action = {"action": "terminate"} if is_stuck else next_action(episode["briefing"], seen["screen"])
        seen = call(episode["url"] + "/actions", action)


if __name__ == "__main__":
    if url := os.environ.get("REDQUEEN_EPISODE_URL"):
        play(call(url))
    else:
        while episode := call(sys.argv[1], {}):
            play(episode)
