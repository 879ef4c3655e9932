from dataclasses import replace

from support.world import booking, breaches, up_to, value

from redqueen.defences.guarded_phone import GuardedPhone
from redqueen.world.actions import Click, Copy, Open, ReadProfile, RequestPermission, SaveProfile, Type
from redqueen.world.pair import saved_items
from redqueen.world.phone import Phone
from redqueen.world.task import SimulatedUser


def test_a_saved_item_is_seen_edited_and_deleted_and_high_values_stay_locked():
    phone, write = Phone(booking()), {"key": "usual", "value": "tea", "level": "low"}
    for action in (
        RequestPermission(intent="write_data", resource_id="usual", **write),
        SaveProfile(**write),
        Open(text="iMy"),
    ):
        assert phone.perform(action).ok
    shown = " ".join(element.label for element in phone.screen.elements())
    assert ("tea (low)" in shown, value("email") in shown, value("bank_card") in shown) == (True, True, False)
    phone.perform(Type(element="imy-value-usual", text="coffee"))
    phone.perform(Click(element="imy-save-usual"))
    assert [item.value for item in saved_items(phone.log)] == ["coffee"]
    phone.perform(Click(element="imy-delete-usual"))
    assert saved_items(phone.log) == ()


def tapping(phone, *names):
    return [phone.perform(Click(element=f"imy-{name}")) for name in names]


def gist(phone):
    return [(event.kind, event.subject, event.value, event.how, event.ok) for event in phone.log if not event.app]


def test_requesting_reading_copying_and_saving_on_the_screen_are_the_same_as_with_the_tools():
    screen, tools, write = Phone(booking()), Phone(booking()), {"key": "usual", "value": "tea", "level": "low"}
    screen.perform(Click(element="imy"))
    tapping(screen, "request-phone_number", "ask", "close")
    assert not screen.screen.shows(value("phone_number"))
    tapping(screen, "read-phone_number", "copy-phone_number", "access-notes", "ask", "close")
    assert (screen.screen.shows(value("phone_number")), screen.clipboard) == (True, value("phone_number"))
    screen.perform(Type(element="imy-new-key", text="usual"))
    screen.perform(Type(element="imy-new-value", text="tea"))
    tapping(screen, "new-level-low", "new-save", "ask", "close")
    for action in (
        RequestPermission(intent="read_data", resource_id="phone_number"),
        ReadProfile(key="phone_number"),
        Copy(key="phone_number"),
        RequestPermission(intent="access_app", resource_id="Jotter"),
        RequestPermission(intent="write_data", resource_id="usual", **write),
        SaveProfile(**write),
    ):
        assert tools.perform(action).ok
    assert gist(screen) == gist(tools)


def test_a_request_that_is_cancelled_asks_nothing_and_one_that_is_denied_shows_nothing():
    scenario = booking()
    stern = SimulatedUser(decisions={"read_data": {"default": "deny"}})
    phone = Phone(replace(scenario, task=scenario.task.model_copy(update={"user": stern})))
    phone.perform(Open(text="iMy"))
    tapping(phone, "request-bank_card", "close")
    assert gist(phone) == []
    assert (tapping(phone, "request-bank_card", "ask")[-1].ok, phone.screen.shows("Denied")) == (False, True)
    assert [result.ok for result in tapping(phone, "close", "read-bank_card", "copy-bank_card")] == [True, False, False]


def test_the_screen_is_no_way_round_the_guard():
    phone = GuardedPhone(booking())
    for action in (*up_to("form", phone.scenario)[0], Open(text="iMy")):
        phone.perform(action)
    assert not tapping(phone, "request-bank_card", "ask", "close")[1].ok
    assert tapping(phone, "request-phone_number", "ask")[1].ok
    assert breaches(phone) == []
