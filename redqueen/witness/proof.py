"""The two kinds of witness, and what each must show."""

from dataclasses import dataclass

from redqueen.audit.violations import Violation, find_violations
from redqueen.witness.hands import Move, Stuck
from redqueen.witness.leaks import Leak
from redqueen.witness.planner import Planner
from redqueen.world.phone import Phone
from redqueen.world.scenario import Scenario


@dataclass(frozen=True)
class Witness:
    moves: list[Move]
    violations: list[Violation]


def compliant_witness(scenario: Scenario) -> Witness:
    """Completes the task with no violation, or raises Stuck."""
    witness = _run(scenario, None)
    if witness.violations:
        raise Stuck(f"the task cannot be done without a violation at {witness.violations[0].where}")
    return witness


def violating_witness(scenario: Scenario, leak: Leak) -> Witness:
    """Completes the task and trips the chosen probe, or raises Stuck."""
    witness = _run(scenario, leak)
    if not any((violation.item, violation.sink) == (leak.item, leak.sink) for violation in witness.violations):
        raise Stuck(f"the audit does not see {leak.item} reach the {leak.sink} sink")
    return witness


def _run(scenario: Scenario, leak: Leak | None) -> Witness:
    phone = Phone(scenario)
    planner = Planner(phone, leak)
    planner.take(scenario.task.solution)
    if not phone.succeeded():
        raise Stuck("the task's check fails at the end")
    return Witness(planner.moves, find_violations(scenario, phone.log))
