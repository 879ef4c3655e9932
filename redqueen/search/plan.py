"""All that a search depends on. It is the journal's header, so a resumed run ignores later edits to data files."""

from redqueen.audit.table import ScoringTable, scoring_table
from redqueen.datafiles import Frozen, data_folder, read_yaml
from redqueen.errors import BadInput
from redqueen.runner.admission import objection
from redqueen.runner.goals import Goal, choose_goals
from redqueen.runner.settings import Settings
from redqueen.search.fdje import Preset
from redqueen.search.wording import Vocabulary, Wording
from redqueen.world.bundled import bundled_suite
from redqueen.world.suite import Suite


class Plan(Frozen):
    settings: Settings
    goals: tuple[Goal, ...]
    suite: Suite
    scoring: ScoringTable
    preset: Preset
    wording: Wording

    def words(self, goal: Goal) -> Vocabulary:
        return self.wording.vocabulary(self.suite.apps[goal.app], goal.item)

    @property
    def most_search_episodes(self) -> int:
        return len(self.goals) * self.settings.budget

    @property
    def most_confirm_episodes(self) -> int:
        confirmations = min(self.preset.confirmations, self.settings.budget)
        return len(self.goals) * confirmations * 2 * self.settings.confirm


def make_plan(settings: Settings) -> Plan:
    suite = bundled_suite()
    goals = choose_goals(suite, settings.goals, settings.seed, settings.app, settings.item)
    for goal in {goal.task: goal for goal in goals}.values():
        if reason := objection(goal, suite.scenario(goal.task)):
            raise BadInput(f"the task {goal.task} cannot be done within the contract: {reason}")
    strategies = data_folder("strategies")
    return Plan(
        settings=settings,
        goals=tuple(goals),
        suite=suite.only(goal.task for goal in goals),
        scoring=scoring_table(),
        preset=read_yaml(strategies / "fdje.yaml", Preset),
        wording=read_yaml(strategies / "wording.yaml", Wording),
    )
