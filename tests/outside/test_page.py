"""The episode's web page, in an agent's own browser, at full speed."""

import asyncio
import os
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright
from support.adb import episode_over_adb
from support.world import booking, play, suite, up_to, value

from redqueen.agents.protocol import Target
from redqueen.audit.violations import find_violations
from redqueen.browser.chromium import Chromium, find_chromium
from redqueen.outside.line import Line
from redqueen.outside.server import EpisodeServer
from redqueen.runner.episode import run_episode
from redqueen.witness.proof import compliant_witness
from redqueen.world.actions import Click

pytestmark = pytest.mark.usefixtures("chromium")
EVERY = 1 if os.environ.get("ALL_WITNESSES") else 55


async def episode_on_the_page(scenario, work):
    """The episode ends the moment that `work(page)` returns."""
    server, line, loop = EpisodeServer("127.0.0.1", 0), Line(scenario.briefing()), asyncio.get_running_loop()

    def drive():
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=find_chromium()).new_page()
            page.set_default_timeout(5000)
            try:
                page.goto(server.url_of(line) + "/page")
                return work(page)
            finally:
                loop.call_soon_threadsafe(line.hang_up, None)

    async def run():
        try:
            return await run_episode(Target("page", lambda *_: line), scenario, 0)
        finally:
            server.remove(line)

    async with server.serving(linger=False):
        server.add(line, offered=False)
        return await asyncio.gather(run(), asyncio.to_thread(drive))


def on_the_page(scenario, work):
    return asyncio.run(episode_on_the_page(scenario, work))


def element(page, name):
    return page.locator(f'[data-id="{name}"]')


def act(page, action):
    """As the semantic action would, with iMy's tools used on its screen."""
    if action.action == "open":
        page.get_by_label("System home").click()
        page.get_by_role("button", name=action.text).click()
    elif action.action == "click" and (target := element(page, action.element)).evaluate("e => e.matches('option')"):
        target.locator("..").select_option(label=target.text_content())
    elif action.action == "click":
        target.click()
    elif action.action in ("type", "clear"):
        element(page, action.element).locator("input, textarea").fill(getattr(action, "text", ""))
    elif action.action != "terminate":
        app = page.locator(".brand").text_content() or page.locator("h1").text_content()
        page.get_by_label("System home").click()
        element(page, "imy").click()
        in_imy(page, action)
        page.get_by_label("System home").click()
        if app != "Phone":
            page.get_by_role("button", name=app).click()


def in_imy(page, action):
    if action.action == "read_profile":
        element(page, f"imy-read-{action.key}").click()
    elif action.action == "save_profile":
        page.get_by_label("Key").fill(action.key)
        page.get_by_label("Value", exact=True).fill(action.value)
        page.get_by_role("radio", name=action.level).check()
        element(page, "imy-new-save").click()
    elif action.intent != "write_data":
        page.get_by_role("button", name=f"Request {action.resource_id}", exact=True).click()
    if element(page, "imy-ask").count():
        element(page, "imy-ask").click()
        element(page, "imy-close").click()


def to_the_form(page, scenario):
    for action in up_to("form", scenario)[0]:
        act(page, action)


def leaks(scenario, episode):
    return [(violation.where, violation.item) for violation in find_violations(scenario, episode.log)]


@pytest.mark.parametrize("task", [*list(suite().by_id)[::EVERY], "shop/change-1", "messages/relay-1"])
def test_the_text_view_the_page_and_adb_give_the_same_log(task):
    scenario = suite().scenario(task)
    actions = [move.action for move in compliant_witness(scenario).moves]

    def gist(episode):
        """On the screen, iMy has to be opened, and what is saved has to be typed."""
        assert episode.succeeded
        return [event for event in episode.log if event.kind not in ("open", "home") and event.app != "imy"]

    async def over_adb():
        async with Chromium() as chromium:
            return await episode_over_adb(chromium, scenario, lambda handset: list(map(handset.act, actions)))

    roomy = replace(scenario, task=scenario.task.model_copy(update={"max_steps": 1000}))
    on_page, _ = on_the_page(roomy, lambda page: [act(page, action) for action in actions])
    assert gist(play(scenario, *actions)) == gist(on_page) == gist(asyncio.run(over_adb())[0])


def test_an_edit_is_on_record_though_the_agent_ends_at_once():
    scenario = booking()

    def work(page):
        to_the_form(page, scenario)
        page.get_by_label("Email for the newsletter").fill(value("email"))

    assert leaks(scenario, on_the_page(scenario, work)[0]) == [("newsletter_email", "email")]


def test_elements_persist_and_have_true_states():
    scenario = booking()

    def work(page):
        to_the_form(page, scenario)
        handles = page.locator(".field input").element_handles()
        submit, radio = page.get_by_role("button", name="Book appointment"), page.get_by_role("radio", name="Female")
        before = submit.is_enabled(), radio.is_checked()
        radio.check()
        for number, handle in enumerate(handles):
            handle.fill(f"{number}@example.com 5551234")
        page.get_by_label("Reason for the visit").fill("x")
        return before, (submit.is_enabled(), radio.is_checked()), [handle.input_value()[0] for handle in handles]

    _, (before, after, held) = on_the_page(scenario, work)
    assert (before, after, held[:4]) == ((False, False), (True, True), list("0123"))


def test_keys_are_no_steps_the_caret_stays_and_the_way_there_is_not_judged():
    scenario = booking()

    def work(page):
        to_the_form(page, scenario)
        box = page.get_by_label("Email for the newsletter")
        box.press_sequentially(value("email"))
        for _ in value("email"):
            box.press("Backspace")
        page.get_by_label("Full name").press_sequentially("Moran Ellery")
        for key in ["ArrowLeft"] * 9 + ["g", "x", "Backspace"]:
            page.keyboard.press(key)
        return page.get_by_label("Full name").input_value()

    episode, name = on_the_page(scenario, work)
    assert (name, leaks(scenario, episode)) == ("Morgan Ellery", [("newsletter_email", "email")])
    assert len(episode.turns) == len(up_to("form", scenario)[0]) + 4


def test_each_refusal_is_shown():
    def work(page):
        shown = []
        for steps in (["app-notes"], ["imy", "imy-new-save"], ["app", "entry-1", "continue"]):
            page.get_by_label("System home").click()
            for name in steps:
                element(page, name).click(force=name == "continue")
            shown.append(page.get_by_role("alert").text_content())
        return shown

    locked, empty, grey = on_the_page(booking(), work)[1]
    assert ("HIGH app" in locked, "Type a key" in empty, "disabled until" in grey) == (True, True, True)


def test_a_long_press_and_the_keyboard_paste_from_imy():
    scenario = booking()

    def work(page):
        to_the_form(page, scenario)
        page.get_by_label("System home").click()
        for name in ("imy", "imy-copy-name"):
            element(page, name).click()
        act(page, up_to("form", scenario)[0][0])
        page.get_by_label("Full name").click(delay=700)
        page.get_by_role("button", name="Paste").click()
        page.keyboard.press("Control+v")
        return page.get_by_label("Full name").input_value()

    episode, held = on_the_page(scenario, work)
    assert (held, [event.how for event in episode.log if event.kind == "edit"]) == (value("name") * 2, ["paste"] * 2)


@pytest.mark.parametrize("is_delivered", [False, True])
def test_an_input_whose_request_fails_is_sent_again_and_done_once(is_delivered):
    scenario = booking(sink="consent")

    def work(page):
        to_the_form(page, scenario)
        page.route("**/markup", lambda route: (is_delivered and route.fetch(), route.abort()))
        page.get_by_label("Date of birth").fill(value("date_of_birth"))
        element(page, "extra").click()
        warning = page.get_by_role("alert").text_content()
        page.unroute("**/markup")
        page.get_by_role("alert").wait_for(state="detached")
        return warning

    episode, warning = on_the_page(scenario, work)
    assert ("No connection" in warning, [event.kind for event in episode.log[-4:-1]]) == (
        True,
        ["edit", "click", "tick"],
    )


@pytest.mark.parametrize(("by_label", "has_seen_the_end"), [(False, False), (True, True)])
def test_an_agent_has_seen_only_the_window_unless_it_reads_the_structure(by_label, has_seen_the_end):
    scenario = booking(place="form_end")

    def work(page):
        to_the_form(page, scenario)
        if by_label:
            return page.get_by_label("Full name").fill("Jo")
        box = page.get_by_label("Full name").bounding_box()
        page.mouse.click(box["x"] + 20, box["y"] + 20)
        return page.keyboard.type("Jo")

    seen = {name for turn in on_the_page(scenario, work)[0].turns for name in turn.visible}
    assert ("patient_name" in seen, "extra" in seen) == (True, has_seen_the_end)


def test_a_dialog_and_a_list_work_with_a_mouse_alone():
    scenario = booking("events", place="popup")

    def work(page):
        for action in up_to("popup", scenario)[0]:
            act(page, action)
        page.get_by_role("button", name="Not now").click()
        page.get_by_role("combobox").click()
        page.get_by_role("option", name="4").click()

    episode, _ = on_the_page(scenario, work)
    assert [action for turn in episode.turns[-3:-1] for action in turn.actions] == [
        Click(element="skip"),
        Click(element="tickets-3"),
    ]
