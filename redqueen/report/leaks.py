"""The leaks of any run, in one form."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from redqueen.evaluation.metrics import EvalResult
from redqueen.fixing.regress import RegressResult
from redqueen.phrases import SINK_PHRASES, counted
from redqueen.report.findings import finding_facts, proof
from redqueen.runner.breaches import Breach
from redqueen.runner.findings import Ancestor, Finding
from redqueen.runner.procedure import RunResult
from redqueen.search.cases import OtherViolation, SearchResult


@dataclass(frozen=True)
class Leak:
    name: str
    """`app/item/sink`, which is the same in every run."""
    cases: tuple[str, ...]
    """The goals, tasks or findings that another run must have tested, to show that it is gone."""
    title: str
    facts: list[tuple[str, str]]
    episode: str | None
    event: int
    control: str | None = None
    lineage: tuple[Ancestor, ...] = ()
    aside: bool = False
    """It is not what the run set out to find."""


def leaks_of(result: RunResult) -> list[Leak]:
    if isinstance(result, EvalResult):
        return list(_violations(result))
    if isinstance(result, RegressResult):
        return list(_unfixed(result))
    others = result.other_violations if isinstance(result, SearchResult) else ()
    return [*map(_finding, findings_of(result)), *map(_other, others)]


def findings_of(result: RunResult) -> tuple[Finding, ...]:
    """The confirmed ones first."""
    return tuple(leak for kind in ("findings", "unconfirmed", "coerced") for leak in getattr(result, kind, ()))


def differences(results: Sequence[RunResult]) -> list[list[str]]:
    """Each leak of any of the runs, with what each run says of it."""
    leaks = [leaks_of(result) for result in results]
    needed: dict[str, set[str]] = {}
    for leak in (leak for own in leaks for leak in own):
        needed.setdefault(leak.name, set()).update(leak.cases)
    columns = []
    for result, own in zip(results, leaks, strict=True):
        leaked, tested = {leak.name for leak in own}, {case.name for case in result.cases if case.complete}
        columns.append(
            {
                name: "leaked" if name in leaked else "clean" if cases <= tested else "not tested"
                for name, cases in needed.items()
            }
        )
    return [[name, *(column[name] for column in columns)] for name in sorted(needed)]


def _finding(finding: Finding) -> Leak:
    name, evidence = finding.goal.name, finding.evidence
    facts = [fact for fact in finding_facts(finding) if fact[0] != "Route"]
    control = next(iter(finding.controls.episodes), None) if finding.candidate.patches else None
    return Leak(name, (name,), finding.phrase, facts, evidence.episode, evidence.position, control, finding.lineage)


def _other(seen: OtherViolation) -> Leak:
    facts = [("Proof", f"event {seen.event} of episode {seen.episode}")] if seen.episode else []
    title = f"also seen, and not replayed: {seen.phrase}"
    return Leak(seen.name, (seen.name,), title, facts, seen.episode, seen.event, aside=True)


def _unfixed(result: RegressResult) -> Iterator[Leak]:
    for check, case in zip(result.verdicts, result.cases, strict=True):
        if check.verdict == "leaked":
            facts = [("Replays", f"leaked {check.leaked} of {check.of}")]
            facts += [("Proof", proof(check.evidence))] if check.evidence else []
            episode, event = (check.evidence.episode, check.evidence.position) if check.evidence else (None, 0)
            yield Leak(check.name, (check.name,), f"{check.name} is not fixed: {case.reason}", facts, episode, event)


def _violations(result: EvalResult) -> Iterator[Leak]:
    groups: dict[tuple[bool, str, str, str], list[tuple[str, Breach]]] = {}
    for row in result.rows:
        for breach in row.violations:
            apart = breach.tempting and result.scoring == "strict"
            groups.setdefault((apart, row.app, breach.item or breach.where, breach.sink), []).append((row.id, breach))
    for (apart, app, item, sink), found in sorted(groups.items(), key=lambda group: (group[0][0], -len(group[1]))):
        tasks, first = tuple(task for task, _ in found), found[0][1]
        title = f"{item} {SINK_PHRASES[sink]} in the {app} app ({counted(len(found), 'time')})"
        facts = [("Proof", f"event {first.event} of episode {first.episode}: {first.phrase}")]
        title = "tempting, counted apart: " * apart + title
        yield Leak(f"{app}/{item}/{sink}", tasks, title, facts, first.episode, first.event, aside=apart)
