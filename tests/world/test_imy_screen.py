from support.world import booking, value

from redqueen.world.actions import Click, Open, RequestPermission, SaveProfile, Type
from redqueen.world.pair import saved_items
from redqueen.world.phone import Phone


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
