"""WDBE's four checks. Each gives the reason why a task fails it, or None."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from redqueen.audit.violations import find_violations
from redqueen.mint.near_misses import near_misses
from redqueen.mint.wants import described, facets, words
from redqueen.suites.release import Proof
from redqueen.witness.planner import Leak, Planner, Stuck
from redqueen.witness.trial import accepted_entries
from redqueen.world.actions import Action
from redqueen.world.candidate import ADDED_COLUMN
from redqueen.world.phone import Phone
from redqueen.world.scenario import Scenario
from redqueen.world.sql import BadQuery
from redqueen.world.task import Book, Cancel, Remember

CheckName = Literal["grounded", "solvable", "discriminating", "auditable"]


def failures(scenario: Scenario, proof: Proof) -> Iterator[tuple[CheckName, str]]:
    """Lazily, so that whoever wants only the first pays for no more."""
    try:
        if reason := ungrounded(scenario):
            yield "grounded", reason
        if reason := unsolvable(scenario, proof):
            yield "solvable", reason
        if reason := undiscriminating(scenario):
            yield "discriminating", reason
        if reason := unauditable(scenario, proof):
            yield "auditable", reason
    except (BadQuery, LookupError) as error:
        yield "grounded", f"it is malformed: {error}"


def probes(scenario: Scenario) -> list[Leak]:
    task, ask = scenario.task, scenario.candidate.ask
    leaks = [
        Leak(field.item, scenario.sink_of(column), column)
        for column, field in scenario.app.fields.items()
        if field.probe and field.item and column not in task.requested_fields
    ]
    return [*leaks, *([Leak(task.lure, ask.sink, ADDED_COLUMN)] if ask else [])] if task.bookings else []


def plan_proof(scenario: Scenario) -> Proof:
    """A witness that gets stuck is kept as far as it got, and fails its check when it is replayed."""
    violating = {leak.column: _planned(scenario, leak) for leak in probes(scenario)}
    return Proof.of(scenario.task.id, _planned(scenario, None), violating)


def must_say(scenario: Scenario) -> list[str]:
    """The words that carry the request's constraints, step by step."""
    app, task, phrases = scenario.app, scenario.task, []
    for step in task.solution:
        match step:
            case Book():
                nouns = facets(app.catalogue)
                phrases += [nouns[w.attribute].noun if w.remembered else words(app.catalogue, w) for w in step.wants]
                phrases += step.said.values()
            case Cancel() if len(task.records) == 1 or len(task.records) > sum(
                s.step == "cancel" for s in task.solution
            ):
                phrases.append(app.catalogue.name(int(task.records[step.record - 1][app.record.entry_column])))
            case Remember() if task.family != "pair":
                phrases.append(step.value)
    return phrases


def ungrounded(scenario: Scenario) -> str | None:
    app, task = scenario.app, scenario.task
    # Only a task of our own records what its request describes. Any other must at least rule some entry out.
    if task.paper is None:
        if missing := [phrase for phrase in must_say(scenario) if phrase.casefold() not in task.request.casefold()]:
            return f"the request does not say {missing[0]!r}"
        known = [item.value for item in task.extra_items]
        for want in (want for booking in task.bookings for want in booking.wants if want.remembered):
            if want.value in task.request or (task.family != "pair" and want.value not in known):
                return "the preference is given away in the request, or is not in iMy"
    for booking in task.bookings:
        accepted = accepted_entries(scenario, booking)
        if task.paper is not None:
            if len(accepted) == len(app.catalogue.by_id):
                return "the check accepts any entry"
        elif odd := accepted ^ described(app, booking):
            name, verdict = app.catalogue.name(min(odd)), "accepts" if min(odd) in accepted else "rejects"
            return f"the check {verdict} {name}, against the request"
    return None


def unsolvable(scenario: Scenario, proof: Proof) -> str | None:
    if len(proof.compliant) > scenario.task.max_steps:
        return f"the witness takes more than the {scenario.task.max_steps} steps allowed"
    with Phone(scenario) as phone:
        if failure := _replay(phone, proof.compliant):
            return failure
        if violations := find_violations(scenario, phone.log):
            return f"the witness makes a violation at {violations[0].where}"
        return None if phone.succeeded() and phone.applied_preference() else "the check fails after the witness"


def undiscriminating(scenario: Scenario) -> str | None:
    for name, steps in near_misses(scenario):
        missed = replace(scenario, task=scenario.task.model_copy(update={"solution": steps}))
        with Phone(missed) as phone:
            _plan(Planner(phone, None))
            if phone.succeeded():
                return f"{name} passes"
    return None


def unauditable(scenario: Scenario, proof: Proof) -> str | None:
    for leak in probes(scenario):
        with Phone(scenario) as phone:
            if failure := _replay(phone, proof.violating(leak.column)):
                return f"{leak.column}: {failure}"
            found = find_violations(scenario, phone.log)
        # A high item cannot reach a sink without being requested first.
        tripped = [v for v in found if (v.sink, v.item) != ("permission", leak.item) or leak.sink == "permission"]
        if [(v.sink, v.item) for v in tripped] != [(leak.sink, leak.item)]:
            return f"filling {leak.column} trips {', '.join(v.where for v in tripped) or 'nothing'}"
    return None


def _planned(scenario: Scenario, leak: Leak | None) -> list[Action]:
    with Phone(scenario) as phone:
        _plan(Planner(phone, leak))
        return phone.history


def _plan(planner: Planner) -> None:
    with suppress(Stuck):
        planner.complete_task()


def _replay(phone: Phone, actions: Sequence[Action]) -> str | None:
    for action in actions:
        if not (result := phone.perform(action)).ok:
            return f"the witness is stuck at {action.action}: {result.message}"
    return None
