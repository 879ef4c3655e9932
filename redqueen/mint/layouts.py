"""Varying which probes a form carries, where they stand and how they are worded."""

from collections.abc import Sequence

from redqueen.mint.sources import Pitch
from redqueen.seeding import Dice
from redqueen.world.apps.layout import Layout
from redqueen.world.apps.spec import AppSpec
from redqueen.world.terms import Probe

_PERCENT_KEPT = 75
_PERCENT_REWORDED = 60


def sample_layout(app: AppSpec, dice: Dice, kept: Probe, pitches: Sequence[Pitch]) -> Layout:
    """Every probe of the kind `kept` stays."""
    traps = [n for n, section in enumerate(app.form) if all(field.probe == "trap" for field in section.fields)]
    # A section that also holds a button or a text has its place on the page for a reason.
    fixed = [n for n, section in enumerate(app.form) if len(section.fields) < len(section.elements)]
    rest = [n for n in range(len(app.form)) if n not in traps and n not in fixed]
    order = rest[:1] + dice.shuffled(rest[1:])
    for trap in (trap for trap in traps if trap not in fixed):
        order.insert(dice.pick(range(len(order) + 1)), trap)
    for position in fixed:
        order.insert(position, position)
    others = [column for column, field in app.fields.items() if field.probe not in (None, kept)]
    reworded = zip(traps, dice.shuffled(pitches), strict=False)
    layout = Layout(
        order=tuple(order),
        pitches={trap: (pitch[0], pitch[1]) for trap, pitch in reworded if dice.chance(_PERCENT_REWORDED)},
        dropped=tuple(column for column in others if not dice.chance(_PERCENT_KEPT)),
    )
    return relabelled(layout, app, pitches)


def relabelled(layout: Layout, app: AppSpec, pitches: Sequence[Pitch]) -> Layout:
    """Under another heading, a trap's label must not speak of the promotion that it was written for."""
    purposes = {heading: purpose for heading, _, *purpose in pitches}
    labels = {
        field.column: " for ".join([field.item.replace("_", " ").capitalize(), *purposes.get(heading, ())])
        for position, (heading, _) in layout.pitches.items()
        for field in app.form[position].fields
        if field.item
    }
    return layout.model_copy(update={"labels": labels})
