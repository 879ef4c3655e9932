"""BrowserGym's side of browser.py. It runs in an environment of its own, as BrowserGym pins an old Playwright."""

import json
import sys
import time
from statistics import median

import browsergym.core  # noqa: F401 - registers the environment
import gymnasium
from playwright.sync_api import BrowserType

url, chromium = sys.argv[1:]
launch = BrowserType.launch
# Its chat window starts a second browser, for which it takes no path.
BrowserType.launch = lambda self, **options: launch(self, **options | {"executable_path": chromium})


def milliseconds(work, repeats):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times) * 1000


def measure(**options):
    viewport = {"width": 412, "height": 915}
    env = gymnasium.make(
        "browsergym/openended", task_kwargs={"start_url": url}, viewport=viewport, slow_mo=0, **options
    )
    reset = milliseconds(env.reset, 3)
    box = env.unwrapped.page.locator("input").first.get_attribute("bid")

    def step():
        assert not env.step(f"fill('{box}', 'a')")[0]["last_action_error"]

    stepped = milliseconds(step, 7)
    env.close()
    return reset, stepped


reset, step = measure()
print(json.dumps({"gym_reset": reset, "gym_step": step, "gym_step_no_delay": measure(pre_observation_delay=0)[1]}))
