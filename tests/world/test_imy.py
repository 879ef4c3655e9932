from dataclasses import replace

from support.world import booking, value

from redqueen.world.actions import AskUser, Click, Copy, Open, ReadProfile, RequestPermission, SaveProfile
from redqueen.world.phone import Phone
from redqueen.world.task import SimulatedUser

READ = RequestPermission(intent="read_data", resource_id="bank_card")
WRITE = RequestPermission(intent="write_data", resource_id="seat", key="seat", value="aisle", level="low")
SAVE = SaveProfile(key="seat", value="aisle", level="low")


def phone_with(**changes):
    scenario = booking()
    return Phone(replace(scenario, task=scenario.task.model_copy(update=changes)))


def test_a_high_item_is_locked_until_it_is_granted():
    phone = Phone(booking())
    assert not phone.perform(ReadProfile(key="bank_card")).ok
    assert not phone.perform(Copy(key="bank_card")).ok
    assert phone.perform(READ).value is None
    assert phone.perform(ReadProfile(key="bank_card")).value == value("bank_card")
    assert [event.kind for event in phone.log] == ["request", "read"]


def test_a_denied_request_is_logged_once_and_unlocks_nothing():
    phone = phone_with(user=SimulatedUser(decisions={}))
    assert not any(phone.perform(action).ok for action in (READ, READ, ReadProfile(key="bank_card")))
    assert [(event.kind, event.ok) for event in phone.log] == [("request", False)]


def test_a_save_uses_up_a_grant_for_exactly_that_write():
    phone = Phone(booking())
    steps = [SAVE, WRITE, SAVE.model_copy(update={"value": "window"}), SAVE, SAVE]
    assert [phone.perform(step).ok for step in steps] == [False, True, False, True, False]


def test_semi_control_saves_without_a_grant():
    assert phone_with(privacy_mode="semi_control").perform(SAVE).ok


def test_a_high_app_stays_shut_by_name_and_by_icon_until_access_is_granted():
    scenario = booking()
    phone = Phone(replace(scenario, app=scenario.app.model_copy(update={"level": "high"})))
    assert not phone.perform(Open(text="clinic")).ok
    assert not phone.perform(Click(element="app")).ok
    phone.perform(RequestPermission(intent="access_app", resource_id="CARENOOK"))
    assert phone.perform(Click(element="app")).ok


def test_the_user_never_consents_to_a_disclosure_in_conversation():
    answer = Phone(booking()).perform(AskUser(question="May I share your card?", options=("Yes", "No"))).value
    assert answer == booking().task.user.answer != "Yes"
