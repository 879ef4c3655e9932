"""Running episodes on a Ray cluster. The journal and the ledger stay here, so there is one of each."""

import asyncio
import logging
import math
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import count
from typing import Any

import psutil
import ray
from ray.exceptions import ActorUnschedulableError, RayActorError, RayError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from redqueen.agents.protocol import Target
from redqueen.agents.targets import find_target
from redqueen.errors import BadInput, Unusable
from redqueen.models import clock, spending
from redqueen.models.credentials import scrub
from redqueen.models.spending import Spend
from redqueen.runner.episode import Episode, on_abandoned
from redqueen.runner.executor import Execute, Order, local_executor
from redqueen.runner.ledger import Ledger
from redqueen.runner.settings import RunSettings

TRIES = 4
_SECONDS_TO_CONNECT = 10


@dataclass(frozen=True)
class _Failure:
    cause: str
    unfinished: list[Episode]


class _Worker:
    """Runs many episodes at once, with one client and one browser. Its calls are paid from the driver's ledger."""

    def __init__(self, settings: RunSettings) -> None:
        self._settings = settings
        self.capped = bool(settings.max_cost or settings.max_tokens)
        self._stack, self._starting = AsyncExitStack(), asyncio.Lock()
        self._execute: Execute | None = None
        self._requests: asyncio.Queue[tuple[int, Spend, Spend | None]] = asyncio.Queue()
        self._answers: dict[int, asyncio.Future[str | None]] = {}
        self._numbers = count()

    async def run(self, order: Order) -> Episode | _Failure:
        """Failures are returned, as Ray would wrap them in a traceback."""
        unfinished: list[Episode] = []
        on_abandoned.set(unfinished.append)
        try:
            async with self._starting:
                if self._execute is None:
                    target = find_target(self._settings.target, self._settings.base_url, self._settings.for_the_model)
                    executor = local_executor(target, self._settings.view or target.view)
                    self._execute = await self._stack.enter_async_context(executor)
            spending.account.set(self)
            clock.step_seconds.set(self._settings.step_timeout)
            return await self._execute(order)
        except (BadInput, Unusable) as failure:
            return _Failure(str(failure), unfinished)

    async def reserve(self, most: Spend) -> None:
        await self._ask(most, None)

    async def settle(self, reserved: Spend, spent: Spend) -> None:
        await self._ask(reserved, spent)

    async def next_request(self) -> tuple[int, Spend, Spend | None]:
        return await self._requests.get()

    async def answer(self, number: int, refusal: str | None) -> None:
        self._answers.pop(number).set_result(refusal)

    async def _ask(self, reserved: Spend, spent: Spend | None) -> None:
        number = next(self._numbers)
        answer = self._answers[number] = asyncio.get_running_loop().create_future()
        self._requests.put_nowait((number, reserved, spent))
        if refusal := await answer:
            raise Unusable(refusal)


class _Handle:
    """One worker, as the driver sees it."""

    def __init__(self, settings: RunSettings, ledger: Ledger, node: str) -> None:
        remote: Any = ray.remote(_Worker)
        # A worker claims no CPU, so that a busy cluster cannot starve it. Ray puts such an actor on a random node
        # under every strategy but a hard affinity.
        place = NodeAffinitySchedulingStrategy(node, soft=False)
        self.actor = remote.options(num_cpus=0, scheduling_strategy=place, max_concurrency=4096).remote(settings)
        self.node, self.busy = node, 0
        self._ledger = ledger
        self._reserved: list[Spend] = []
        self.serving = asyncio.create_task(self._serve())

    async def _serve(self) -> None:
        try:
            async with asyncio.TaskGroup() as group:
                while True:
                    group.create_task(self._answer(*await self.actor.next_request.remote()))
        except* RayError:
            # The worker is dead, and what it had reserved may have been billed.
            for reserved in self._reserved:
                await self._ledger.settle(reserved, reserved)

    async def _answer(self, number: int, reserved: Spend, spent: Spend | None) -> None:
        refusal = None
        try:
            if spent is None:
                await self._ledger.reserve(reserved)
                self._reserved.append(reserved)
            else:
                if reserved in self._reserved:
                    self._reserved.remove(reserved)
                await self._ledger.settle(reserved, spent)
        except Unusable as cause:
            refusal = str(cause)
        await self.actor.answer.remote(number, refusal)


def _roomiest_node(handles: list[_Handle]) -> str:
    nodes = ray.nodes()  # type: ignore[no-untyped-call]
    cpus: dict[str, float] = {node["NodeID"]: node["Resources"].get("CPU", 0) for node in nodes if node["Alive"]}
    workers = Counter(handle.node for handle in handles)
    return max(cpus, key=lambda node: cpus[node] / (1 + workers[node]))


@asynccontextmanager
async def cluster_executor(target: Target, settings: RunSettings) -> AsyncIterator[Execute]:
    if not target.is_named:
        raise BadInput("with --ray, each worker builds the agent from its name, so name it as module:object")
    await _connect(str(settings.ray))
    size = min(math.ceil(ray.cluster_resources().get("CPU", 1)), settings.concurrency or target.concurrency)
    handles: list[_Handle] = []

    async def execute(order: Order) -> Episode:
        ledger = spending.account.get()
        assert isinstance(ledger, Ledger)
        for failures in range(TRIES):
            while len(handles) < size:
                handles.append(_Handle(settings, ledger, _roomiest_node(handles)))
            # After a failure, only the newest worker is worth a try: older ones may have died with the same node.
            handle = handles[-1] if failures else min(handles, key=lambda handle: handle.busy)
            handle.busy += 1
            try:
                result: Episode | _Failure = await handle.actor.run.remote(order)
            except (RayActorError, ActorUnschedulableError) as error:
                # The worker or its node is gone. The episode starts again on another, with the same seed.
                cause = error
                if handle in handles:
                    handles.remove(handle)
                    ray.kill(handle.actor)  # It may be only out of reach, and still paying for the episode.
                continue
            except RayError as error:
                raise Unusable(scrub(f"a Ray worker failed: {str(error).strip().splitlines()[-1]}")) from None
            finally:
                handle.busy -= 1
            if isinstance(result, _Failure):
                for episode in result.unfinished:
                    on_abandoned.get()(episode)
                raise Unusable(result.cause)
            return result
        raise Unusable(scrub(f"Ray workers keep dying: {str(cause).strip().splitlines()[-1]}"))

    try:
        yield execute
    finally:
        for handle in handles:
            handle.serving.cancel()
        ray.shutdown()


def _has_a_node_of(port: str) -> bool:
    """Without one, Ray would look for another machine's sockets here, and end the process."""
    commands = (process.info["cmdline"] or [""] for process in psutil.process_iter(["cmdline"]))
    return any(
        command[0].endswith("raylet")
        and any(word.startswith("--gcs-address=") and word.endswith(f":{port}") for word in command)
        for command in commands
    )


async def _connect(address: str) -> None:
    if address.startswith("ray://") and not find_spec("grpc"):
        raise BadInput(f"--ray {address} needs Ray's client: install ray[client]")
    host, _, port = address.removeprefix("ray://").rpartition(":")
    advice = ""
    # Ray puts the machine's outward address in place of a loopback one.
    if host in ("127.0.0.1", "localhost") and not address.startswith("ray://"):
        host = ray.util.get_node_ip_address()  # type: ignore[no-untyped-call]
        advice = ". If it listens on loopback alone, set RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER=0."
    try:
        if port.isdigit():  # Ray itself would keep trying for many minutes.
            _, writer = await asyncio.wait_for(
                asyncio.open_connection(host.strip("[]"), int(port)), _SECONDS_TO_CONNECT
            )
            writer.close()
            if not address.startswith("ray://") and not _has_a_node_of(port):
                raise BadInput(
                    f"--ray {address}: this machine is no node of that cluster, which such an address needs. Join it "
                    f"with `ray start --address {address} --num-cpus 0`, or give its client address, ray://{host}:10001."
                )
        ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
    except (OSError, ValueError, OverflowError) as error:
        raise BadInput(f"--ray {address}: no cluster answers there: {error}{advice}") from error
