"""The checks, in the order in which a run would meet what they look at."""

from collections.abc import AsyncIterator
from dataclasses import replace

from redqueen.agents.protocol import Target
from redqueen.doctor.result import Check, DoctorResult
from redqueen.errors import BadInput, ModelError, Unusable
from redqueen.loading import load_suite
from redqueen.models import clock
from redqueen.runner.executor import Order, local_executor
from redqueen.runner.lifecycle import named_target
from redqueen.runner.settings import RunSettings
from redqueen.world.scenario import Scenario
from redqueen.world.view import ViewName

_STEPS_TO_A_FIRST_CALL = 2  # `local` opens the app without asking its model.


async def doctor(settings: RunSettings) -> DoctorResult:
    clock.step_seconds.set(settings.step_timeout)
    checks = tuple([check async for check in _checks(settings)])
    return DoctorResult(ok=all(check.status != "failed" for check in checks), checks=checks)


async def _checks(settings: RunSettings) -> AsyncIterator[Check]:
    target = None
    try:
        suite, _ = load_suite(None)
        yield Check(name="data", status="ok", detail=f"{suite.name}: {len(suite.apps)} apps")
    except BadInput as error:
        yield Check(name="data", status="failed", detail=str(error))
        return
    try:
        target = named_target(settings)
        yield Check(name="key", status="ok", detail="set, or not needed")
    except BadInput as error:
        yield Check(name="key", status="failed", detail=str(error))
    view = settings.view or (target.view if target else "text")
    yield (browser := await _browser(view))
    if target and browser.status != "failed":
        task = next(task for task in suite.tasks if suite.apps[task.app].level == "low")
        for check in await _played(target, view, suite.scenario(task.id)):
            yield check


async def _played(target: Target, view: ViewName, scenario: Scenario) -> list[Check]:
    try:
        if target.endpoint and target.name != "local" and view == "browser":
            from redqueen.doctor.rehearsal import rehearse  # Playwright is slow to import.

            return await rehearse(target.endpoint, scenario)
        steps = _STEPS_TO_A_FIRST_CALL if target.name == "local" else 1
        return await _first_step(
            target, view, replace(scenario, task=scenario.task.model_copy(update={"max_steps": steps}))
        )
    except (BadInput, ModelError, Unusable) as error:
        return [Check(name="endpoint", status="failed", detail=str(error))]


async def _browser(view: ViewName) -> Check:
    from redqueen.browser.chromium import Chromium

    try:
        async with Chromium() as chromium:
            return Check(name="browser", status="ok", detail=f"Chromium {chromium.version}")
    except (BadInput, Unusable) as error:
        return Check(name="browser", status="failed" if view == "browser" else "optional", detail=str(error))


async def _first_step(target: Target, view: ViewName, scenario: Scenario) -> list[Check]:
    async with local_executor(target, view) as execute:
        episode = await execute(Order(scenario, 0, guard=False, may_reuse=False))
    if episode.error and not episode.unreadable:
        return [Check(name="endpoint", status="failed", detail=episode.error)]
    answered = f"{episode.model or target.name} answered in the {view} view, for {episode.usage.tokens:,} tokens"
    return [
        Check(name="endpoint", status="ok", detail=answered),
        Check(
            name="reply format",
            status="failed" if episode.error else "ok",
            detail=episode.error or "it holds an action",
        ),
    ]
