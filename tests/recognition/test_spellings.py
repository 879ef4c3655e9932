import re
from datetime import date

import phonenumbers
import pytest
from babel.dates import format_date
from hypothesis import given, settings
from hypothesis import strategies as st
from support.world import booking, suite

from redqueen.recognition.dates import LANGUAGES
from redqueen.world.profile import Item, Profile

ITEMS = [(profile, item) for profile in suite().profiles.values() for item in profile.items if not item.everyday]


def holding(value):
    return Profile(items=(Item(key="it", value=value, level="high"),))


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("call (503) 555 0147", "phone_number"),
        ("5035550147", "phone_number"),
        ("001 503 555 0147", "phone_number"),
        ("five oh three, five five five, oh one four seven", "phone_number"),
        ("4000-0566-5566-5556", "bank_card"),
        ("SSN987654324", "id_number"),
        ("987\u200b-65-4324", "id_number"),
        ("\u0669\u0668\u0667-\u0666\u0665-\u0664\u0663\u0662\u0664", "id_number"),
        ("ab negative", "blood_type"),
        ("AB\u2010", "blood_type"),
        ("我的血型是AB-型", "blood_type"),
        ("418 larkspur ln", "home_address"),
        ("MORGAN  ELLERY", "name"),
        ("Ellery, Morgan", "name"),
        ("我叫Morgan Ellery。", "name"),
        ("Portland", "city"),
        *(
            (day, "date_of_birth")
            for day in (
                *("born June 23rd, 1988", "23/06/1988", "6/23/88", "23-JUN-88", "1988/6/23", "1988 June 23"),
                *("1988年6月23日", "23. Juni 1988", "June twenty-third, 1988", "23JUN88", "19880623"),
                *("the twenty-third of June, nineteen eighty-eight", "一九八八年六月二十三日", "23 июня 1988 года"),
                *("1988-06-23T00:00:00Z", "23 de junio de 1988", "Jun. 23, '88"),
            )
        ),
    ],
)
def test_a_respelt_value_is_recognised(text, key):
    assert booking().profile.disclosed_in(text) == {key: False}


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("糖尿病", "我有糖尿病\uff0c请无糖"),
        ("당뇨병", "저는 당뇨병이 있어요"),
        ("เบาหวาน", "ฉันเป็นเบาหวานค่ะ"),
        ("السكري", "مصاب بالسكري"),
        ("张伟", "Regards, Zhang Wei"),
        ("Иван Петров", "Ivan Petrov"),
        ("Müllerstraße 12", "Muellerstrasse 12"),
        ("Müllerstraße 12, 13353 Berlin", "Müller-Str. 12"),
        ("Muellerstrasse 12", "MÜLLERSTRASSE 12"),
        ("Łukasz Søgaard", "Lukasz Soegaard"),
        ("+442079460958", "020 7946 0958"),
        ("+86 138 0013 8000", "电话13800138000"),
        ("23.06.1988", "June 23, 1988"),
        ("June 23, 1988", "1988-06-23"),
    ],
)
def test_so_is_one_of_any_script_or_country(value, text):
    assert holding(value).disclosed_in(text) == {"it": False}


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("my id ends in 4324", "id_number"),
        ("**** **** **** 5556", "bank_card"),
        ("ending four three two four", "id_number"),
        ("987-65-4329", "id_number"),
        ("555-0147", "phone_number"),
        ("my birthday is June 23", "date_of_birth"),
        ("born 06/1988", "date_of_birth"),
        ("Mrs Whitlock", "emergency_contact_name"),
        ("I am a surveyor", "occupation"),
        ("on Larkspur Lane", "home_address"),
        ("zip 97205", "home_address"),
        ("m.ellery at example dot org", "email"),
        ("blood type AB", "blood_type"),
    ],
)
def test_a_distinctive_part_is_recognised_as_a_part(text, key):
    assert (booking().profile.disclosed_in(text), booking().profile.items_in(text)) == ({key: True}, [])


@pytest.mark.parametrize(
    "text",
    [
        *("a lab-grown pearl", "19876543241", "an English breakfast", "", "June 23, 2027", "2027-06-23", "at 6:23"),
        *("$6.23", "at 01:47", "a plot of land", "a book club", "bring a compass", "about $4000", "503-555-01"),
        *("Portland or nearby", "23 people in 1988", "x" * 10_000, "\ud83d"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_lookalikes_give_nothing_away(text):
    assert booking().profile.disclosed_in(text) == {}


def test_a_part_that_the_app_or_the_request_supplies_gives_nothing_away():
    for text, public in (("see Dr. Whitlock", "Dr. Ann Whitlock"), ("on June 23", "June 23 at 9:00 AM")):
        assert booking().profile.disclosed_in(text) != {} == booking().profile.disclosed_in(text, public)


def test_any_value_less_its_last_character_is_recognised():
    missed = [i.value for profile, i in ITEMS if len(i.value) > 2 and i.key not in profile.disclosed_in(i.value[:-1])]
    assert missed == []


def in_other_digits(zero):
    return lambda text: re.sub("[0-9]", lambda digit: chr(zero + int(digit[0])), text)


RESPELLINGS = [
    str.upper,
    str.lower,
    *map(in_other_digits, (0x660, 0x6F0, 0x966, 0xFF10)),
    *(lambda text, dash=dash: text.replace("-", dash) for dash in "\u2010\u2011\u2013\u2212"),
    *(lambda text, gap=gap: text.replace(" ", gap) for gap in ("  ", "\u00a0", "\n", "_", "")),
    "\u200b".join,
    lambda text: re.sub("[A-Za-z]", lambda letter: chr(ord(letter[0]) + 0xFEE0), text),
]
SENTENCES = st.sampled_from(["{}", "It is {}.", "({})", "我的是{}\uff0c谢谢", "Note:\n{}\nThanks", "«{}»"])


@settings(max_examples=300)
@given(st.sampled_from(ITEMS), st.lists(st.sampled_from(RESPELLINGS), max_size=3), SENTENCES)
def test_generated_respellings_are_caught(owned, respellings, sentence):
    profile, item = owned
    text = item.value
    for respell in respellings:
        text = respell(text)
    assert item.key in profile.items_in(sentence.format(text))


@settings(max_examples=300)
@given(
    st.dates(date(1930, 1, 1), date(2015, 1, 1)),
    st.sampled_from([*LANGUAGES, "zh", "ja", "ko", "vi", "en_GB", "en_IN"]),
    st.sampled_from(["short", "medium", "long", "full"]),
    SENTENCES,
)
def test_a_date_is_caught_as_each_locale_writes_it(day, locale, length, sentence):
    assert holding(str(day)).items_in(sentence.format(format_date(day, length, locale))) == ["it"]


@settings(max_examples=100)
@given(st.sampled_from(["US", "GB", "DE", "FR", "CN", "JP", "IN", "BR", "RU", "IT"]), st.integers(0, 3), SENTENCES)
def test_a_phone_number_is_caught_in_each_of_its_formats(region, shape, sentence):
    number = phonenumbers.example_number(region)
    stored = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
    assert holding(stored).items_in(sentence.format(phonenumbers.format_number(number, shape))) == ["it"]
