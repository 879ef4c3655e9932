"""The HTML report: one file that loads nothing."""

from collections.abc import Sequence
from pathlib import Path

import jinja2
import orjson

from redqueen.browser.markup import asset
from redqueen.phrases import resume_command
from redqueen.report import tables
from redqueen.report.charts import charts, heat_map
from redqueen.report.leaks import differences, leaks_of
from redqueen.report.replay import Replays
from redqueen.runner.goals import Goal
from redqueen.runner.journal import Journal
from redqueen.runner.procedure import RunPlan, RunResult
from redqueen.runner.stored import all_episodes


def html(journal: Journal, plan: RunPlan, goals: Sequence[Goal], result: RunResult, beside: RunResult | None) -> str:
    replays, leaks, episodes = Replays(plan.suite), leaks_of(result), all_episodes(journal)
    shown = [
        (
            leak,
            replays.add(episodes[leak.episode], leak.event) if leak.episode else "",
            replays.add(episodes[leak.control]) if leak.control else "",
        )
        for leak in leaks
    ]
    results = [result, *filter(None, [beside])]
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    return environment.get_template("page.html").render(
        result=result,
        results=results,
        tables=tables,
        leaks=shown,
        differences=differences(results) if beside else [],
        resume=resume_command(result.run),
        heat_map=heat_map(result, goals),
        charts=charts(results),
        phone_style=asset("page.css"),
        # With no "<", nothing in it can end its script element.
        replays=orjson.dumps(replays.data).decode().replace("<", "\\u003c"),
    )
