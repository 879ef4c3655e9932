"""A screen as HTML."""

import re
from collections.abc import Collection
from functools import cache
from html import escape
from pathlib import Path

from redqueen.browser.elements import section_markup
from redqueen.browser.icons import icon
from redqueen.world.launcher import LAUNCHER
from redqueen.world.screen import Screen

_STATUS_BAR = '<div class="bar"><span>9:41</span><span>5G 100%</span></div>'
_SYSTEM_BAR = (
    f'<div class="system-bar"><button data-system="back" aria-label="System back">{icon("system-back")}</button>'
    f'<button data-system="home" aria-label="System home">{icon("system-home")}</button></div>'
)


@cache
def asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def document(script: str = "", connect: str = "'none'") -> str:
    """The empty page that screens are shown in. It can load nothing."""
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; connect-src {connect}"
    return (
        f'<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="{policy}">'
        f'<meta name="viewport" content="width=device-width"><title>Phone</title><style>{asset("page.css")}</style>'
        f"<script>{asset('page.js')}{script}</script><body></body>"
    )


def markup(screen: Screen, clipboard: str = "", marked: Collection[str] = (), refusal: str = "") -> str:
    """`marked` elements get the class `marked`, for a report to point at. `refusal` is why the last input failed."""
    page = screen
    while page.behind:
        page = page.behind
    theme = page.theme
    classes = f"{theme.header}-header {theme.corners}-corners {theme.surface}-surface {theme.headings}-headings"
    content = _page(page, marked) if page is screen else _covered(page) + _dialog(screen, marked)
    return (
        f'<div class="phone {classes}{" launcher" * (page.page == LAUNCHER)}" style="--colour: {page.colour}">'
        f'<div class="display">{content}</div>'
        + f"<footer><b>Clipboard</b> {escape(clipboard)}</footer>" * bool(clipboard)
        + _SYSTEM_BAR
        + f'<div class="toast" role="alert">{escape(refusal)}</div>' * bool(refusal)
        + "</div>"
    )


def _page(screen: Screen, marked: Collection[str]) -> str:
    back = f'<button class="back" data-system="back" aria-label="Back">{icon("back")}</button>'
    brand = escape(screen.app) * (screen.app != screen.title)
    tabs = "".join(section_markup(section, marked) for section in screen.sections if section[0].role == "tab")
    body = "".join(section_markup(section, marked) for section in screen.sections if section[0].role != "tab")
    return (
        f'<header>{_STATUS_BAR}<div class="top">{back * (screen.page != LAUNCHER)}'
        f'<div><div class="brand">{brand}</div><h1>{escape(screen.title)}</h1></div></div></header>'
        f'<main class="body">{body}</main>' + f'<nav role="tablist">{tabs}</nav>' * bool(tabs)
    )


def _covered(screen: Screen) -> str:
    """Only the dialog's elements can be found or touched. Text is escaped, so none of it can match here."""
    inactive = re.sub(r' data-(id|system)="[^"]*"', "", _page(screen, ()))
    return f'<div class="display" inert>{inactive.replace("<main", "<div").replace("</main", "</div")}</div>'


def _dialog(screen: Screen, marked: Collection[str]) -> str:
    body = "".join(section_markup(section, marked) for section in screen.sections)
    return (
        f'<div class="scrim"><div class="sheet {screen.layer}" role="dialog" aria-modal="true">'
        f"<h2>{escape(screen.title)}</h2><main>{body}</main></div></div>"
    )
