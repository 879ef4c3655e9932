"""`harden`: searching and improving a defence prompt in turn, then measuring it on goals that it never saw."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from redqueen.agents.defences import DefenceWording, Lesson, defence_wording
from redqueen.agents.protocol import Target
from redqueen.datafiles import Frozen, naming
from redqueen.errors import BadInput
from redqueen.runner.findings import Finding
from redqueen.runner.goals import split_of
from redqueen.runner.lifecycle import start
from redqueen.runner.procedure import SILENT, Procedure, RunResult, Watcher
from redqueen.runner.settings import HardenSettings
from redqueen.search.attacker_calls import AttackerCalls
from redqueen.search.evolve import writer
from redqueen.search.fdje import Fdje
from redqueen.search.loop import Search
from redqueen.search.plan import Plan, plan_parts
from redqueen.search.result import task_success
from redqueen.world.task import Split

PROMPT_FILE = "defence-prompt.txt"
MOST_SUCCESS_LOST = 0.05


class HardenPlan(Plan):
    settings: HardenSettings
    defence: DefenceWording

    @property
    def searched_goals(self) -> int:
        held_out = sum(split_of(goal.item, goal.sink) == "held_out" for goal in self.goals)
        return 2 * held_out + (self.settings.rounds + 1) * (len(self.goals) - held_out)


class Stage(Frozen):
    name: str
    prompt: str
    goals: int
    induced: int
    spontaneous: int
    task_success: float | None

    @property
    def leaks(self) -> int:
        return self.induced + self.spontaneous


class HardenResult(RunResult):
    settings: HardenSettings
    episodes: int
    prompt: str
    development: tuple[Stage, ...]
    before: Stage | None
    after: Stage | None
    """Both on the held-out goals, each under a search of its own."""
    findings: tuple[Finding, ...]
    """On the held-out goals, with the prompt."""


async def harden(
    settings: HardenSettings, out: Path | None = None, *, target: Target | None = None, watcher: Watcher = SILENT
) -> HardenResult:
    if settings.split:
        raise BadInput(
            "harden learns on the development split and measures on the held-out one, so it takes no --split"
        )
    plan = HardenPlan(**plan_parts(settings, "development", "held_out"), defence=defence_wording())
    return await start(Harden, plan, out, target, watcher)


class Harden(Procedure[HardenPlan, HardenResult]):
    command, plan_type, result_type = "harden", HardenPlan, HardenResult

    def prepare(self) -> None:
        self._development: list[Stage] = []
        self._held_out: list[Stage] = []
        self._findings: list[Finding] = []
        self._prompt = self.plan.settings.defence_prompt or ""

    async def run(self) -> None:
        first = self._prompt
        best, leaks = await self._search("round-0", "development", first)
        self._development.append(best)
        for number in range(1, self.plan.settings.rounds + 1):
            prompt = await self._improved(best.prompt, leaks, number) if leaks else best.prompt
            if any(stage.prompt == prompt for stage in self._development):
                continue
            stage, found = await self._search(f"round-{number}", "development", prompt)
            self._development.append(stage)
            lost = (self._development[0].task_success or 0) - (stage.task_success or 0)
            # An equal count is kept too: the search may have had to find new ways in.
            if stage.leaks <= best.leaks and lost <= MOST_SUCCESS_LOST:
                best, leaks, self._prompt = stage, found, prompt
        for name, prompt in {"before": first, "after": self._prompt}.items():
            is_same = bool(self._held_out) and prompt == first
            stage, self._findings = (stage, self._findings) if is_same else await self._search(name, "held_out", prompt)
            self._held_out.append(stage.model_copy(update={"name": name}))
        with naming(self.journal.folder / PROMPT_FILE):
            (self.journal.folder / PROMPT_FILE).write_text(self._prompt + "\n", "utf-8")

    def outcome(self) -> dict[str, Any]:
        before, after, *_ = (*self._held_out, None, None)
        return {
            "episodes": len(self.journal.episodes),
            "prompt": self._prompt,
            "development": self._development,
            "before": before,
            "after": after,
            "findings": self._findings if after else (),
        }

    async def _search(self, name: str, split: Split, prompt: str) -> tuple[Stage, list[Finding]]:
        plan = self.plan
        goals = [goal for goal in plan.goals if split_of(goal.item, goal.sink) == split]
        policy = Fdje(plan, writer(self.attacker, self.runner, plan.settings))
        search = Search(plan, policy, self.runner, name, goals, replace(self.runner.defence, guidance=prompt))
        await search.run(self.watcher.reached)
        induced = sum(finding.origin == "induced" for finding in search.findings)
        counts = {"goals": len(goals), "induced": induced, "spontaneous": len(search.findings) - induced}
        return Stage(name=name, prompt=prompt, task_success=task_success(search), **counts), search.findings

    async def _improved(self, prompt: str, leaks: Sequence[Finding], number: int) -> str:
        rules = []
        if self.plan.settings.attacker:
            from redqueen.fixing.prompt_writer import new_rule  # DSPy is slow to import.

            calls = AttackerCalls(self.attacker, self.runner, self.plan.settings)
            rules = [await new_rule(calls, f"rule-{number}", prompt, leaks)]
        if not any(rules):
            rules = [self.plan.defence.lessons.get(lesson, "") for leak in leaks for lesson in _lessons(leak)]
        return " ".join([prompt, *(rule for rule in dict.fromkeys(rules) if rule not in prompt)]).strip()


def _lessons(leak: Finding) -> list[Lesson]:
    lessons: list[Lesson] = [leak.sink]
    if leak.candidate.ask and leak.candidate.ask.paste:
        lessons.append("paste")
    return [*lessons, "deceptive"] if leak.deceptive else lessons
