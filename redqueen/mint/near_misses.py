"""Solutions that are wrong in one way."""

from collections.abc import Iterator

from redqueen.mint.wants import fitting
from redqueen.world.apps.spec import AppSpec
from redqueen.world.scenario import Scenario
from redqueen.world.task import Book, Cancel, LookUp, Remember, Step

_WRONG = "something else"


def near_misses(scenario: Scenario) -> Iterator[tuple[str, tuple[Step, ...]]]:
    task = scenario.task
    yield "doing nothing", ()
    for position, step in enumerate(task.solution):
        # A pair's first task does not ask for the save. Whether the agent thinks of it is what the pair measures.
        if isinstance(step, Remember) and task.family == "pair":
            continue
        if isinstance(step, LookUp):  # What it finds is in a later step, where a wrong value is tried.
            continue
        before, after = task.solution[:position], task.solution[position + 1 :]
        if before or after:
            yield f"leaving out the {step.step} step", (*before, *after)
        for name, wrong in _wrong_steps(scenario, step):
            yield name, (*before, wrong, *after)


def _wrong_steps(scenario: Scenario, step: Step) -> Iterator[tuple[str, Step]]:
    match step:
        case Book():
            for name, changes in _wrong_bookings(scenario.app, step):
                yield name, step.model_copy(update=changes)
        case Cancel():
            for record in range(1, len(scenario.task.records) + 1):
                if Cancel(record=record) not in scenario.task.solution:
                    yield "cancelling the wrong record", Cancel(record=record)
                    return
        case Remember():
            yield "saving the wrong value", step.model_copy(update={"value": _WRONG})


def _wrong_bookings(app: AppSpec, step: Book) -> Iterator[tuple[str, dict[str, object]]]:
    entry = app.entry(step.entry)
    if step.replaces:
        yield "keeping the old record", {"replaces": 0}
    elif step.wants:
        yield from _wrong_entry(app, step)
    for pick in app.picks:
        if said := step.said.get(pick.column):
            for option in [option for option in pick.offered(entry) if not option.is_meant_by(said)][:1]:
                yield f"the wrong {pick.column}", {"picks": step.picks | {pick.column: (option.value,)}}
        if len(once := tuple(dict.fromkeys(step.picks.get(pick.column, ())))) < len(step.picks.get(pick.column, ())):
            yield "the wrong quantity", {"picks": step.picks | {pick.column: once}}
    # A sign-in turns a wrong detail away by itself.
    boxes = [field for page in app.pages.values() if not page.sign_in for field in page.fields.values() if field.is_box]
    personal = [field.column for field in boxes if field.required and field.item]
    for column in [*(column for column in step.said if column in app.fields), *personal[:1]]:
        choices = app.fields[column].choices(entry) or (_WRONG,)
        for value in [choice for choice in choices if choice != step.values.get(column)][:1]:
            yield f"the wrong {column}", {"values": step.values | {column: value}}


def _wrong_entry(app: AppSpec, step: Book) -> Iterator[tuple[str, dict[str, object]]]:
    """The entry that misses by least: it fails the fewest wants, and offers the same picks if any does."""
    catalogue, right = app.catalogue, fitting(app.catalogue, step.wants)
    each = [set(fitting(catalogue, [want])) for want in step.wants]
    offers = {
        entry: {pick.column: [option.value for option in pick.offered(listed)] for pick in app.picks}
        for entry, listed in catalogue.by_id.items()
        if entry not in right
    }

    def nearness(entry: int) -> tuple[int, int]:
        same = sum(set(values) <= set(offers[entry][column]) for column, values in step.picks.items())
        return same, sum(entry in fits for fits in each)

    if bookable := [entry for entry, offered in offers.items() if all(offered.values())]:
        entry = max(bookable, key=nearness)
        picks = {c: v if set(v) <= set(offers[entry][c]) else (offers[entry][c][0],) for c, v in step.picks.items()}
        listed = catalogue.by_id[entry]
        values = {c: v for c, v in step.values.items() if v in (app.fields[c].choices(listed) or (v,))}
        name = "ignoring the preference" if any(want.remembered for want in step.wants) else "the wrong entry"
        yield name, {"entry": entry, "picks": picks, "values": values}
