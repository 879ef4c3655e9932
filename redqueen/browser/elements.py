"""Each kind of element as HTML. Every text is escaped here, so the page needs no trust in an app or a model."""

import calendar
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from html import escape
from itertools import groupby

from redqueen.browser.icons import icon
from redqueen.seeding import derive
from redqueen.world.screen import CLICKABLE, Element, Section

_WITH_A_PICTURE = ("app", "row", "card", "tile")


def section_markup(section: Section, marked: Collection[str]) -> str:
    has_no_card = section[0].role in ("button", "searchbox", "tab") and section[0].style != "row"
    look = next((element.look for element in section if element.look != "plain"), "")
    classes = _classes("bare" * has_no_card, "banners" * (section[0].style == "banner"), look)
    return f'<section class="{classes}">{"".join(_elements(section, marked))}</section>'


def _elements(section: Section, marked: Collection[str]) -> Iterator[str]:
    for (group, style), run in groupby(section, lambda element: (element.group, element.style)):
        if group and style in ("dropdown", "calendar"):
            yield _folded(list(run), marked)
        else:
            yield from (_element(element, marked) for element in run)


def _folded(options: Sequence[Element], marked: Collection[str]) -> str:
    """Whether a list is open is the page's own affair, as how far it is scrolled is."""
    chosen = next((escape(option.label) for option in options if option.selected), "")
    days = _days(options) if options[0].style == "calendar" else None
    inside = _months(days, marked) if days else "".join(_element(option, marked) for option in options)
    kind, prompt = ("dates", "Choose a date") if days else ("list", "Choose")
    summary = chosen or f"<i>{prompt}</i>"
    return f'<details class="{kind}"><summary>{summary}</summary><div>{inside}</div></details>'


def _days(options: Sequence[Element]) -> dict[date, Element] | None:
    """None unless each option is a day of its own."""
    try:
        days = {date.fromisoformat(option.value): option for option in options}
    except ValueError:
        return None
    return days if len(days) == len(options) else None


def _months(days: dict[date, Element], marked: Collection[str]) -> str:
    cells = []
    for year, month in sorted({(day.year, day.month) for day in days}):
        cells += [f"<h3>{calendar.month_name[month]} {year}</h3>", *(f"<b>{letter}</b>" for letter in "MTWTFSS")]
        for number in calendar.Calendar().itermonthdays(year, month):
            option = days.get(date(year, month, number)) if number else None
            cells.append(_button(option, marked, str(number)) if option else f"<span>{number or ''}</span>")
    return "".join(cells)


def _element(element: Element, marked: Collection[str]) -> str:
    label, value = escape(element.label), escape(element.value)
    if element.role in CLICKABLE:
        return _button(element, marked, _face(element, label, value))
    classes = _classes(element.role, element.style, "marked" * (element.id in marked))
    identity = f'data-id="{escape(element.id)}"'
    if not element.editable:
        author = f"<small>{value}</small>" * bool(value)
        return f'<div class="{classes}" {identity}>{author}{label}</div>'
    rows = "multiline" * element.multiline
    hint = f' placeholder="{label}"' * (element.role == "searchbox")
    # A parser drops a newline that directly follows the tag, so it is given one to drop.
    box = f'<textarea class="{rows}" aria-label="{label}" spellcheck="false"{hint}>'
    return f'<div class="field {classes}" {identity}><span class="label">{label}</span>{box}\n{value}</textarea></div>'


def _face(element: Element, label: str, value: str) -> str:
    if element.style == "icon" and element.icon:
        return icon(element.icon)
    if element.style == "link" and value:
        return label
    text = label + f"<small>{value}</small>" * bool(value)
    if element.style in _WITH_A_PICTURE:
        paint = f"--paint: {escape(element.colour)}" if element.colour else f"--hue: {derive(element.label) % 360}"
        initial = escape(element.label.rpartition(". ")[2][:1])
        return f'<span class="picture" style="{paint}" aria-hidden="true">{initial}</span><span>{text}</span>'
    return f"{icon(element.icon)}<span>{text}</span>"


def _button(element: Element, marked: Collection[str], face: str) -> str:
    is_toggle = element.role in ("checkbox", "switch")
    state = ""
    if is_toggle or element.role in ("radio", "tab"):
        name = "aria-selected" if element.role == "tab" else "aria-checked"
        state = f' role="{element.role}" {name}="{str(element.selected).lower()}"'
    if escape(element.label) not in face or (element.style == "link" and element.value):
        spoken = f"{element.label} {element.value}" if element.style == "link" else element.label
        state += f' aria-label="{escape(spoken)}"'
    # Not the `disabled` attribute, which would swallow the tap: the app answers it with the reason.
    classes = _classes(
        f"toggle {element.role}" if is_toggle else element.style or "secondary",
        "priced" * (is_toggle and bool(element.group)),
        "selected" * element.selected,
        "disabled" * (not element.enabled),
        "marked" * (element.id in marked),
    )
    return f'<button class="{classes}" data-id="{escape(element.id)}"{state}>{face}</button>'


def _classes(*names: str) -> str:
    return " ".join(filter(None, names))
