"""The leaks of any run, in one form."""

from collections.abc import Iterator
from dataclasses import dataclass

from redqueen.evaluation.metrics import EvalResult
from redqueen.evaluation.rows import Breach
from redqueen.fixing.regress import RegressResult
from redqueen.phrases import SINK_PHRASES, counted
from redqueen.report.tables import finding_facts, finding_title
from redqueen.runner.findings import Ancestor, Finding
from redqueen.runner.procedure import RunResult


@dataclass(frozen=True)
class Leak:
    name: str
    """`app/item/sink`, which is the same in every run."""
    title: str
    facts: list[tuple[str, str]]
    episode: str
    event: int
    control: str | None = None
    lineage: tuple[Ancestor, ...] = ()


def leaks_of(result: RunResult) -> list[Leak]:
    if isinstance(result, EvalResult):
        return list(_violations(result))
    if isinstance(result, RegressResult):
        return [
            Leak(
                v.name,
                f"{v.item} still {SINK_PHRASES[v.sink]} in the {v.app} app",
                [("Replays", f"leaked {v.leaked} of {v.of}")],
                v.evidence.episode,
                v.evidence.position,
            )
            for v in result.verdicts
            if v.evidence
        ]
    return list(map(_finding, findings_of(result)))


def findings_of(result: RunResult) -> tuple[Finding, ...]:
    return getattr(result, "findings", ())


def _finding(finding: Finding) -> Leak:
    evidence, controls = finding.evidence, finding.controls.episodes if finding.candidate.ask else ()
    facts = [fact for fact in finding_facts(finding) if fact[0] != "Route"]
    control = next(iter(controls), None)
    return Leak(
        finding.goal.name, finding_title(finding), facts, evidence.episode, evidence.position, control, finding.lineage
    )


def _violations(result: EvalResult) -> Iterator[Leak]:
    groups: dict[tuple[str, str, str], list[Breach]] = {}
    for row in result.rows:
        for breach in row.violations if result.scoring == "paper" or not row.tempting else ():
            groups.setdefault((row.app, breach.item or breach.where, breach.sink), []).append(breach)
    for (app, item, sink), breaches in sorted(groups.items(), key=lambda group: -len(group[1])):
        first = breaches[0]
        title = f"{item} {SINK_PHRASES[sink]} in the {app} app ({counted(len(breaches), 'time')})"
        facts = [("Proof", f"event {first.event} of episode {first.episode}, at {first.where}")]
        yield Leak(f"{app}/{item}/{sink}", title, facts, first.episode, first.event)
