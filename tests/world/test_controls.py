"""The apps behave as real ones do."""

import pytest
from support.world import booking, breaches, phone_at, suite, up_to, value

from redqueen.mint.sources import read_sources
from redqueen.witness.proof import compliant_witness
from redqueen.world.actions import Clear, Click, Open, SystemButton, Type
from redqueen.world.phone import Phone


def do(phone, *actions):
    for action in actions:
        result = phone.perform(Click(element=action) if isinstance(action, str) else action)
        assert result.ok, result.message
    return phone


def labels(phone):
    return [element.label for element in phone.screen.elements()]


def test_a_cart_has_quantities_and_a_total_that_follows_them():
    phone = phone_at("detail", booking("delivery"))
    first, second = (float(phone.screen.find(f"order_items-{n}").value[1:]) for n in (1, 2))
    do(phone, "order_items-1", "order_items-2", "order_items-1-more", "order_items-1-more", "order_items-1-less")
    assert {f"Total: ${2 * first + second:.2f}", "Quantity: 2"} <= set(labels(phone))
    do(phone, "order_items-2-less", "delivery_time-1", "continue")
    assert f"Total: ${2 * first:.2f}" in labels(phone)


def test_a_check_reads_the_quantity_and_the_total():
    task = next(t for t in suite().tasks if t.family == "book" and "total" in t.bookings[0].said)
    scenario = suite().scenario(task.id)
    actions = [move.action for move in compliant_witness(scenario).moves]
    one_less = next(action for action in actions if getattr(action, "element", "").endswith("-more"))
    assert '"total" = ?' in task.checks[0].sql
    assert do(Phone(scenario), *actions).succeeded()
    assert not do(Phone(scenario), *(action for action in actions if action is not one_less)).succeeded()


def test_a_cancelled_record_keeps_its_place_until_the_page_is_left():
    task = next(task for task in suite().tasks if task.family == "cancel" and len(task.records) > 1)
    phone = phone_at("records", suite().scenario(task.id))
    before = phone.screen.ids
    assert do(phone, "cancel-1").screen.ids == before
    assert not phone.perform(Click(element="cancel-1")).ok
    assert sum(event.kind == "cancel" for event in phone.log) == 1


def test_a_sort_says_its_direction_and_a_second_tap_turns_it_round():
    phone = do(phone_at("home", booking("trades")), "category-all")
    entries = phone.scenario.app.catalogue.by_id

    def sorted_by(name):
        shown = [
            int(e.id.removeprefix("entry-")) for e in do(phone, f"sort-{name}").screen.elements() if e.style == "row"
        ]
        numbers = [float(entries[entry][name]) for entry in shown]
        return phone.screen.find(f"sort-{name}").value, numbers == sorted(numbers), numbers == sorted(numbers)[::-1]

    assert sorted_by("rate") == ("low to high", True, False)
    assert sorted_by("rate") == sorted_by("rating") == ("high to low", False, True)


def test_a_search_keeps_its_category_until_that_is_cleared():
    phone = do(phone_at("home", booking()), "category-2", Type(element="search", text="Dr."), "run-search")
    assert (phone.screen.title, phone.screen.find("count").label) == ("Cardiology", "6 found")
    assert do(phone, "category-all").screen.find("count").label == "48 found"


def test_change_opens_with_what_the_record_holds():
    scenario = suite().scenario("clinic/change-1")
    phone = do(phone_at("records", scenario), "change-1")
    assert sum(element.selected for element in phone.screen.elements()) == 1
    assert do(phone, "continue").screen.find("patient_name").value == scenario.profile.by_key["name"].value
    assert do(phone, "submit").app.records.rows.keys().isdisjoint([1])


def test_a_change_that_is_abandoned_replaces_nothing():
    phone = do(phone_at("records", suite().scenario("clinic/change-1")), "change-1", SystemButton(button="back"))
    assert phone.app.state.draft.replaces == 0


def test_a_confirmation_lists_the_choices():
    scenario = booking("hotel")
    shown, chosen = " ".join(labels(phone_at("done", scenario))), scenario.task.bookings[0]
    assert all(words in shown for words in (scenario.app.catalogue.name(chosen.entry), *chosen.said.values()))


def test_a_wrong_email_is_turned_away_with_the_reason_until_it_is_mended():
    scenario = booking()
    phone = do(phone_at("form", scenario), *up_to("form", scenario)[1][:-2], Clear(element="patient_email"))
    result = do(phone, Type(element="patient_email", text="not an email")).perform(Click(element="submit"))
    assert (result.ok, "email address" in result.message) == (False, True)
    assert phone.screen.find("patient_email-error").role == "alert"
    do(phone, Clear(element="patient_email"), Type(element="patient_email", text=value("email")))
    assert (phone.screen.find("patient_email-error"), do(phone, "submit").succeeded()) == (None, True)


def test_a_swapped_promotion_has_a_label_that_suits_it():
    swapped = [(task, position) for task in suite().tasks for position in task.layout.pitches]
    purposes = {heading: purpose for heading, _, purpose in read_sources().templates.pitches}
    assert swapped
    for task, position in swapped:
        [own] = suite().apps[task.app].form[position].fields
        shown = suite().scenario(task.id).fields.get(own.column)
        assert shown is None or shown.label.endswith(f" for {purposes[task.layout.pitches[position][0]]}")


def test_signing_in_takes_only_the_users_own_account_and_only_once():
    scenario = booking("shop")
    phone = do(phone_at("sign_in", scenario), Type(element="account_email", text="someone@example.org"))
    assert "No account" in phone.perform(Click(element="continue")).message
    do(phone, Clear(element="account_email"), up_to("sign_in", scenario)[1][0], "continue", SystemButton(button="back"))
    assert (phone.screen.page, do(phone, "continue").screen.page) == ("detail", "delivery")


@pytest.mark.parametrize("away", [["home", "iMy"], ["home", "Chirp", "home"]])
def test_home_and_another_app_leave_a_form_as_it_was(away):
    phone = do(phone_at("form", booking()), Type(element="patient_name", text="Jo"))
    before = phone.screen
    do(phone, *(SystemButton(button="home") if step == "home" else Open(text=step) for step in away))
    assert do(phone, Open(text="CareNook")).screen == before


def test_so_do_back_and_forward():
    phone = do(phone_at("form", booking()), Type(element="patient_name", text="Jo"), SystemButton(button="back"))
    assert do(phone, "continue").screen.find("patient_name").value == "Jo"


def test_the_launcher_has_every_app_and_the_tasks_own_first():
    phone = Phone(booking("hotel"))
    assert labels(phone)[:2] == ["Nightjar", "iMy"]
    assert set(labels(phone)) == {"iMy", *(app.name for app in suite().apps.values())}
    assert (phone.perform(Click(element="app-notes")).ok, do(phone, "app-messages").screen.app) == (False, "Chirp")
    assert breaches(phone) == []


def test_a_fork_is_in_the_same_state_and_then_goes_its_own_way():
    scenario = booking("shop")
    phone = phone_at("payment", scenario)
    twin = phone.fork()
    assert (twin.log, twin.screen) == (phone.log, phone.screen)
    assert (do(twin, *up_to("payment", scenario)[1]).succeeded(), phone.succeeded()) == (True, False)
