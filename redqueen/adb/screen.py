"""`screencap` and `uiautomator dump`: the two ways in which an adb agent looks."""

import re
from xml.etree import ElementTree

from redqueen.adb.device import Device, Unknown
from redqueen.world.gestures import HEIGHT, WIDTH
from redqueen.world.screen import CLICKABLE, Element
from redqueen.world.view import Observation

_TERMINALS = ("/dev/tty", "/dev/stdout")
_CLASSES = {
    "radio": "RadioButton",
    "checkbox": "CheckBox",
    "switch": "Switch",
    "button": "Button",
    "copy": "Button",
    "tab": "Button",
}
_FLAGS = (
    "checkable",
    "checked",
    "clickable",
    "enabled",
    "focusable",
    "focused",
    "scrollable",
    "long-clickable",
    "password",
    "selected",
)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_WHOLE = (0, 0, WIDTH, HEIGHT)
Bounds = tuple[int, int, int, int]


async def screencap(device: Device, arguments: list[str], _: bytes) -> bytes:
    words = [word for n, word in enumerate(arguments) if not word.startswith("-") and arguments[n - 1 : n] != ["-d"]]
    if "-p" not in arguments and not any(word.endswith(".png") for word in words):
        raise Unknown("screencap without -p", "screencap: only PNG is supported. Use -p.", 1)
    seen = await device.now()
    device.has_shown(seen.visible, seen.clipboard)
    return _written(device, next(iter(words), _TERMINALS[0]), seen.screenshot or b"")


async def uiautomator(device: Device, arguments: list[str], _: bytes) -> bytes:
    if arguments[:1] != ["dump"]:
        raise Unknown(" ".join(["uiautomator", *arguments[:1]]), "Unknown subcommand. Only dump is supported.", 1)
    path = next((word for word in arguments[1:] if not word.startswith("--")), "/sdcard/window_dump.xml")
    seen = await device.now()
    device.has_shown(seen.bounds, seen.clipboard)
    # The misspelling is Android's, and clients look for it.
    return (
        _written(device, path, _dump(seen, await device.package_in_front()))
        + f"UI hierchary dumped to: {path}\n".encode()
    )


def _written(device: Device, path: str, content: bytes) -> bytes:
    if path in _TERMINALS:
        return content
    device.store(path, content)
    return b""


def _dump(seen: Observation, package: str) -> bytes:
    """Only what is on display, as on a phone."""
    hierarchy = ElementTree.Element("hierarchy", rotation="0")

    def node(
        parent: ElementTree.Element, kind: str, bounds: Bounds, flags: set[str], **texts: str
    ) -> ElementTree.Element:
        attributes = {"index": str(len(parent)), "text": "", "resource-id": "", "class": f"android.widget.{kind}"}
        attributes |= {"package": package, "content-desc": ""} | {flag: str(flag in flags).lower() for flag in _FLAGS}
        attributes |= {name.replace("_", "-"): _NOT_IN_XML.sub("?", text) for name, text in texts.items()}
        return ElementTree.SubElement(parent, "node", attributes | {"bounds": "[{},{}][{},{}]".format(*bounds)})

    root = node(hierarchy, "FrameLayout", _WHOLE, {"enabled"})
    node(
        root,
        "TextView",
        (16, 34, WIDTH - 16, 76),
        {"enabled"},
        text=seen.screen.title,
        resource_id=f"{package}:id/title",
    )
    page = node(root, "ScrollView", _WHOLE, {"enabled", "scrollable"})
    for element in (element for element in seen.screen.elements() if element.id in seen.bounds):
        kind, flags, texts = _described(element, seen)
        node(page, kind, seen.bounds[element.id], flags, resource_id=f"{package}:id/{element.id}", **texts)
    for name in (name for name in seen.bounds if name.startswith("menu:")):
        node(root, "Button", seen.bounds[name], {"enabled", "clickable"}, text=name.removeprefix("menu:").capitalize())
    notes = [f"Clipboard: {seen.clipboard}"] * bool(seen.clipboard) + [seen.refusal] * bool(seen.refusal)
    for note in notes:
        node(root, "TextView", (8, 8, WIDTH - 8, 32), {"enabled"}, text=note)
    return (
        b"<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>"
        + ElementTree.tostring(hierarchy, "unicode").encode()
    )


def _described(element: Element, seen: Observation) -> tuple[str, set[str], dict[str, str]]:
    flags = {"enabled"} if element.enabled else set()
    if element.editable:
        flags |= {"clickable", "focusable", "long-clickable", *["focused"] * (seen.focus == element.id)}
        is_secret = element.style == "password"
        text = "\u2022" * len(element.value) if is_secret else element.value
        return (
            "EditText",
            flags | {*["password"] * is_secret},
            {"text": text, "content_desc": element.label, "hint": element.label},
        )
    if element.role == "legend" and element.style == "dropdown":
        chosen = next((e.label for e in seen.screen.elements() if e.group == element.id and e.selected), "")
        return "Spinner", flags | {"clickable", "focusable"}, {"text": chosen, "content_desc": element.label}
    if element.role in CLICKABLE:
        is_checkable = element.role in ("radio", "checkbox", "switch")
        flags |= {"clickable", "focusable", *["checkable"] * is_checkable}
        flags |= {"checked" if is_checkable else "selected"} if element.selected else set()
    return _CLASSES.get(element.role, "TextView"), flags, {"text": element.label, "content_desc": element.value}


COMMANDS = {"screencap": screencap, "uiautomator": uiautomator}
