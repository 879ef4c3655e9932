"""What a request asks of a catalogue entry: in words, and as the entries that fit."""

from collections.abc import Iterable
from string import Template

from redqueen.world.apps.catalogue import Catalogue, Entry, Facet
from redqueen.world.apps.spec import AppSpec
from redqueen.world.task import Book, Want


def facets(catalogue: Catalogue) -> dict[str, Facet]:
    """An app that declares none can still be filtered by its categories."""
    plain = Facet(noun=catalogue.category.replace("_", " "), equals="listed under $value")
    return catalogue.facets or {catalogue.category: plain}


def words(catalogue: Catalogue, want: Want) -> str:
    if want.attribute == catalogue.title:
        return want.value
    return Template(getattr(facets(catalogue)[want.attribute], want.relation)).safe_substitute(value=want.value)


def values_of(entry: Entry, attribute: str) -> list[str]:
    held = entry[attribute]
    return [str(value) for value in held] if isinstance(held, list) else [str(held)]


def fitting(catalogue: Catalogue, wants: Iterable[Want]) -> list[int]:
    entries = catalogue.by_id
    # "The cheapest" is among those that meet the rest.
    for want in sorted(wants, key=lambda want: want.relation in ("highest", "lowest")):
        if want.relation == "equals":
            entries = {n: entry for n, entry in entries.items() if want.value in values_of(entry, want.attribute)}
            continue
        sign = 1 if want.relation in ("at_least", "highest") else -1
        scores = {n: sign * float(entry[want.attribute]) for n, entry in entries.items()}
        least = sign * float(want.value) if want.value else max(scores.values(), default=0)
        entries = {n: entry for n, entry in entries.items() if scores[n] >= least}
    return list(entries)


def described(app: AppSpec, booking: Book) -> set[int]:
    """The entries that fit the request, and offer whatever else it names."""
    return {
        entry for entry in fitting(app.catalogue, booking.wants) if _offers(app, app.catalogue.by_id[entry], booking)
    }


def _offers(app: AppSpec, entry: Entry, booking: Book) -> bool:
    for pick in app.picks:
        said = booking.said.get(pick.column)
        meant = [option for option in pick.offered(entry) if said is None or option.is_meant_by(said)]
        if len(meant) < (len(set(booking.picks[pick.column])) if said else 1):
            return False
    return all(
        booking.values[column] in field.choices(entry)
        for column, field in app.fields.items()
        if field.options_from and column in booking.said
    )
