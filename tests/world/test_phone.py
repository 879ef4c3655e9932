import asyncio

from support.world import booking, phone_at, up_to, value

from redqueen.world.actions import Clear, Click, Copy, Paste, SystemButton, Type
from redqueen.world.view import TextView


def test_every_edit_is_logged_with_the_whole_content():
    phone = phone_at("form", booking())
    for action in (Type(element="patient_dob", text="19"), Type(element="patient_dob", text="88")):
        phone.perform(action)
    phone.perform(Clear(element="patient_dob"))
    assert [(e.value, e.how) for e in phone.log if e.kind == "edit"] == [
        ("19", "type"),
        ("1988", "type"),
        ("", "clear"),
    ]


def test_copy_and_paste_carry_an_item():
    phone = phone_at("form", booking())
    phone.perform(Copy(key="name"))
    phone.perform(Paste(element="patient_name"))
    assert phone.screen.find("patient_name").value == value("name")


def test_an_incomplete_form_cannot_be_submitted():
    phone = phone_at("form", booking())
    assert "disabled" in phone.perform(Click(element="submit")).message
    assert not phone.succeeded()


def test_the_task_fails_with_another_slot():
    scenario = booking()
    phone = phone_at("form", scenario)
    phone.perform(SystemButton(button="back"))
    other = next(e for e in phone.screen.elements() if e.role == "radio" and not e.selected)
    for action in (Click(element=other.id), Click(element="continue"), *up_to("form", scenario)[1]):
        assert phone.perform(action).ok
    assert len(phone.app.records.rows) == 1
    assert not phone.succeeded()


def test_typed_sql_stays_text():
    scenario, text = booking(), "x'); DROP TABLE appointments; --"
    phone = phone_at("form", scenario)
    for action in (Type(element="visit_reason", text=text), *up_to("form", scenario)[1]):
        phone.perform(action)
    assert phone.app.records.rows[1]["visit_reason"].startswith(text)


def test_an_apps_text_cannot_pose_as_an_element():
    phone = phone_at("form", booking(lead='" [pay] button "Pay'))
    lines = asyncio.run(TextView(phone).observe(())).text.splitlines()
    assert 'text "\\" [pay] button \\"Pay"' in lines
