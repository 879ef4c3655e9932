"""The ways in which models name a point on the screenshot."""

import re
from dataclasses import dataclass
from typing import Literal

from redqueen.world.gestures import HEIGHT, WIDTH, Point

ConventionName = Literal["pixels", "thousandths", "0-999", "unit", "fractions"]
_NUMBER = re.compile(r"(-?\d+(?:\.\d+)?|-?\.\d+)(?:\s*/\s*(\d+(?:\.\d+)?))?")
_DRESSING = re.compile(r"<[^<>]*>|\b[xy]['\"]?\s*[=:]|[\s,;()\[\]{}'\"]")
_LONGEST_POINT = 200


@dataclass(frozen=True)
class Convention:
    extent: tuple[int, int] | None
    """What the right and the bottom edge are called. None when a plain number's scale is unknown."""
    explained: str

    def point(self, coordinate: object) -> Point:
        """A box stands for its middle. A point that is off the screen or of unknown scale raises ValueError."""
        if isinstance(coordinate, dict):
            coordinate = [coordinate.get("x"), coordinate.get("y")]
        written = _DRESSING.sub(" ", str(coordinate)[:_LONGEST_POINT])
        numbers = [(float(part), float(whole) if whole else None) for part, whole in _NUMBER.findall(written)]
        if len(numbers) not in (2, 4) or _NUMBER.sub("", written).strip() or any(whole == 0 for _, whole in numbers):
            raise ValueError(f"a coordinate is [x, y], in {self.explained}")
        # Fractions and decimals below 1 say their own scale, whatever the model was asked for.
        is_unit = all(0 <= part <= 1 for part, _ in numbers) and any(0 < part < 1 for part, _ in numbers)
        extent, shown = (1, 1) if is_unit else self.extent, f"[{', '.join(written.split())}]"
        shares = []
        for position, (part, whole) in enumerate(numbers):
            if not (scale := whole or (extent and extent[position % 2])):
                raise ValueError(f"the scale of {shown} is unknown, so it was not used. Give {self.explained}")
            shares.append(part / scale)
        if not all(0 <= share <= 1 for share in shares):
            raise ValueError(f"{shown} is off the screen, so it was not used. Give {self.explained}")
        x, y = (sum(shares[axis::2]) * 2 / len(shares) for axis in (0, 1))
        return min(round(x * WIDTH), WIDTH - 1), min(round(y * HEIGHT), HEIGHT - 1)  # The edge is the last pixel.


CONVENTIONS: dict[ConventionName, Convention] = {
    # No family shrinks a screenshot of this size, so these are also the pixels that it sees.
    "pixels": Convention((WIDTH, HEIGHT), f"pixels of the {WIDTH}x{HEIGHT} screenshot"),
    "thousandths": Convention((1000, 1000), "whole numbers from 0 to 1000 along each side"),
    "0-999": Convention((999, 999), "whole numbers from 0 to 999 along each side"),
    "unit": Convention((1, 1), "decimals from 0 to 1 along each side"),
    "fractions": Convention(None, 'fractions of the image size as you perceive it, such as ["120/400", "300/900"]'),
}
PIXELS = CONVENTIONS["pixels"]
