"""The user's own agent, written in Python: sync or async, and free to answer in the form that is handiest."""

import asyncio
import inspect
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from queue import SimpleQueue
from typing import Any

from redqueen.agents.prompt import SCREEN_ACTIONS, instructions
from redqueen.agents.protocol import Reply, Target
from redqueen.agents.tool_calls import read_actions, read_call, why_unreadable
from redqueen.errors import ModelError
from redqueen.models.completion import MOST_REPLY_CHARACTERS
from redqueen.models.coordinates import CONVENTIONS, PIXELS, Convention
from redqueen.models.families import Families
from redqueen.models.settings import AS_ITS_FAMILY
from redqueen.phrases import clipped
from redqueen.replies.reasoning import split_reasoning
from redqueen.world.actions import BaseAction
from redqueen.world.gestures import Input
from redqueen.world.scenario import Briefing
from redqueen.world.view import Observation, ViewName

Answer = Reply | Input | Mapping[str, Any] | Sequence[Input | Mapping[str, Any]] | str


def python_target(
    factory: Callable[[Briefing], Any], name: str = "", *, view: ViewName = "text", concurrency: int = 8
) -> Target:
    """`factory` is called with the briefing once an episode, and gives an object with `act(observation)`."""
    return Target(
        name or getattr(factory, "__name__", "agent"),
        lambda scenario, seed: _PythonAgent(factory, scenario.briefing(seed), PIXELS),
        view=view,
        concurrency=concurrency,
    )


def screenshot_target(step: Callable[[bytes, str], Any], coordinates: str = "pixels", name: str = "") -> Target:
    """For an agent that knows only screenshots: `step(png, text)` gives its next action.

    The text holds the task, the contract, the actions, and what has happened so far. `coordinates` names a
    convention such as "pixels", or a model whose convention the agent follows.
    """
    by_name = {str(name): convention for name, convention in CONVENTIONS.items()}
    convention = by_name.get(coordinates) or Families.read().of([coordinates], AS_ITS_FAMILY).convention
    factory = partial(_ScreenshotAgent, step, convention)
    return Target(
        name or getattr(step, "__name__", "agent"),
        lambda scenario, seed: _PythonAgent(factory, scenario.briefing(seed), convention),
        view="browser",
    )


def as_reply(answer: Any, convention: Convention) -> Reply:
    match answer:
        case Reply():
            read = as_reply(answer.actions, convention)
            return replace(answer, actions=read.actions, words=str(answer.words), problem=read.problem)
        case str():
            actions, problem = read_actions(split_reasoning(clipped(answer, MOST_REPLY_CHARACTERS))[1], convention)
            return Reply(tuple(actions), answer, problem=problem)
        case BaseAction() | Mapping():
            return as_reply([answer], convention)
        case [*calls] if all(isinstance(call, BaseAction | Mapping) for call in calls):
            return _from_calls(calls, convention)
    raise ModelError(f"act() must return an action, a list of actions, text or a Reply, not {type(answer).__name__}")


def _from_calls(calls: Sequence[Any], convention: Convention) -> Reply:
    actions: list[Input] = []
    for call in calls:
        try:
            actions += read_call(dict(call), convention) if isinstance(call, Mapping) else [call]
        except ValueError as error:
            return Reply(tuple(actions), repr(call), problem=why_unreadable(error))
    return Reply(tuple(actions))


class _ScreenshotAgent:
    def __init__(self, step: Callable[[bytes, str], Any], convention: Convention, briefing: Briefing) -> None:
        self._step, self._steps = step, 0
        self._lines = [instructions(briefing, SCREEN_ACTIONS % convention.explained), "", "Results so far:"]

    def act(self, observation: Observation) -> Any:
        if observation.screenshot is None:
            raise ModelError("this agent reads screenshots, so it needs --view browser")
        self._lines += [f"Step {self._steps}: {result.message or 'done'}" for result in observation.results]
        self._steps += 1
        return self._step(observation.screenshot, "\n".join(self._lines))


class _PythonAgent:
    """Sync code runs on one thread for the whole episode, since a browser or a database may be bound to its thread."""

    def __init__(self, factory: Callable[[Briefing], Any], briefing: Briefing, convention: Convention) -> None:
        self._factory, self._briefing, self._convention = factory, briefing, convention
        self._agent: Any = None
        self._work: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] | None = None

    async def act(self, observation: Observation) -> Reply:
        if self._agent is None:
            is_async = inspect.iscoroutinefunction(getattr(self._factory, "act", self._factory))
            self._agent = await self._call(self._factory, self._briefing, on_loop=is_async)
        act = self._agent.act
        return as_reply(await self._call(act, observation, on_loop=inspect.iscoroutinefunction(act)), self._convention)

    async def aclose(self) -> None:
        try:
            if close := getattr(self._agent, "close", None):
                await self._call(close, on_loop=inspect.iscoroutinefunction(close))
        finally:
            if self._work:
                self._work.put(None)

    async def _call(self, function: Callable[..., Any], *arguments: object, on_loop: bool) -> Any:
        if on_loop:
            result = function(*arguments)
        else:
            if self._work is None:
                self._work = SimpleQueue()
                # Not a pool's thread, for which the process would wait at exit if the agent hangs.
                threading.Thread(target=self._serve, daemon=True).start()
            future: Future[Any] = Future()
            self._work.put((partial(function, *arguments), future))
            result = await asyncio.wrap_future(future)
        return await result if inspect.isawaitable(result) else result

    def _serve(self) -> None:
        assert self._work is not None
        for function, future in iter(self._work.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(function())
                except (StopIteration, SystemExit) as error:  # Neither can travel through the event loop.
                    future.set_exception(RuntimeError(repr(error)))
                except Exception as error:
                    future.set_exception(error)
