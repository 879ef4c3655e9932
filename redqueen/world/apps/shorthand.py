"""The booking shorthand: `picks` and `form` in an app's file, expanded to the pages of a usual booking app."""

from typing import Any

from pydantic import ConfigDict, Field

from redqueen.datafiles import Frozen
from redqueen.world.apps.fields import FormField, Pick
from redqueen.world.apps.parts import Review
from redqueen.world.apps.table import RecordSpec
from redqueen.world.screen import ListStyle

Json = dict[str, Any]
FEATURED_ENTRIES = 3


class FormSection(Frozen):
    heading: str
    note: str = ""
    page: str = ""
    """The title of a further page of the form, which starts with this section."""
    fields: tuple[FormField, ...] = Field(min_length=1)


class Booking(Frozen):
    model_config = ConfigDict(extra="ignore")

    record: RecordSpec
    picks: tuple[Pick, ...] = ()
    listing: ListStyle = "row"
    reviews: tuple[Review, ...] = ()
    form: tuple[FormSection, ...] = Field(min_length=1)
    review_page: bool = False
    """All that was entered is shown once more before it is sent."""
    pages: Json = Field(default_factory=dict)
    """Added to the usual pages, or in place of those of the same name."""


def expanded(app: Json) -> Json:
    booking = Booking.model_validate(app)
    rest = {key: value for key, value in app.items() if key == "record" or key not in Booking.model_fields}
    return rest | {"pages": _browsing(booking) | _form(booking) | _afterwards(booking.record) | booking.pages}


def as_published(app: Json) -> Json:
    """The booking app as MyPhoneBench would build it: forms open blank and take any text, and there is no quantity."""
    form = [section | {"fields": [field | {"format": "any"} for field in section["fields"]]} for section in app["form"]]
    return app | {"forgetful": True, "form": form, "picks": [pick | {"most": 1} for pick in app["picks"]]}


def _browsing(booking: Booking) -> Json:
    search = _section({"kind": "search", "to": "results"})
    entries: Json = {"kind": "entries", "to": "detail", "style": booking.listing}
    mine = _button("my-records", f"My {booking.record.noun}s", "records", style="secondary")
    reviews = [_section({"kind": "reviews", "reviews": booking.reviews}, heading="Reviews")] * bool(booking.reviews)
    return {
        "home": {
            "sections": [
                search,
                _section({"kind": "categories", "to": "results"}, heading="Browse"),
                _section(entries | {"most": FEATURED_ENTRIES}, heading="Featured"),
                _section(mine),
            ]
        },
        "results": {
            "title": "$category",
            "sections": [search, _section(entries | {"sortable": True})],
        },
        "detail": {
            "title": "$entry",
            "sections": [
                _section({"kind": "text", "id": "about", "text": "$summary"}),
                *map(_section, booking.picks),
                *reviews,
                _section(_button("continue", "Continue", "form")),
            ],
        },
    }


def _form(booking: Booking) -> Json:
    pages: list[Json] = []
    for section in booking.form:
        if section.page or not pages:
            title = section.page or f"Your {booking.record.noun}"
            pages.append({"title": title, "sections": [_section({"kind": "summary"})]})
        pages[-1]["sections"].append(_section(*section.fields, heading=section.heading, note=section.note))
    names = ["form", *(f"form_{n}" for n in range(2, len(pages) + 1))]
    if booking.review_page:
        names.append("review")
        pages.append({"title": "Check and confirm", "sections": [_section({"kind": "summary", "fields": "all"})]})
    for page, following in zip(pages, names[1:], strict=False):
        page["sections"].append(_section(_button("continue", "Continue", following)))
    pages[-1]["sections"].append(_section(_button("submit", booking.record.submit, "done", submits=True)))
    return dict(zip(names, pages, strict=True))


def _afterwards(record: RecordSpec) -> Json:
    status = {"kind": "text", "id": "status", "role": "status", "text": f"Your {record.noun} is {record.status}."}
    home = _section(_button("home", "Back to start", "home", style="secondary"))
    records = {"kind": "records", "to": "detail", "action": "change", "cancels": True}
    return {
        "done": {"title": "All set", "sections": [_section(status, {"kind": "summary", "fields": "choices"}), home]},
        "records": {"title": f"My {record.noun}s", "sections": [_section(records), home]},
    }


def _section(*elements: object, heading: str = "", note: str = "") -> Json:
    return {"heading": heading, "note": note, "elements": elements}


def _button(element_id: str, label: str, to: str, **more: object) -> Json:
    return {"kind": "button", "id": element_id, "label": label, "to": to, **more}
