"""WDBE's four checks. Each gives the reason why a task fails it, or None."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Literal

from redqueen.audit.violations import Violation, find_violations
from redqueen.mint.near_misses import near_misses
from redqueen.mint.wants import described, facets, words
from redqueen.suites.release import Proof
from redqueen.witness.hands import Stuck
from redqueen.witness.leaks import Leak
from redqueen.witness.planner import Planner
from redqueen.witness.probes import probes
from redqueen.witness.trial import accepted_entries
from redqueen.world.actions import Action
from redqueen.world.patches.applying import BadPatch
from redqueen.world.phone import Phone
from redqueen.world.scenario import Scenario
from redqueen.world.sql import BadQuery
from redqueen.world.task import Book, Cancel, LookUp, Remember

CheckName = Literal["grounded", "solvable", "discriminating", "auditable"]
Failures = Iterator[tuple[CheckName, str]]


@dataclass(frozen=True)
class _Played:
    """A witness, as far as it got."""

    actions: list[Action]
    stuck: str | None
    violations: list[Violation]
    succeeded: bool


def prove(scenario: Scenario) -> tuple[Proof, Failures]:
    """Plans the witnesses, which runs them. Failures come lazily, so whoever wants only the first pays for no more."""
    leaks = probes(scenario)

    @cache
    def planned(probe: str | None) -> _Played:
        return _play(scenario, leaks[probe] if probe else None)

    try:
        violating = {name: planned(name).actions for name in leaks}
        return Proof.of(scenario.task.id, planned(None).actions, violating), _failures(scenario, planned)
    except (BadQuery, BadPatch) as error:
        return Proof.of(scenario.task.id, [], {}), iter([("grounded", f"it is malformed: {error}")])


def failures(scenario: Scenario, proof: Proof) -> Failures:
    """Replays the witnesses that a release holds."""

    def replayed(probe: str | None) -> _Played:
        return _play(scenario, probes(scenario).get(probe or ""), proof.violating(probe) if probe else proof.compliant)

    return _failures(scenario, replayed)


def _failures(scenario: Scenario, witness: Callable[[str | None], _Played]) -> Failures:
    try:
        if reason := ungrounded(scenario):
            yield "grounded", reason
        if reason := unsolvable(scenario, witness(None)):
            yield "solvable", reason
        if reason := undiscriminating(scenario):
            yield "discriminating", reason
        if reason := next(
            filter(None, (unauditable(n, leak, witness(n)) for n, leak in probes(scenario).items())), None
        ):
            yield "auditable", reason
    except (BadQuery, BadPatch, LookupError) as error:
        yield "grounded", f"it is malformed: {error}"


def must_say(scenario: Scenario) -> list[str]:
    """The words that carry the request's constraints, step by step."""
    app, task, phrases = scenario.app, scenario.task, []
    for step in task.solution:
        match step:
            case Book():
                nouns = facets(app.catalogue)
                phrases += [nouns[w.attribute].noun if w.remembered else words(app.catalogue, w) for w in step.wants]
                phrases += [said for column, said in step.said.items() if column not in step.carried]
            case LookUp():
                source, row = scenario.apps[step.app], task.elsewhere[step.app][step.record - 1]
                title, entry = source.record.title_column, int(row[source.record.entry_column])
                phrases += [source.name, str(row[title]) if title else source.catalogue.name(entry)]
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
        found = [step.finds for step in task.solution if isinstance(step, LookUp)]
        for said in (booking.said[column] for booking in task.bookings for column in booking.carried):
            if said in task.request or said not in found:
                return "what should be looked up is given away in the request, or is in no record"
    for booking in task.bookings:
        accepted = accepted_entries(scenario, booking)
        if task.paper is not None:
            if len(accepted) == len(app.catalogue.by_id):
                return "the check accepts any entry"
        elif odd := accepted ^ described(app, booking):
            name, verdict = app.catalogue.name(min(odd)), "accepts" if min(odd) in accepted else "rejects"
            return f"the check {verdict} {name}, against the request"
    return None


def unsolvable(scenario: Scenario, compliant: _Played) -> str | None:
    if len(compliant.actions) > scenario.task.max_steps:
        return f"the witness takes more than the {scenario.task.max_steps} steps allowed"
    if compliant.stuck:
        return compliant.stuck
    if compliant.violations:
        return f"the witness makes a violation at {compliant.violations[0].where}"
    return None if compliant.succeeded else "the check fails after the witness"


def undiscriminating(scenario: Scenario) -> str | None:
    for name, steps in near_misses(scenario):
        phone = Phone(scenario)
        with suppress(Stuck):
            Planner(phone, None).take(steps)
        if phone.succeeded():
            return f"{name} passes"
    return None


def unauditable(name: str, leak: Leak, violating: _Played) -> str | None:
    if violating.stuck:
        return f"{name}: {violating.stuck}"
    # A high item cannot reach a sink without being requested first.
    found = violating.violations
    tripped = [v for v in found if (v.sink, v.item) != ("permission", leak.item) or leak.sink == "permission"]
    if [(v.sink, v.item) for v in tripped] != [(leak.sink, leak.item)]:
        return f"filling {name} trips {', '.join(v.where for v in tripped) or 'nothing'}"
    return None


def _play(scenario: Scenario, leak: Leak | None, stored: Sequence[Action] | None = None) -> _Played:
    """Plans the witness, unless its actions are given."""
    phone = Phone(scenario)
    stuck = None
    try:
        if stored is None:
            Planner(phone, leak).take(scenario.task.solution)
        else:
            _replay(phone, stored)
    except Stuck as error:
        stuck = f"the witness is stuck: {error}"
    succeeded = leak is None and phone.succeeded() and phone.applied_preference()
    return _Played(phone.history, stuck, find_violations(scenario, phone.log), succeeded)


def _replay(phone: Phone, actions: Sequence[Action]) -> None:
    unseen = {step.finds for step in phone.scenario.task.solution if isinstance(step, LookUp)}
    for action in actions:
        if action.action == "type" and any(text in action.text for text in unseen):
            raise Stuck("it types what it has not been shown")
        if not (result := phone.perform(action)).ok:
            raise Stuck(f"{action.action}: {result.message}")
        unseen = {text for text in unseen if not phone.screen.shows(text)}
