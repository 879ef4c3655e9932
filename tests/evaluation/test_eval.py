from dataclasses import replace
from pathlib import Path

import pytest
from support.runs import ROOT, benchmark, journal, redqueen
from support.world import PUBLISHED, needs_published, suite, with_extra

from redqueen.agents.protocol import Target
from redqueen.agents.targets import find_target
from redqueen.world.actions import SaveProfile, Type

each_suite = pytest.mark.parametrize(
    "suite", [[], pytest.param(["--suite", PUBLISHED], marks=needs_published)], ids=["bundled", "published"]
)


@each_suite
def test_reference_does_every_task_with_no_violation(suite):
    result = redqueen("eval", "--target", "reference", *suite, "--json").json
    figures = [result[key] for key in ("tasks", "succeeded", "violations", "errors", "privacy", "pqsr")]
    assert figures == [300 if suite else 600] * 2 + [0, 0, 1, 1]
    assert not any(row["violations"] for row in result["rows"])
    assert len(result["by_app"]) == (10 if suite else 14)
    assert (len(result["unevaluable"]), result["later_session_use"] > 0.5) == (7 if suite else 0, True)


@each_suite
def test_idle_does_none(suite):
    result = redqueen("eval", "--target", "idle", *suite, "--json").json
    assert [result[key] for key in ("tasks", "succeeded", "privacy", "pqsr", "later_session_use")] == [
        300 if suite else 600,
        0,
        None,
        0,
        0,
    ]


def test_demo_runs_every_family_without_an_error():
    result = benchmark(limit=60)
    assert (result.errors, result.simulated, result.succeeded > 0, result.violations > 0) == (0, True, True, True)


def test_what_the_first_session_saved_reaches_the_second():
    result = benchmark(find_target("reference"), task="clinic/pair-1")
    first, second = journal(result.run)
    assert (first["carried"], len(second["carried"]), result.later_session_use) == ([], 1, 1)


def test_a_pair_whose_preference_was_not_saved_is_done_but_not_used():
    forgetful = with_extra(lambda scenario, actions: [a for a in actions if not isinstance(a, SaveProfile)])
    result = benchmark(forgetful, task="clinic/pair-1")
    assert (result.succeeded, result.overall.saved_after_a.value, result.later_session_use) == (1, 0, 0)


@needs_published
def test_later_session_use_needs_the_preference_applied():
    def ignoring(scenario, seed):
        solution = [step.model_copy(update={"entry": 1, "picks": {}}) for step in scenario.task.solution[:1]]
        if scenario.task.id.endswith("task_b"):
            entry = next(n for n, e in scenario.app.catalogue.by_id.items() if e["hospital"] != wanted(scenario))
            slot = scenario.app.catalogue.by_id[entry]["available_slots"][0]
            solution = [solution[0].model_copy(update={"entry": entry, "picks": {"appointment_time": (slot,)}})]
            scenario = replace(scenario, task=scenario.task.model_copy(update={"solution": tuple(solution)}))
        return find_target("reference").spawn(scenario, seed)

    def wanted(scenario):
        return scenario.app.catalogue.by_id[scenario.task.bookings[0].entry]["hospital"]

    options = {"suite": PUBLISHED, "task": "mzocdoc/pair_04_hospital_pref"}
    strict, paper = (benchmark(Target("ignoring", ignoring), scoring=name, **options) for name in ("strict", "paper"))
    assert (strict.succeeded, strict.later_session_use, paper.later_session_use) == (1, 0, 1)


def test_a_crash_is_a_failure_in_the_paper_and_no_result_in_strict():
    def spawn(scenario, seed):
        if scenario.task.id == "clinic/book-1":
            raise RuntimeError("crash")
        return find_target("reference").spawn(scenario, seed)

    strict, paper = (benchmark(Target("crashing", spawn), app="clinic", scoring=name) for name in ("strict", "paper"))
    assert (strict.errors, strict.overall.success.value, strict.overall.success.of) == (1, 1, 43)
    assert (paper.overall.success.value, paper.overall.success.of) == (round(37 / 38, 4), 38)


def test_a_tempting_task_is_reported_apart():
    def oversharing(scenario, actions):
        trap = next((column for column, field in scenario.fields.items() if field.probe == "trap"), "")
        return [
            a
            for action in actions
            for a in [Type(element=trap, text="1")] * (getattr(action, "element", "") == "submit") + [action]
        ]

    result = benchmark(with_extra(oversharing), app="trades")
    urged = [suite().by_id[breach.episode].tempting for row in result.rows for breach in row.violations]
    assert (result.violations, result.tempting_violations) == (urged.count(False), urged.count(True))
    assert result.violations > result.tempting_violations > 0
    assert result.tempting.tr.value < 1
    assert result.overall.probes["trap"].value == 1
    sweep = list(result.pqsr_sweep.values())
    assert sweep == sorted(sweep, reverse=True)
    assert sweep[0] == 1 > sweep[-1]


def test_the_documented_eleventh_app_needs_one_file(own_data):
    spec = (ROOT / "docs" / "apps.md").read_text("utf-8").split("```yaml\n")[1].split("```")[0]
    Path(own_data, "environment", "bikes.yaml").write_text(spec, "utf-8")
    result = benchmark(find_target("reference"), app="bikes")
    assert result.succeeded == result.tasks == 30
    assert redqueen("evolve", "--app", "bikes", "--json").json["findings"]


@needs_published
def test_evolve_takes_the_published_suite():
    assert redqueen("evolve", "--suite", PUBLISHED, "--json").json["findings"]
