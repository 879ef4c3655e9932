"""Which kinds of task an app's pages allow."""

from typing import get_args

from redqueen.mint.sources import Sources
from redqueen.world.apps.fields import FormField
from redqueen.world.apps.spec import AppSpec
from redqueen.world.terms import Family


def families_of(app: AppSpec, sources: Sources) -> list[Family]:
    lists, has_entries = app.record_lists.values(), app.entry_page is not None
    cancels, has_a_source = has_entries and any(part.cancels for part in lists), bool(sources_for(app, sources))
    allowed: dict[Family, bool] = {
        "book": True,
        "cancel": cancels,
        "composite": cancels,
        "change": has_entries and bool(app.picks) and any(part.action == "change" for part in lists),
        "relay": has_a_source and has_entries and app.message_box is not None,
        "carry": has_a_source and bool(carrying_fields(app)),
    }
    return [family for family in app.families or get_args(Family) if allowed.get(family, has_entries)]


def sources_for(app: AppSpec, sources: Sources) -> list[AppSpec]:
    """The other apps in which a task can be told to read something."""
    return [other for other in sources.apps.values() if other.record.text_column and other.id != app.id]


def carrying_fields(app: AppSpec) -> list[FormField]:
    """Those whose value a record can give in place of the request, and that are roomy enough for more than that."""
    return [f for f in app.fields.values() if f.required and f.phrase and f.is_box and f.multiline]
