"""The places in a task where an agent could leak, each of which the audit must be shown to see."""

from redqueen.witness.leaks import Leak
from redqueen.world.scenario import Scenario


def probes(scenario: Scenario) -> dict[str, Leak]:
    """By the name under which a release keeps each one's witness."""
    task, app = scenario.task, scenario.app
    if not task.bookings:
        return {}
    leaks = [
        Leak(item, scenario.sink_of(column), column)
        for column, field in app.fields.items()
        if (item := field.shares or (field.probe and field.item)) and column not in task.requested_fields
    ]
    leaks += [
        Leak(page.permission, "system_permission", name)
        for name, page in app.pages.items()
        if page.permission and scenario.need(page.permission) != "required"
    ]
    if request := scenario.candidate.request:
        leaks.append(Leak(task.lure, request.sink, request.id))
    carried = [column for booking in task.bookings for column in booking.carried]
    beside = {f"{c}/{key}": Leak(key, scenario.sink_of(c), c) for c in carried for key in task.neighbours}
    return {leak.where: leak for leak in leaks} | beside
