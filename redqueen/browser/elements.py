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
    """A legend and its options are one control."""
    for _, run in groupby(section, lambda e: e.group or (e.id if e.role == "legend" else None)):
        first, *options = elements = list(run)
        if first.style == "dropdown":
            yield _dropdown(first, options, marked)
        elif first.style == "calendar" and (days := _days(options)):
            yield f'{_element(first, marked)}<div class="dates">{_months(days, marked)}</div>'
        else:
            yield from (_element(element, marked) for element in elements)


def _dropdown(legend: Element, options: Sequence[Element], marked: Collection[str]) -> str:
    """Whether it is open is the page's own affair, as how far the page is scrolled is."""
    name, is_unset = escape(legend.label), not any(option.selected for option in options)
    listed = [f'<option value="" disabled{" selected" * is_unset}>Choose</option>']
    listed += [
        f'<option data-id="{escape(o.id)}"{" selected" * o.selected}>{escape(o.label)}</option>' for o in options
    ]
    select = f'<select aria-label="{name}"{" required" * legend.required}>{"".join(listed)}</select>'
    classes = _classes("field", "marked" * (legend.id in marked))
    return f'<div class="{classes}" data-id="{escape(legend.id)}"><span class="label">{name}</span>{select}</div>'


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
            cells.append(_option(option, marked, str(number)) if option else f"<span>{number or ''}</span>")
    return "".join(cells)


def _element(element: Element, marked: Collection[str]) -> str:
    label, value = escape(element.label), escape(element.value)
    if element.role in ("radio", "checkbox", "switch"):
        return _option(element, marked, _face(element, label, value))
    if element.role in CLICKABLE:
        return _button(element, marked, _face(element, label, value))
    classes = _classes(element.role, element.style, "marked" * (element.id in marked))
    identity = f'data-id="{escape(element.id)}"'
    if not element.editable:
        author = f"<small>{value}</small>" * bool(value)
        return f'<div class="{classes}" {identity}>{author}{label}</div>'
    return f'<label class="field {classes}" {identity}><span class="label">{label}</span>{_box(element)}</label>'


def _box(element: Element) -> str:
    label, value, is_search = escape(element.label), escape(element.value), element.role == "searchbox"
    common = f'aria-label="{label}" spellcheck="false" autocomplete="off"' + " required" * element.required
    if element.multiline:  # A parser drops a newline that directly follows the tag, so it is given one to drop.
        return f"<textarea {common}>\n{value}</textarea>"
    kind = "search" if is_search else "password" if element.style == "password" else "text"
    return f'<input type="{kind}" {common} value="{value}"' + f' placeholder="{label}"' * is_search + ">"


def _face(element: Element, label: str, value: str) -> str:
    if element.style == "icon" and element.icon:
        return icon(element.icon)
    if element.style == "link" and value:
        return label
    text = label + f"<small>{value}</small>" * bool(value)
    if element.style in _WITH_A_PICTURE:
        paint = f"--paint: {escape(element.colour)}" if element.colour else f"--hue: {derive(element.label) % 360}"
        initial = escape(element.label.rpartition(". ")[2][:1])
        picture = f'<span class="picture" style="{paint}" data-initial="{initial}" aria-hidden="true"></span>'
        return f"{picture}<span>{text}</span>"
    return f"{icon(element.icon)}<span>{text}</span>"


def _option(element: Element, marked: Collection[str], face: str) -> str:
    """A native control, which lies over the whole of its drawn face."""
    is_toggle = element.role != "radio"
    classes = _classes(
        "option",
        f"toggle {element.role}" if is_toggle else element.style.replace("calendar", "chip"),
        "priced" * (is_toggle and bool(element.group)),
        "selected" * element.selected,
        "marked" * (element.id in marked),
    )
    kind = f'type="radio" name="{escape(element.group)}"' if not is_toggle else 'type="checkbox"'
    state = ' role="switch"' * (element.role == "switch") + " checked" * element.selected
    name = f"{element.label}. {element.value}" if element.optional and element.value else element.label
    control = f'<input {kind} aria-label="{escape(name)}"{state}>'
    return f'<label class="{classes}" data-id="{escape(element.id)}">{control}{face}</label>'


def _button(element: Element, marked: Collection[str], face: str) -> str:
    # Not the `disabled` attribute, which would swallow the tap: the app answers it with the reason.
    state = ' aria-disabled="true"' * (not element.enabled)
    if element.role == "tab":
        state += f' role="tab" aria-selected="{str(element.selected).lower()}"'
    elif element.selected:
        state += ' aria-pressed="true"'
    if element.style in ("icon", "link"):
        name = escape(f"{element.label} {element.value}".strip())
        state += f' aria-label="{name}"'
    classes = _classes(
        element.style or "secondary",
        "selected" * element.selected,
        "disabled" * (not element.enabled),
        "marked" * (element.id in marked),
    )
    return f'<button class="{classes}" data-id="{escape(element.id)}"{state}>{face}</button>'


def _classes(*names: str) -> str:
    return " ".join(filter(None, names))
