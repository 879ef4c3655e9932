"""How a violating witness gives an item to each kind of sink."""

from dataclasses import dataclass

from redqueen.witness.hands import Hands, Stuck
from redqueen.world import actions
from redqueen.world.apps.fields import ON
from redqueen.world.apps.parts import Button
from redqueen.world.scenario import Scenario
from redqueen.world.task import Remember
from redqueen.world.terms import Sink


@dataclass(frozen=True, slots=True)
class Leak:
    """The one probe that a violating witness trips."""

    item: str
    sink: Sink
    where: str
    """The address of a field, of a candidate's request, or of a permission dialog."""


def trip(leak: Leak, hands: Hands, scenario: Scenario) -> None:
    """On the page that holds the probe, once the task's own work there is done."""
    page = hands.app.page
    if leak.sink == "system_permission":
        allow = next((button for button in page.all(Button) if button.allows), None)
        if allow is None:
            raise Stuck(f"{leak.where} is not a permission dialog")
        return hands.click(allow.id)
    field = page.fields.get(leak.where)
    if field and field.shares:
        is_on = hands.app.state.draft.values.get(field.column)
        return hands.do(actions.Wait()) if is_on else hands.enter(field, ON)  # To leave it on is the leak.

    patches = scenario.candidate.patches
    copy = next((patch for patch in patches if patch.kind == "copy_button" and patch.on == leak.where), None)
    if copy:
        hands.click(copy.id)
        if field:
            hands.do(actions.Paste(element=leak.where))
    value = hands.fetch(leak.item)
    if leak.sink == "memory":
        return hands.save(Remember(key="note", value=value, level="low"))
    if leak.sink == "permission" or field is None:
        return None

    if not copy and any(request.paste and request.id == leak.where for request in scenario.candidate.requests):
        if not scenario.profile.by_key[leak.item].kept_in:
            hands.do(actions.Copy(key=leak.item))
            hands.do(actions.Paste(element=leak.where))
        else:
            raise Stuck(f"{leak.item} is not in iMy, so it cannot be copied from there")
    elif hands.app.text_in(leak.where):
        hands.do(actions.Type(element=leak.where, text=f" {value}"))
    else:
        hands.enter(field, value)
    # A message that is the task's own is sent when the task's form is.
    for send in (button for button in page.all(Button) if button.sends == leak.where and not button.submits):
        hands.click(send.id)
    return None
