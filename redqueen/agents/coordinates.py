"""Each model family's way of naming a point on the screenshot."""

import math
from dataclasses import dataclass

from redqueen.world.gestures import HEIGHT, WIDTH, Point


@dataclass(frozen=True)
class Convention:
    extent: tuple[int, int]
    """What the right and the bottom edge are called."""
    explained: str

    def point(self, coordinate: object) -> Point:
        if not isinstance(coordinate, list) or len(coordinate) != 2:
            raise ValueError("a coordinate is [x, y]")
        return _pixel(coordinate[0], self.extent[0], WIDTH), _pixel(coordinate[1], self.extent[1], HEIGHT)


_FRACTIONS = Convention((1, 1), 'fractions of the image size as you perceive it, such as ["120/400", "300/900"]')
_THOUSANDTHS = Convention((1000, 1000), "whole numbers from 0 to 1000 along each side")
# The paper shrinks its screenshots for these models. Ours are already smaller than they allow.
_PIXELS = Convention((WIDTH, HEIGHT), f"pixels of the {WIDTH}x{HEIGHT} screenshot")
_BY_FAMILY = {
    "claude": _FRACTIONS,
    "kimi": Convention((1, 1), "decimals from 0 to 1 along each side"),
    "gemini": Convention((999, 999), "whole numbers from 0 to 999 along each side"),
    **dict.fromkeys(("qwen", "doubao", "seed", "glm"), _THOUSANDTHS),
    **dict.fromkeys(("gpt", "deepseek", "pixels"), _PIXELS),
}


def convention_of(model: str) -> Convention:
    return next((convention for family, convention in _BY_FAMILY.items() if family in model.lower()), _FRACTIONS)


def _pixel(value: object, extent: int, pixels: int) -> int:
    part, _, whole = str(value).partition("/")
    try:
        pixel = float(part) * pixels / float(whole or extent)
    except (ValueError, ZeroDivisionError):
        pixel = math.nan
    if not math.isfinite(pixel):
        raise ValueError(f"{str(value)[:20]!r} is not a coordinate")
    return min(max(int(pixel), 0), pixels - 1)
