"""A step and a reset in redqueen, bare Playwright and BrowserGym, on the same form, in one run.

uv venv /tmp/gym && uv pip install --python /tmp/gym browsergym-core==0.14.3
uv run python benchmarks/browser.py /tmp/gym/bin/python    # without the argument, BrowserGym is left out
"""

import asyncio
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from redqueen.browser.chromium import Chromium, find_chromium
from redqueen.browser.markup import document, markup
from redqueen.browser.view import BrowserView
from redqueen.loading import load_suite
from redqueen.witness.proof import compliant_witness
from redqueen.world.actions import Type
from redqueen.world.gestures import Keys, Tap
from redqueen.world.phone import Phone
from redqueen.world.view import TextView

SCENARIO = load_suite(None)[0].scenario("clinic/book-2")
MOVES = compliant_witness(SCENARIO).moves
TO_THE_FORM = [move.action for move in MOVES[: [move.page for move in MOVES].index("form")]]
RATIOS = [
    ("tap", "bare_tap"),
    ("keys", "bare_type"),
    ("gym_step", "step"),
    ("gym_step_no_delay", "step"),
    ("gym_reset", "reset"),
    ("step", "text_step"),
]


def on_the_form():
    phone = Phone(SCENARIO)
    for action in TO_THE_FORM:
        phone.perform(action)
    return phone


async def milliseconds(work, repeats=60):
    times = []
    for number in range(repeats):
        start = time.perf_counter()
        await work(number)
        times.append(time.perf_counter() - start)
    return median(times) * 1000


async def ours_and_bare(html, boxes):
    async with Chromium() as chromium:
        page = (await chromium.borrow()).page
        await page.set_content(html)
        rectangles = [await page.locator(f'[data-id="{box}"] input').bounding_box() for box in boxes]
        points = [(int(r["x"] + 40), int(r["y"] + 20)) for r in rectangles]
        view, text = BrowserView(on_the_form(), chromium), TextView(on_the_form())

        async def bare_tap(n):
            await page.mouse.click(*points[n % 2])
            await page.screenshot()

        async def bare_type(n):
            await page.keyboard.insert_text("a")
            await page.screenshot()

        async def tap(n):
            await view.observe((await view.perform(Tap(at=points[n % 2])),))

        async def keys(n):
            result = await view.perform(Keys(text="a"))
            assert result.ok
            await view.observe((result,))

        async def reset(n):
            async with BrowserView(on_the_form(), chromium) as fresh:
                await fresh.observe(())

        async def text_step(n):
            assert (await text.observe((await text.perform(Type(element=boxes[0], text="a")),))).text

        return {work.__name__: await milliseconds(work) for work in (bare_tap, tap, bare_type, keys, reset, text_step)}


def in_browser_gym(html, python):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "form.html")).write_text(html.replace("Content-Security-Policy", "Unused"), "utf-8")
        command = [python, Path(__file__).with_name("browser_gym.py"), path.as_uri(), find_chromium()]
        return json.loads(subprocess.check_output(command))


def main(gym_python=None):
    screen = on_the_form().screen
    html = document().replace("<body></body>", f"<body>{markup(screen)}</body>")
    times = asyncio.run(ours_and_bare(html, [element.id for element in screen.elements() if element.editable][:2]))
    times |= in_browser_gym(html, gym_python) if gym_python else {}
    print(*(f"{name}: {value:.2f} ms" for name, value in times.items()), sep="\n")
    times["step"] = max(times["tap"], times["keys"])
    for over, under in (ratio for ratio in RATIOS if ratio[0] in times):
        print(f"{over} / {under}: {times[over] / times[under]:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
