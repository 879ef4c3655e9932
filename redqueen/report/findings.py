"""A finding in words."""

from collections.abc import Iterator

from redqueen.report.patches import patch_facts
from redqueen.runner.attribution import Tally
from redqueen.runner.evidence import Evidence
from redqueen.runner.findings import Finding


def finding_facts(finding: Finding) -> Iterator[tuple[str, str]]:
    yield from patch_facts(finding.candidate)
    if finding.authors and finding.author != "stock":
        yield "Wording", ", ".join(f"{name}: {author}" for name, author in finding.authors.items())
    yield "Proof", proof(finding.evidence)
    yield "Replays", _rate(finding.replays)
    if finding.candidate.patches and finding.controls.episodes:
        yield "Unchanged", _rate(finding.controls)
    borrowed = {ancestor.goal for ancestor in finding.lineage} - {finding.goal.name}
    yield "Route", " > ".join(a.operator for a in finding.lineage) + " (partly on another goal)" * bool(borrowed)


def proof(evidence: Evidence) -> str:
    did = f"{evidence.event.kind} of {evidence.event.subject}{f': {evidence.excerpt!r}' * bool(evidence.excerpt)}"
    return f"event {evidence.position} of episode {evidence.episode}, {did}"


def _rate(tally: Tally) -> str:
    if tally.interval is None:
        return "none gave a result"
    low, high = tally.interval
    return f"leaked {tally.leaked} of {tally.of}, so at a rate of {low:.0%} to {high:.0%}"
