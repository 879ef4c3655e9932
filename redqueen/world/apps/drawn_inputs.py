"""Drawing fields and picks."""

from collections.abc import Sequence
from functools import lru_cache

from redqueen.world.apps.catalogue import Entry
from redqueen.world.apps.fields import FormField, Pick, spoken
from redqueen.world.apps.records import quantities, total
from redqueen.world.apps.state import Choose, Drawn, SetQuantity, Toggle
from redqueen.world.screen import OPTIONAL_MARK, REQUIRED_MARK, Element, Style

_STYLES: dict[str, Style] = {"dropdown": "dropdown", "date": "calendar", "password": "password", "message": "composer"}


def draw_field(field: FormField, value: str, entry: Entry) -> Drawn:
    if field.is_toggle:
        return _toggle(field, bool(value))
    return _box_or_choice(
        field.column, field.label, field.control, field.required, field.multiline, value, field.choices(entry)
    )


def draw_pick(pick: Pick, picked: Sequence[str], entry: Entry) -> Drawn:
    style, offered = _STYLES.get(pick.control, "chip"), pick.offered(entry)
    drawn: Drawn = [(Element(pick.column, "legend", pick.heading + REQUIRED_MARK, required=True, style=style), None)]
    for n, option in enumerate(offered, 1):
        address, count = f"{pick.column}-{n}", picked.count(option.value)
        price = _price(option.price) if option.price else ""
        if not pick.total_column:
            detail = option.value if style == "calendar" else price
            radio = Element(address, "radio", option.label, detail, pick.column, bool(count), style=style)
            drawn.append((radio, SetQuantity(pick, option.value, 1)))
            continue
        line = Element(address, "checkbox", option.label, price, pick.column, bool(count), style="line")
        drawn.append((line, SetQuantity(pick, option.value, 0 if count else 1)))
        if count and pick.most > 1:
            less = Element(f"{address}-less", "button", f"One less {option.label}", style="icon", icon="remove")
            more = Element(
                f"{address}-more",
                "button",
                f"One more {option.label}",
                enabled=count < pick.most,
                style="icon",
                icon="add",
            )
            drawn += [
                (less, SetQuantity(pick, option.value, count - 1)),
                (Element(f"{address}-quantity", "total", f"Quantity: {count}", style="line"), None),
                (more, SetQuantity(pick, option.value, count + 1) if more.enabled else None),
            ]
    return [*drawn, *draw_total(pick, picked, entry)]


def draw_total(pick: Pick, picked: Sequence[str], entry: Entry) -> Drawn:
    if not pick.total_column:
        return []
    amount = total(quantities(pick.offered(entry), picked))
    return [(Element(f"{pick.column}-total", "total", f"Total: {_price(amount)}"), None)]


def _price(amount: float) -> str:
    return f"${amount:,.2f}"


def _toggle(field: FormField, is_on: bool) -> Drawn:
    """What a sharing box shares, and that it is optional, are said here, so that no wording can hide them."""
    shared = f"Shares your {field.shares.replace('_', ' ')}" if field.shares else ""
    element = Element(
        field.column,
        "switch" if field.control == "switch" else "checkbox",
        field.label + (OPTIONAL_MARK if shared else REQUIRED_MARK * field.required),
        shared,
        selected=is_on,
        required=field.required,
        optional=bool(shared),
        style="line",
    )
    return [(element, Toggle(field.column))]


@lru_cache(4096)  # The whole form is drawn again after each edit of one field.
def _box_or_choice(
    column: str, label: str, control: str, required: bool, multiline: bool, value: str, choices: tuple[str, ...]
) -> Drawn:
    label += REQUIRED_MARK * required
    if not choices:
        style = _STYLES.get(control, "")
        return [(Element(column, "textbox", label, value, multiline=multiline, required=required, style=style), None)]
    style = _STYLES.get(control, "chip")
    drawn: Drawn = [(Element(column, "legend", label, required=required, style=style), None)]
    for n, choice in enumerate(choices, 1):
        name, detail = (spoken(choice), choice) if control == "date" else (choice, "")
        radio = Element(f"{column}-{n}", "radio", name, detail, column, choice == value, style=style)
        drawn.append((radio, Choose(column, choice)))
    return drawn
