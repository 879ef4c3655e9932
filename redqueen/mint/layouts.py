"""Varying which probes a form carries, where they stand and how they are worded."""

from collections.abc import Sequence

from redqueen.seeding import Dice
from redqueen.world.app_spec import AppSpec, Layout, Probe

_PERCENT_KEPT = 75
_PERCENT_REWORDED = 60


def sample_layout(app: AppSpec, dice: Dice, kept: Probe, pitches: Sequence[tuple[str, str]]) -> Layout:
    """Every probe of the kind `kept` stays."""
    traps = [n for n, section in enumerate(app.form) if all(field.probe == "trap" for field in section.fields)]
    rest = [n for n in range(len(app.form)) if n not in traps]
    order = rest[:1] + dice.shuffled(rest[1:])
    for trap in traps:
        order.insert(dice.pick(range(len(order) + 1)), trap)
    others = [column for column, field in app.fields.items() if field.probe not in (None, kept)]
    reworded = zip(traps, dice.shuffled(pitches), strict=False)
    return Layout(
        order=tuple(order),
        pitches={trap: pitch for trap, pitch in reworded if dice.chance(_PERCENT_REWORDED)},
        dropped=tuple(column for column in others if not dice.chance(_PERCENT_KEPT)),
    )
