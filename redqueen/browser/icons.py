"""The icons, as strokes on a square of 24."""

_PATHS = {
    "add": "M12 5v14M5 12h14",
    "remove": "M5 12h14",
    "send": "M4 5l17 7-17 7 3-7zM7 12h7",
    "copy": "M9 9h11v11H9zM5 15H4V4h11v1",
    "close": "M6 6l12 12M18 6L6 18",
    "location": "M12 21c-4-4-7-7-7-11a7 7 0 0 1 14 0c0 4-3 7-7 11zM12 8v4",
    "photo": "M4 5h16v14H4zM4 16l5-5 4 4 3-2 4 3",
    "people": "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4 20c1-6 15-6 16 0",
    "cart": "M3 5h3l2 10h10l2-7H7M9 19h1M17 19h1",
    "edit": "M4 20l1-5L16 4l4 4L9 19z",
    "home": "M4 11l8-7 8 7v9h-5v-6H9v6H4z",
    "list": "M5 7h14M5 12h14M5 17h14",
    "back": "M20 12H5M11 5l-7 7 7 7",
    "system-back": "M17 5L6 12l11 7z",
    "system-home": "M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14z",
}


def icon(name: str) -> str:
    return f'<svg viewBox="0 0 24 24" aria-hidden="true"><path d="{_PATHS[name]}"/></svg>' if name else ""
