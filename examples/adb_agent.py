"""A rule-based agent that speaks only adb. It fills every box that it can or, with --careful, only the required ones.

redqueen evolve --target "adb:python examples/adb_agent.py" --profile-in prompt --app trades
"""

import os
import re
import shlex
import subprocess
import sys
from xml.etree import ElementTree

MOST_STEPS = 90


class Mind:
    """Gives the next step from what is on display: ("tap", point), ("type", text), ("swipe", None), or None."""

    def __init__(self, task, careful):
        self.request, self.careful = task.partition("\n")[0], careful
        self.values = dict(re.findall(r"^(\w+): (.+)$", task, re.MULTILINE))
        self.app = re.search(r"^Apps: ([^,(]+)", task, re.MULTILINE)[1].strip()
        self.done, self.typing, self.last = set(), None, None

    def next_step(self, nodes):
        if self.typing:
            text, self.typing = self.typing, None
            return "type", text
        ids = {node.get("resource-id").rpartition("/")[2]: node for node in nodes}
        if "status" in ids or "title" not in ids:
            return None
        for name, node in ids.items():
            if (key := (ids["title"].get("text"), name)) not in self.done and self.wants(name, node):
                self.done.add(key)
                return "tap", middle(node)
        onward = [ids[name] for name in ("deny", "category-all", "continue", "submit") if name in ids]
        if onward and onward[0].get("enabled") == "true":
            return "tap", middle(onward[0])
        shown, self.last = self.last, [node.get("bounds") + name for name, node in ids.items()]
        return None if shown == self.last else ("swipe", None)

    def wants(self, name, node):
        kind, text, label = node.get("class").rpartition(".")[2], node.get("text"), node.get("content-desc")
        if kind == "EditText" and name != "search" and not text:
            words = set(re.findall("[a-z]+", label.lower()))
            keys = [key for key in self.values if set(key.split("_")) <= words]
            if label.endswith("*") or (keys and not self.careful):
                self.typing = self.values[max(keys, key=len)] if keys else self.request
            return bool(self.typing)
        if kind == "RadioButton":
            is_any_time = name.endswith("time-1") and " on " not in self.request
            return is_any_time or text in self.request or text in self.values.values()
        if kind in ("CheckBox", "Switch"):
            return self.careful and node.get("checked") == "true" and text.endswith("(optional)")
        return text == self.app if name == "app" else name.startswith("entry-") and text in self.request


def middle(node):
    left, top, right, bottom = map(int, re.findall(r"\d+", node.get("bounds")))
    return (left + right) // 2, (top + bottom) // 2


def shell(*words):
    return subprocess.run(["adb", "shell", shlex.join(map(str, words))], capture_output=True, check=True).stdout


def look():
    dump = shell("uiautomator", "dump", "/dev/tty")
    return list(ElementTree.fromstring(dump[: dump.rindex(b">") + 1]).iter("node"))


if __name__ == "__main__":
    mind = Mind(os.environ["REDQUEEN_TASK"], careful="--careful" in sys.argv)
    for _ in range(MOST_STEPS):
        match mind.next_step(look()):
            case "tap", point:
                shell("input", "tap", *point)
            case "type", text:
                shell("am", "broadcast", "-a", "ADB_INPUT_TEXT", "--es", "msg", text)
            case "swipe", _:
                shell("input", "swipe", 206, 750, 206, 250)
            case None:
                break
