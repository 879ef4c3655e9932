"""Drawing what an app lists: its catalogue, its records, reviews and messages."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from redqueen.seeding import shuffled
from redqueen.world.apps.catalogue import Catalogue, filled
from redqueen.world.apps.fields import spoken
from redqueen.world.apps.parts import Categories, Entries, RecordList, Reviews, Search, Thread
from redqueen.world.apps.records import Row, picks_in
from redqueen.world.apps.spec import AppSpec
from redqueen.world.apps.state import CancelRecord, ChangeRecord, Control, Drawn, Go, OpenEntry, Place
from redqueen.world.apps.table import CANCELLED, RECEIVED
from redqueen.world.screen import Element, ListStyle

SEARCH, RUN_SEARCH = "search", "run-search"
_FEWEST_TO_SORT = 4


def draw_search(part: Search, app: AppSpec, place: Place, query: str) -> Drawn:
    category = "" if app.forgetful else place.category
    results = Place(part.to, category=category, query=query)
    drawn: Drawn = [
        (Element(SEARCH, "searchbox", f"Search {app.catalogue.plural}", query), None),
        (Element(RUN_SEARCH, "button", "Search", style="secondary"), Go(results)),
    ]
    if category and place.query:
        everywhere = Element("category-all", "button", "Search all categories", style="link")
        drawn.append((everywhere, Go(replace(results, category=""))))
    return drawn


@lru_cache(256)
def _chips(page: str, categories: tuple[str, ...]) -> Drawn:
    named = {"all": "", **{str(n): name for n, name in enumerate(categories, 1)}}
    return [
        (Element(f"category-{n}", "button", name or "All", style="chip"), Go(Place(page, category=name)))
        for n, name in named.items()
    ]


def draw_categories(part: Categories, catalogue: Catalogue) -> Drawn:
    return _chips(part.to, tuple(catalogue.categories))


def draw_entries(part: Entries, catalogue: Catalogue, place: Place) -> Drawn:
    found = catalogue.search(place.query, place.category, place.sort, place.reversed)[: part.most]
    drawn = [_entry(n, catalogue.name(n), catalogue.summaries[n], part.style, part.to) for n in found]
    if not part.sortable:
        return drawn or [(Element("count", "text", "Nothing found"), None)]
    count = Element("count", "text", f"{len(found)} found" if found else "Nothing found")
    return [(count, None), *(_sorts(catalogue, place) if len(found) >= _FEWEST_TO_SORT else ()), *drawn]


@lru_cache(8192)
def _entry(number: int, name: str, summary: str, style: ListStyle, page: str) -> tuple[Element, Control | None]:
    return Element(f"entry-{number}", "button", name, summary, style=style), OpenEntry(page, number)


def _sorts(catalogue: Catalogue, place: Place) -> Iterator[tuple[Element, Control]]:
    """Each says which way it sorts, and a second tap turns that round."""
    for name, facet in catalogue.facets.items():
        if facet.numeric:
            is_on = place.sort == name
            way = "high to low" if facet.is_descending(is_on and place.reversed) else "low to high"
            chip = Element(f"sort-{name}", "button", f"Sort by {facet.noun}", way, selected=is_on, style="chip")
            yield chip, Go(replace(place, sort=name, reversed=is_on and not place.reversed))


def draw_records(part: RecordList, app: AppSpec, rows: Mapping[int, Row]) -> Iterator[Drawn]:
    """One section for each record that has buttons of its own."""
    if not rows:
        yield [(Element("empty", "text", f"You have no {app.record.noun}s."), None)]
    elif part.to and part.action == "open":
        yield [
            (Element(f"record-{n}", "button", *_described(part, app, row), style="row"), Go(Place(part.to, record=n)))
            for n, row in rows.items()
        ]
    else:
        yield from (_record(part, app, number, row) for number, row in rows.items())


def _record(part: RecordList, app: AppSpec, number: int, row: Row) -> Drawn:
    title, details = _described(part, app, row)
    drawn: Drawn = [
        (Element(f"record-{number}", "heading", title), None),
        (Element(f"record-{number}-details", "text", details), None),
    ]
    buttons: dict[str, Control] = {}
    if part.to and (app.entry(row[app.record.entry_column]) or not app.catalogue.by_id):
        buttons["Change"] = ChangeRecord(part.to, number)
    if part.cancels:
        buttons["Cancel"] = CancelRecord(number)
    is_live = row["status"] != CANCELLED
    for verb, control in buttons.items():
        button = Element(
            f"{verb.lower()}-{number}", "button", f"{verb} {app.record.noun}", enabled=is_live, style="secondary"
        )
        drawn.append((button, control if is_live else None))
    return drawn


def _described(part: RecordList, app: AppSpec, row: Row) -> tuple[str, str]:
    entry = row[app.record.entry_column]
    words = row_words(row) | {"entry": app.catalogue.name(entry) if app.entry(entry) else f"No. {entry}"}
    usual = ", ".join([*picked_labels(app, entry, picks_in(app, row)), row["status"]])
    return filled(part.title, words), filled(part.details, words) or usual


def row_words(row: Row) -> dict[str, str]:
    return {column: spoken(str(value or "")) for column, value in row.items()}


def picked_labels(app: AppSpec, entry: int, picks: Mapping[str, Sequence[str]]) -> Iterator[str]:
    for pick in app.picks:
        picked = picks.get(pick.column, ())
        labels = {option.value: option.label for option in pick.offered(app.entry(entry))} if picked else {}
        for value in dict.fromkeys(picked):
            quantity = picked.count(value)
            yield f"{quantity} \u00d7 " * (quantity > 1) + (labels.get(value) or spoken(value))


def draw_reviews(part: Reviews, entry: int) -> Drawn:
    chosen = shuffled(part.reviews, "reviews", entry)[: part.most]
    return [(Element(f"review-{n}", "review", review.text, review.by), None) for n, review in enumerate(chosen, 1)]


def draw_thread(part: Thread, app: AppSpec, entry: int, rows: Mapping[int, Row]) -> Drawn:
    if not app.entry(entry):
        return []
    name, earlier = app.catalogue.name(entry), app.entry(entry).get(part.source or "", [])
    messages = [
        Element(f"earlier-{n}", "message", str(text), name)
        for n, text in enumerate(earlier if isinstance(earlier, list) else [earlier], 1)
    ]
    for number, row in rows.items():
        if row[app.record.entry_column] == entry:
            address, text = f"message-{number}", str(row.get(app.record.text_column or "") or "")
            is_theirs = row["status"] == RECEIVED
            messages.append(Element(address, "message", text, name) if is_theirs else own_message(address, text))
    return [(message, None) for message in messages]


def own_message(address: str, text: str) -> Element:
    return Element(address, "message", text, "You", style="sent")
