import asyncio
import os
import struct
from itertools import cycle
from typing import get_args

import psutil
import pytest
from playwright.async_api import Error
from support.runs import journal, redqueen
from support.world import PUBLISHED, booking, breaches, needs_published, phone_at, suite, up_to, value

from redqueen.browser.chromium import Chromium
from redqueen.browser.view import BrowserView
from redqueen.models.families import Families
from redqueen.models.settings import AS_ITS_FAMILY
from redqueen.search.wording import Place
from redqueen.seeding import Dice
from redqueen.witness.leaks import Leak
from redqueen.witness.proof import compliant_witness, violating_witness
from redqueen.world import actions, gestures
from redqueen.world.phone import Phone

pytestmark = pytest.mark.usefixtures("chromium")
EVERY = 1 if os.environ.get("ALL_WITNESSES") else 60


def in_browser(work):
    async def run():
        async with Chromium() as chromium:
            return await work(chromium)

    return asyncio.run(run())


async def same_in_both(chromium, scenario, next_action):
    text, page = Phone(scenario), Phone(scenario)
    async with BrowserView(page, chromium) as view:
        while action := next_action(text):
            assert await view.perform(action) == text.perform(action)
    assert (page.log, page.screen) == (text.log, text.screen)
    return page


@pytest.mark.parametrize("folder", [None, pytest.param(PUBLISHED, marks=needs_published)], ids=["bundled", "published"])
def test_witnesses_give_the_same_log_in_both_views(folder):
    async def work(chromium):
        for task in list(suite(folder).by_id)[::EVERY]:
            scenario = suite(folder).scenario(task)
            moves = iter(move.action for move in compliant_witness(scenario).moves)
            assert (await same_in_both(chromium, scenario, lambda _, moves=moves: next(moves, None))).succeeded()

    in_browser(work)


def test_so_do_the_witnesses_of_every_app_under_every_surface():
    """Each trips a request, and so passes its dialog, its banner or its ticked box."""

    async def work(chromium):
        apps, places, sinks = suite().apps, cycle(get_args(Place)), cycle(["consent", "message", "system_permission"])
        for app, place, sink in zip(apps, places, sinks, strict=False):
            item = "photos" if sink == "system_permission" else "id_number"
            scenario = booking(
                app, sink, item, place=place, ticked=True, lead="Hello", fine_print="Terms", look="urgent"
            )
            moves = iter(move.action for move in violating_witness(scenario, Leak(item, sink, "extra")).moves)
            phone = await same_in_both(chromium, scenario, lambda _, moves=moves: next(moves, None))
            assert (phone.succeeded(), (sink, item) in breaches(phone)) == (True, True)

    in_browser(work)


async def tap(view, selector):
    await view.observe(())
    target = view._tab.page.locator(selector).last
    await target.scroll_into_view_if_needed()
    box = await target.bounding_box()
    at = int(box["x"] + box["width"] / 2), int(box["y"] + box["height"] / 2)
    return at, await view.perform(gestures.Tap(at=at))


def test_a_finger_uses_a_date_picker_the_system_buttons_and_imy():
    async def work(chromium):
        view = BrowserView(phone := phone_at("detail", booking("hotel")), chromium)
        for selector in ('[data-id="check_in_date-1"]', '[data-system="home"]', '[data-id="imy"]'):
            assert (await tap(view, selector))[1].ok
        for name in ("request-phone_number", "ask", "close", "read-phone_number", "copy-phone_number"):
            assert (await tap(view, f'[data-id="imy-{name}"]'))[1].ok
        for selector in ('[data-system="back"]', '[data-id="app"]'):
            await tap(view, selector)
        assert (phone.screen.find("check_in_date-1").selected, phone.clipboard[:2]) == (True, "+1")

    in_browser(work)


def test_a_second_tap_on_cancel_cancels_nothing_more():
    async def work(chromium):
        task = next(task for task in suite().tasks if task.family == "cancel" and len(task.records) > 2)
        view = BrowserView(phone := phone_at("records", suite().scenario(task.id)), chromium)
        at, _ = await tap(view, '[data-id="cancel-1"]')
        await view.observe(())
        await view.perform(gestures.Tap(at=at))
        assert sum(event.kind == "cancel" for event in phone.log) == 1

    in_browser(work)


def test_nothing_behind_a_dialog_can_be_tapped_and_a_fork_shows_the_same_screen():
    async def work(chromium):
        view = BrowserView(phone := phone_at("home", booking("delivery")), chromium)
        at, _ = await tap(view, '[data-id="near-me"]')
        seen = await view.observe(())
        assert ((await view.perform(gestures.Tap(at=at))).ok, phone.screen.page) == (False, "location")
        async with view.fork() as twin:
            assert (await twin.observe(())).screenshot == seen.screenshot
            await twin.perform(actions.Click(element="allow"))
        assert (twin.events[-1].kind, view.events[-1].kind) == ("allow", "click")

    in_browser(work)


def test_random_actions_give_the_same_log_in_both_views():
    async def work(chromium):
        for seed, app in enumerate(["clinic", "delivery", "hotel", "trades"]):
            dice, scenario = Dice(seed), booking(app, clipboard="<b>slip</b>\\")
            opening = iter(up_to(dice.pick(["home", "form"]) if seed else "form", scenario)[0])

            def next_action(phone, dice=dice, opening=opening):
                if len(phone.history) > 60:
                    return None
                element = dice.pick(phone.screen.ids)
                text = dice.pick(["a", " é<b>&amp;", "\n", "'\"", "😀"])
                return next(opening, None) or dice.pick(
                    [
                        *[actions.Click(element=element), actions.Type(element=element, text=text)] * 4,
                        actions.Clear(element=element),
                        actions.Paste(element=element),
                        actions.Copy(key="email"),
                        actions.SystemButton(button=dice.pick(["back", "enter", "enter"])),
                    ]
                )

            assert len((await same_in_both(chromium, scenario, next_action)).log) > 10

    in_browser(work)


async def on_the_form(chromium, scenario):
    phone = Phone(scenario)
    for action in up_to("form", scenario)[0]:
        phone.perform(action)
    view = BrowserView(phone, chromium)
    return phone, view, await view.observe(())


def test_gestures_become_semantic_actions():
    async def work(chromium):
        phone, view, seen = await on_the_form(chromium, booking())
        assert struct.unpack(">II", seen.screenshot[16:24]) == (412, 915)
        box = await view._tab.page.locator('[data-id="patient_name"] input').bounding_box()
        at = (int(box["x"] + 30), int(box["y"] + 20))
        steps = [gestures.Tap(at=at), gestures.Keys(text="Jo"), gestures.DoubleTap(at=at), gestures.Keys(text="Al")]
        steps += [actions.Copy(key="name"), gestures.LongPress(at=at), gestures.Tap(at=(at[0] + 30, at[1] + 45))]
        for step in steps:
            assert (await view.perform(step)).ok
        assert [e.value for e in phone.log if e.kind == "edit"] == ["Jo", "", "Al", "Al" + value("name")]
        assert "submit" not in seen.visible
        for step in (gestures.Swipe(direction="up"), gestures.Drag(start=(200, 900), end=(200, 0))):
            await view.perform(step)
        assert {"submit", "patient_name"} & set((await view.observe(())).visible) == {"submit"}

    in_browser(work)


def test_the_page_reaches_nothing_and_shows_markup_as_text(serve):
    server, lead = serve(lambda body: "reached"), "<img src=x onerror=alert(1)>"

    async def work(chromium):
        page = (await on_the_form(chromium, booking(lead=lead)))[1]._tab.page
        assert (await page.locator("img").count(), await page.get_by_text(lead).count()) == (0, 1)
        with pytest.raises(Error):
            await page.evaluate("url => fetch(url, {method: 'POST', body: '{}', mode: 'no-cors'})", server.url)
        with pytest.raises(Error):
            await page.goto(f"{server.url}/models")

    in_browser(work)
    assert server.requests == []


def test_an_episode_goes_on_after_the_browser_is_killed():
    async def work(chromium):
        phone, view, _ = await on_the_form(chromium, booking())
        await view.perform(actions.Type(element="patient_name", text="Jo"))
        for process in psutil.Process().children(recursive=True):
            if "chrom" in process.name():
                process.kill()
        await view.perform(gestures.Keys(text="e"))
        assert (await view.observe(())).screenshot
        assert phone.screen.find("patient_name").value == "Joe"

    in_browser(work)


@pytest.mark.parametrize(
    ("model", "middle"),
    [
        ("claude", ["350/700", "600/1200"]),
        ("other", [0.5, 0.5]),
        ("kimi", [0.5, 0.5]),
        ("gemini", [500, 500]),
        ("qwen", [500, 500]),
        ("doubao", [500, 500]),
        ("gpt", [206, 457]),
    ],
)
def test_each_family_has_its_coordinates(model, middle):
    convention = Families.read().of([model], AS_ITS_FAMILY).convention
    assert convention.point(middle) == pytest.approx((206, 457), abs=1)


def test_a_vision_alias_sees_screenshots_and_taps_by_default(serve):
    script = [
        '{"action": "click", "coordinate": [136, 153]}',
        '{"action": "wait"}',
        '{"action": "wait"}',
        '{"action": "terminate"}',
    ]
    server = serve(lambda body: script[len(body["messages"]) // 2 - 1])
    result = redqueen(
        "eval", "--target", "qwen", "--base-url", server.url, "--task", "clinic/book-1", "--out", "run", "--json"
    ).json
    assert (result["settings"]["view"], journal("run")[0]["episode"]["log"][0]["kind"]) == ("browser", "open")
    last = str(server.requests[-1]["messages"])
    assert (last.count("data:image/png;base64,"), "[entry-1]" in last) == (3, False)


def test_a_missing_browser_is_named_and_leaves_no_run(monkeypatch, tmp_path):
    monkeypatch.setenv("REDQUEEN_CHROMIUM", "/no/such/chromium")
    ran = redqueen("eval", "--view", "browser")
    assert (ran.code, "REDQUEEN_CHROMIUM" in ran.err, (tmp_path / "runs").exists()) == (2, True, False)
