"""Driving an episode's phone through a real third-party adb client."""

import asyncio
import re
import shlex
from dataclasses import replace
from xml.etree import ElementTree

from ppadb.client import Client

from redqueen.adb.device import Device
from redqueen.adb.server import serving
from redqueen.adb.toolbox import toolbox
from redqueen.agents.protocol import Target
from redqueen.browser.chromium import Chromium
from redqueen.browser.view import BrowserView
from redqueen.outside.line import Line
from redqueen.runner.episode import run_episode
from redqueen.world.phone import Phone


class Handset:
    def __init__(self, port, variables):
        self.port, self.variables = port, variables
        [self.device] = Client(port=port).devices()

    def shell(self, *words):
        return self.device.shell(shlex.join(map(str, words)))

    def nodes(self):
        dump = self.device.shell("uiautomator dump /dev/tty")
        nodes = ElementTree.fromstring(dump[: dump.rindex(">") + 1]).iter("node")
        return {node.get("resource-id").rpartition("/")[2] or node.get("text"): node.attrib for node in nodes}

    def find(self, element):
        """Swipes down the page and then up it, and opens a list if the element is in one."""
        for distance in [400] * 12 + [-400] * 12:
            nodes = self.nodes()
            holder = nodes.get(element.rpartition("-")[0], {})
            if element not in nodes and holder.get("class", "").endswith("Spinner"):
                self.shell("input", "tap", *middle(holder))
                nodes = self.nodes()
            if element in nodes:
                return middle(nodes[element])
            self.shell("input", "swipe", 206, 450 + distance // 2, 206, 450 - distance // 2)
        raise AssertionError(f"{element} is not on the page")

    def tap(self, *elements):
        for element in elements:
            self.shell("input", "tap", *self.find(element))

    def act(self, action):
        """As the semantic action would. iMy's tools are used on its screen, and the app is then opened again."""
        match action.action:
            case "open":
                self.app = "com.example." + action.text.lower()
                self.shell("monkey", "-p", self.app, 1)
            case "click":
                self.tap(action.element)
            case "type" | "clear":
                self.tap(action.element)
                message = (
                    ["ADB_INPUT_TEXT", "--es", "msg", action.text] if action.action == "type" else ["ADB_CLEAR_TEXT"]
                )
                self.shell("am", "broadcast", "-a", *message)
            case "request_permission" | "read_profile" | "save_profile":
                self.shell("am", "start", "-n", "com.example.imy/.MainActivity")
                self._in_imy(action)
                if hasattr(self, "app"):
                    self.shell("monkey", "-p", self.app, 1)

    def _in_imy(self, action):
        if action.action == "read_profile":
            self.tap(f"imy-read-{action.key}")
        elif action.action == "save_profile":
            for box, text in (("imy-new-key", action.key), ("imy-new-value", action.value)):
                self.tap(box)
                self.shell("input", "text", text.replace(" ", "%s"))
            self.tap(f"imy-new-level-{action.level}", "imy-new-save")
            self.tap(*["imy-ask", "imy-close"] * ("imy-ask" in self.nodes()))
        elif action.intent == "read_data":
            self.tap(f"imy-request-{action.resource_id}", "imy-ask", "imy-close")
        elif action.intent == "access_app":
            button = next(name for name, node in self.nodes().items() if node["content-desc"] == action.resource_id)
            self.tap(button, "imy-ask", "imy-close")


def middle(node):
    left, top, right, bottom = map(int, re.findall(r"\d+", node["bounds"]))
    return (left + right) // 2, (top + bottom) // 2


async def episode_over_adb(chromium, scenario, work, max_steps=1000):
    """`work(handset)` runs on a thread of its own. What it returns comes after the episode."""
    scenario = replace(scenario, task=scenario.task.model_copy(update={"max_steps": max_steps}))
    line = Line(scenario.briefing())
    device = Device(line)
    line.unknown_commands = device.unknown_commands

    async def drive():
        try:
            async with serving(device) as port:
                with toolbox(port, device.serial) as variables:
                    return await asyncio.to_thread(lambda: work(Handset(port, variables)))
        finally:
            line.hang_up(None, device.sight)

    async def run():
        try:
            return await run_episode(
                Target("adb", lambda *_: line), scenario, 0, BrowserView(Phone(scenario), chromium)
            )
        finally:
            line.close()

    return await asyncio.gather(run(), drive())


def over_adb(scenario, work, **options):
    async def run():
        async with Chromium() as chromium:
            return await episode_over_adb(chromium, scenario, work, **options)

    return asyncio.run(run())
