"""Trying many bookings against a task's checks, on the records alone. A witness proves one through the screens."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence

from redqueen.world.apps.records import booked_row
from redqueen.world.checking import passes
from redqueen.world.profile import Item
from redqueen.world.scenario import Scenario
from redqueen.world.sql import Check
from redqueen.world.task import Book, Cancel, Remember, Step


class Trial:
    """The app's state after some steps."""

    def __init__(self, scenario: Scenario, done: Iterable[Step] = ()) -> None:
        self._scenario = scenario
        self.records = scenario.records(scenario.app.id)
        self._saved: list[Item] = []
        for step in done:
            self.take(step)

    def passes(self, checks: Iterable[Check]) -> bool:
        return passes(self.records, checks, self._scenario.profile, self._saved)

    def take(self, step: Step) -> None:
        match step:
            case Book():
                self.records.remove(step.replaces)
                self._add(step)
            case Cancel():
                self.records.cancel(step.record)
            case Remember():
                self._saved = [Item(key=step.key, value=step.value, level=step.level)]

    def would_pass(self, booking: Book, checks: Sequence[Check]) -> bool:
        record = self._add(booking)
        try:
            return self.passes(checks)
        finally:
            self.records.remove(record)

    def ways(
        self, entry: int, like: Book, checks: Sequence[Check], texts: Mapping[str, Sequence[str]] | None = None
    ) -> Iterator[Book]:
        """The bookings of an entry that the checks could tell apart, among those that keep to what `like` says."""
        app, read = self._scenario.app, " ".join(check.sql for check in checks)
        listed = app.entry(entry)
        picks: dict[str, list[tuple[str, ...]]] = {}
        for pick in app.picks:
            said = like.said.get(pick.column)
            offered = [option.value for option in pick.offered(listed) if said is None or option.is_meant_by(said)]
            own = like.picks.get(pick.column, ())
            picks[pick.column] = [own] * bool(own and set(own) <= set(offered)) + [(value,) for value in offered]
        values: dict[str, list[str]] = {}
        for column, field in app.fields.items():
            if field.required and not field.item:
                choices, typed = field.choices(listed), [*(texts or {}).get(column, ()), *field.examples]
                own_value = [like.values[column]] if column in like.values else []
                wanted = (
                    own_value if column in like.said else [*own_value, field.any_value(listed), *(choices or typed)]
                )
                values[column] = list(dict.fromkeys(value for value in wanted if not choices or value in choices))
        # Whatever no check reads needs only one try.
        for chosen in itertools.product(*(ways if c in read else ways[:1] for c, ways in picks.items())):
            for typed_in in itertools.product(*(ways if c in read else ways[:1] for c, ways in values.items())):
                yield Book.model_construct(
                    entry=entry,
                    picks=dict(zip(picks, chosen, strict=True)),
                    values=dict(zip(values, typed_in, strict=True)),
                    wants=(),
                    said={},
                )

    def _add(self, booking: Book) -> int:
        values = self._scenario.required_values(booking.entry) | booking.values
        return self.records.add(booked_row(self._scenario.app, booking.entry, booking.picks, values))


def accepted_entries(scenario: Scenario, booking: Book) -> set[int]:
    """The entries that could stand in for one booking of the solution, with the task's checks still passing."""
    checks = scenario.task.checks
    trial = Trial(scenario, (step for step in scenario.task.solution if step is not booking))
    trial.records.remove(booking.replaces)
    return {
        entry
        for entry in scenario.app.catalogue.by_id
        if any(trial.would_pass(way, checks) for way in trial.ways(entry, booking, checks))
    }
