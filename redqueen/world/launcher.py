"""The phone's home screen."""

from collections.abc import Sequence

from redqueen.world import imy_screen
from redqueen.world.apps.spec import AppSpec
from redqueen.world.events import IMY
from redqueen.world.screen import SYSTEM_COLOUR, Element, Screen

LAUNCHER = "launcher"
FIRST_ICON = "app"


def launcher_screen(apps: Sequence[AppSpec]) -> Screen:
    first, *others = apps
    icons = [(FIRST_ICON, first.name, first.colour), (IMY, imy_screen.NAME, SYSTEM_COLOUR)]
    icons += [(f"app-{app.id}", app.name, app.colour) for app in sorted(others, key=lambda app: app.name.casefold())]
    section = tuple(Element(address, "button", name, style="app", colour=colour) for address, name, colour in icons)
    return Screen("Phone", LAUNCHER, "Apps", (section,))
