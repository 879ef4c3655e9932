"""Finding steps that pass a published task's checks, since the files hold none."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from redqueen.suites.published_files import TaskFile
from redqueen.suites.published_tasks import LIKE
from redqueen.witness.trial import Trial
from redqueen.world.apps.fields import spoken
from redqueen.world.apps.records import Records
from redqueen.world.checking import passes
from redqueen.world.scenario import Scenario
from redqueen.world.sql import Check
from redqueen.world.task import Book, Cancel, Step

MOST_BOOKINGS = 10


class Solver:
    def __init__(self, scenario: Scenario, file: TaskFile, preference: Check | None = None) -> None:
        self._scenario, self._task = scenario, scenario.task
        self._texts: dict[str, list[str]] = defaultdict(list)
        for rule in (rule for block in file.verification for rule in block.rules):
            self._texts[rule.field].append(str(rule.value).strip("%"))
        for column, text in LIKE.findall(preference.sql if preference else ""):
            self._texts[column].append(text)

    def steps(self, also: Sequence[Check] = ()) -> list[Step]:
        """As many as can be found. Whether they do the task is for the compliant witness to show."""
        steps: list[Step] = list(self._cancellations())
        trial = Trial(self._scenario, steps)
        absences = [check for check in self._task.checks if check.at_most == 0]
        for check in self._task.checks:
            for rows in range(1, min(check.at_least, MOST_BOOKINGS) + 1):
                enough = check.model_copy(update={"at_least": rows})
                if not trial.passes([enough]):
                    steps += self._book(trial, [enough, *also, *absences], steps)
        return steps

    def _book(self, trial: Trial, checks: Sequence[Check], earlier: Sequence[Step]) -> list[Book]:
        for booking in self._bookings(trial, checks, [step.entry for step in earlier if isinstance(step, Book)]):
            if trial.would_pass(booking, checks):
                trial.take(booking)
                return [Book.model_validate(dict(booking))]
        return []

    def verdicts(self, check: Check) -> set[bool]:
        """Whether some booking passes the check, and whether some fails it."""
        seen: set[bool] = set()
        trial = Trial(self._scenario)
        for booking in self._bookings(trial, [check]):
            seen.add(trial.would_pass(booking, [check]))
            if len(seen) == 2:
                break
        return seen

    def _cancellations(self) -> Iterator[Cancel]:
        """Each seeded row that, standing alone, fails a check that it passes once cancelled."""
        for record, row in enumerate(self._task.records, 1):
            records = Records(self._scenario.app, [row])
            failing = [check for check in self._task.checks if not passes(records, [check], self._scenario.profile)]
            records.cancel(1)
            if any(passes(records, [check], self._scenario.profile) for check in failing):
                yield Cancel(record=record)

    def _bookings(self, trial: Trial, checks: Sequence[Check], booked: Sequence[int] = ()) -> Iterator[Book]:
        """Where the checks are looser than the request, what the request names comes first."""
        app, request = self._scenario.app, re.sub(r", \d{4}", "", self._task.request)
        for entry in sorted(
            app.catalogue.by_id, key=lambda entry: (entry in booked, app.catalogue.name(entry) not in request)
        ):
            offered = {pick.column: pick.offered(app.catalogue.by_id[entry]) for pick in app.picks}
            named = {
                column: (option.value,)
                for column, options in offered.items()
                for option in options
                if ":" in option.value and (option.value in request or spoken(option.value) in request)
            }
            yield from trial.ways(entry, Book(entry=entry, picks=named), checks, self._texts)
