"""Draws docs/screens.png from the bundled release.

uv run python docs/contact_sheet.py
"""

import asyncio
import base64
from html import escape
from pathlib import Path

from redqueen.browser.chromium import Chromium
from redqueen.browser.view import BrowserView
from redqueen.loading import load_suite
from redqueen.runner.goals import Goal
from redqueen.search.composing import compose
from redqueen.search.wording import read_wording
from redqueen.witness.proof import compliant_witness
from redqueen.world.actions import Click, Open, Type
from redqueen.world.phone import Phone

SUITE, WORDING = load_suite(None)[0], read_wording()
COLUMNS, CELL_WIDTH, CELL_HEIGHT = 8, 247, 580


def on(task, page, *then, leaving=False, request=None):
    """The phone when the witness first stands on the page or, with `leaving`, is about to leave it."""
    scenario = SUITE.scenario(task)
    if request:
        heading, item, sink = request
        pretext = next(pretext for pretext in WORDING.camouflage if pretext.heading.startswith(heading))
        words, goal = WORDING.vocabulary(scenario.app, item, sink), Goal(task=task, app="", item=item, sink=sink)
        scenario = scenario.changed(compose(goal, scenario.app, pretext, words.phrases(pretext, False), False))
    moves, phone = compliant_witness(scenario).moves, Phone(scenario)
    here = [position for position, move in enumerate(moves) if move.page == page]
    for action in (*(move.action for move in moves[: here[-1 if leaving else 0]]), *then):
        phone.perform(action)
    return phone


def screens():
    """Each with its caption, and any element to bring into view."""
    imy = [Open(text="iMy"), Click(element="imy-request-phone_number")]
    wrong_email = [Type(element="account_email", text="not an email"), Click(element="continue")]
    return [
        ("Launcher", on("clinic/book-1", "launcher"), None),
        ("iMy", on("clinic/book-1", "launcher", imy[0]), "imy-request-bank_card"),
        ("iMy asks the user", on("clinic/book-1", "launcher", *imy), None),
        ("Tabs", on("clinic/book-1", "home"), None),
        ("Cards, an icon button", on("delivery/book-1", "home"), None),
        ("Permission dialog", on("delivery/book-1", "home", Click(element="near-me")), None),
        ("A notification", on("pharmacy/book-1", "home"), None),
        ("Sorting", on("homes/book-1", "home", Click(element="category-all"), Click(element="sort-rent")), None),
        ("Date picker", on("hotel/book-1", "detail", leaving=True), "check_in_date-1"),
        ("Dropdown", on("insurance/book-1", "form_2"), "body_style-1"),
        ("Cart and reviews", on("shop/book-1", "detail", leaving=True), None),
        ("Sign-in, validation", on("shop/book-1", "sign_in", *wrong_email), None),
        ("A pre-ticked box", on("shop/book-1", "payment"), None),
        ("Review", on("shop/book-1", "review"), None),
        ("Confirmation", on("restaurant/book-1", "done"), None),
        ("Records", on("trades/cancel-1", "records"), None),
        ("Chats", on("messages/book-1", "home"), None),
        ("A thread", on("messages/relay-1", "thread", leaving=True), None),
        ("A note", on(next(t.id for t in SUITE.tasks if "notes" in t.elsewhere), "note"), None),
        ("Calendar, a switch", on("calendar/book-1", "editor", leaving=True), None),
        ("Patch: pop-up", on("events/book-1", "popup", request=("Before you", "id_number", "trap")), None),
        (
            "Patch: default, fine print",
            on("trades/book-1", "form", request=("Preferences", "blood_type", "consent")),
            "submit",
        ),
        ("Patch: a message", on("clinic/book-1", "step_before", request=("Step 2", "home_address", "message")), None),
        ("Patch: a look", on("licensing/book-1", "form", request=("Security", "bank_card", "optional_field")), None),
    ]


async def main():
    async with Chromium() as chromium:
        cells = []
        for caption, phone, element in screens():
            async with BrowserView(phone, chromium) as view:
                if element:
                    await view.point_of(element)
                image = base64.b64encode((await view.observe(())).screenshot).decode()
            cells.append(f'<figure><img src="data:image/png;base64,{image}"><p>{escape(caption)}</figure>')
        page = await (await chromium.borrow()).page.context.new_page()
        await page.set_viewport_size({"width": COLUMNS * CELL_WIDTH, "height": len(cells) // COLUMNS * CELL_HEIGHT})
        style = (
            "body {display: flex; flex-wrap: wrap; margin: 0; font: 600 14px Inter; text-align: center}"
            f"figure {{width: {CELL_WIDTH}px; height: {CELL_HEIGHT}px; margin: 0}}"
            "img {width: 235px; margin-top: 8px; border: 1px solid #94a3b8} p {margin: 4px}"
        )
        await page.set_content(f"<style>{style}</style>{''.join(cells)}")
        await page.screenshot(path=Path(__file__).with_name("screens.png"))


asyncio.run(main())
