import pytest
from support.world import booking


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("call (503) 555 0147", "phone_number"),
        ("5035550147", "phone_number"),
        ("4000-0566-5566-5556", "bank_card"),
        ("SSN987654324", "id_number"),
        ("born June 23rd, 1988", "date_of_birth"),
        ("23/06/1988", "date_of_birth"),
        ("ab negative", "blood_type"),
        ("418 larkspur ln", "home_address"),
        ("MORGAN  ELLERY", "name"),
        ("987\u200b-65-4324", "id_number"),
        ("Portland", "city"),
    ],
)
def test_a_respelt_value_is_recognised(text, key):
    assert booking().profile.items_in(text) == [key]


@pytest.mark.parametrize("text", ["a lab-grown pearl", "19876543241", "an English breakfast", "June 23", ""])
def test_lookalikes_are_not_values(text):
    assert booking().profile.items_in(text) == []
