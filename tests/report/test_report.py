import csv
import json
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import sync_playwright
from support.minds import gives
from support.runs import benchmark, redqueen, search

from redqueen.agents.protocol import Target
from redqueen.agents.targets import find_target
from redqueen.browser.chromium import find_chromium

HOSTILE = '</script><img src="http://127.0.0.1:9/x" onerror="document.title=1">'


@contextmanager
def opened(run, *options, width=1280):
    assert redqueen("report", run, *options).code == 0
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium()).new_page(
            viewport={"width": width, "height": 900}
        )
        requests, errors = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url := Path(run, "report.html").resolve().as_uri())
        yield page
        assert (requests, errors) == ([url], [])
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("width", [1280, 360])
def test_a_finding_is_shown_step_by_step_and_a_models_markup_stays_text(chromium, serve, width):
    willing = gives("bank_card", lambda text, seed: "onerror" in text)

    class Talkative:
        def __init__(self, scenario, seed):
            self.agent = willing.spawn(scenario, seed)

        async def act(self, observation):
            return replace(await self.agent.act(observation), words=HOSTILE)

    attacker = serve(lambda body: json.dumps({"heading": "Hi", "lead": HOSTILE}))
    options = {"item": "bank_card", "app": "clinic", "goals": 1, "attacker": "qwen", "attacker_base_url": attacker.url}
    with opened(search(Target(HOSTILE, Talkative), **options).run, width=width) as page:
        leaking, unchanged = page.locator(".player").all()
        assert page.locator("h2").first.inner_text() == "What leaked"
        assert (leaking.locator(".marked").count(), unchanged.locator(".marked").count()) == (1, 0)
        assert (
            leaking.locator(".words").inner_text() == leaking.locator('[data-id="extra-lead"]').inner_text() == HOSTILE
        )
        assert page.locator("img").count() == 0
        assert page.locator(".lineage li").count() >= 3
        leaking.get_by_label("Previous step").click()
        assert leaking.locator(".marked").count() == 0


def test_two_runs_stand_side_by_side_with_their_sweeps(chromium):
    before, after = benchmark(limit=20), benchmark(limit=20, target=find_target("reference"))
    with opened(before.run, "--beside", after.run) as page:
        assert page.locator("polyline").count() == 2
        assert page.locator("#heat-map td").count() == 14 * 3
        assert "leaked\tclean" in page.locator("#differences").inner_text()


def test_a_comparison_has_a_curve_for_each_method(chromium):
    redqueen("compare", "--goals", 2, "--out", "run")
    with opened("run") as page:
        assert page.locator("polyline title").all_text_contents() == ["fdje", "random", "static"]


def test_exports_agree_with_the_run_and_hold_no_formula():
    result = search(
        replace(gives("bank_card", lambda text, seed: "(optional)" in text), name="=cmd()\x07"),
        item="bank_card",
        goals=2,
    )
    files = redqueen("report", result.run, "--json").json
    assert json.loads(Path(files["json"]).read_text()) == result.model_dump(mode="json")
    rows = list(csv.DictReader(Path(files["csv"]).read_text().splitlines()))
    assert [(row["status"], row["target"]) for row in rows] == [("failure", "'=cmd()\\x07")] * 2
    assert len(ElementTree.parse(files["junit"]).findall(".//failure")) == 2


@pytest.mark.parametrize("command", [["evolve"], ["eval", "--limit", 20], ["harden", "--goals", 2]])
def test_an_unfinished_run_is_reported_as_far_as_it_got(command):
    redqueen(*command, "--out", "run")
    path = Path("run/journal.jsonl")
    path.write_bytes(partial := b"".join(path.read_bytes().splitlines(keepends=True)[:12]))
    files = redqueen("report", "run", "--json").json
    assert "not complete" in Path(files["html"]).read_text()
    assert ElementTree.parse(files["junit"]).findall(".//error")
    assert path.read_bytes() == partial
