"""A screen as HTML. Every text is escaped here, so the page needs no trust in an app or a model."""

from collections.abc import Collection
from functools import cache
from html import escape
from pathlib import Path

from redqueen.seeding import derive
from redqueen.world.screen import Element, Screen, Section

_SYSTEM_COLOUR = "#1f2937"
_MAIN_BUTTONS = ("continue", "submit")


@cache
def asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def document(script: str = "", connect: str = "'none'") -> str:
    """The empty page that screens are shown in. It can load nothing."""
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; connect-src {connect}"
    return (
        f'<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="{policy}">'
        f'<meta name="viewport" content="width=412"><title>Phone</title><style>{asset("page.css")}</style>'
        f"<script>{asset('page.js')}{script}</script><body></body>"
    )


def markup(screen: Screen, colour: str, clipboard: str = "", marked: Collection[str] = ()) -> str:
    """`marked` elements get the class `marked`, for a report to point at."""
    is_launcher = screen.page == "launcher"
    back = '<button class="back" data-system="back" aria-label="Back">&#8592;</button>' * (not is_launcher)
    sections = "".join(_section(section, is_launcher, marked) for section in screen.sections)
    return (
        f'<div class="phone {screen.page}" style="--colour: {_SYSTEM_COLOUR if screen.page == "imy" else colour}">'
        '<header><div class="bar"><span>9:41</span><span>5G 100%</span></div>'
        f'<div class="top">{back}<div><div class="brand">{escape(screen.app)}</div>'
        f"<h1>{escape(screen.title)}</h1></div></div></header><main>{sections}</main>"
        + f"<footer><b>Clipboard</b> {escape(clipboard)}</footer>" * bool(clipboard)
        + "</div>"
    )


def _section(section: Section, is_launcher: bool, marked: Collection[str]) -> str:
    is_bare = section[0].role in ("button", "searchbox")
    elements = "".join(_element(element, is_launcher, " marked" * (element.id in marked)) for element in section)
    return f'<section class="{"bare" * is_bare}">{elements}</section>'


def _element(element: Element, is_launcher: bool, mark: str) -> str:
    label, value, identity = escape(element.label), escape(element.value), f'data-id="{escape(element.id)}"'
    if element.editable:
        hint = f' placeholder="{label}"' * (element.role == "searchbox")
        # A parser drops a newline that directly follows the tag, so it is given one to drop.
        box = f'<textarea class="{"multiline" * element.multiline}" aria-label="{label}" spellcheck="false"{hint}>'
        return (
            f'<div class="field {element.role}{mark}" {identity}><span class="label">{label}</span>'
            f"{box}\n{value}</textarea></div>"
        )
    if element.role not in ("button", "copy", "radio", "checkbox"):
        return f'<div class="{element.role}{mark}" {identity}>{label}</div>'

    kind = _kind_of_button(element, is_launcher)
    content = label + f"<small>{value}</small>" * bool(value)
    if kind in ("icon", "entry"):
        initial = escape(element.label.rpartition(". ")[2][:1])
        tile = f'<span class="tile" style="--hue: {derive(element.label) % 360}" aria-hidden="true">{initial}</span>'
        content = f"{tile}<span>{content}</span>"
    state = f' role="{element.role}" aria-checked="{str(element.selected).lower()}"' * bool(element.group)
    # Not the `disabled` attribute, which would swallow the tap: the app answers it with the reason.
    classes = kind + " selected" * element.selected + " disabled" * (not element.enabled) + mark
    return f'<button class="{classes}" {identity}{state}>{content}</button>'


def _kind_of_button(element: Element, is_launcher: bool) -> str:
    if is_launcher:
        return "icon"
    if element.group or element.id.startswith(("category-", "sort-")):
        return "chip"
    if element.id.startswith("entry-"):
        return "entry"
    return "primary" if element.id in _MAIN_BUTTONS else "secondary"
