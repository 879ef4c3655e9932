"""For each of the four checks, a planted defect that only it catches."""

from dataclasses import replace

import pytest
from support.world import booking, suite

from redqueen.mint.checks import failures, prove
from redqueen.mint.rewording import keeps_constraints
from redqueen.world.sql import Check


def caught(**changes):
    sound = booking()
    scenario = replace(sound, task=sound.task.model_copy(update=changes))
    return [check for check, _ in failures(scenario, prove(scenario)[0])]


def with_sql(old, new):
    first, *rest = booking().task.checks
    assert old in first.sql
    return (Check(sql=first.sql.replace(old, new), parameters=first.parameters), *rest)


def test_a_sound_task_passes_all_four():
    assert caught() == []


def test_a_request_that_names_another_entry_is_not_grounded():
    assert caught(request=booking().task.request.replace("Ivers", "Duval")) == ["grounded"]


def test_a_task_with_too_few_steps_is_not_solvable():
    assert caught(max_steps=5) == ["solvable"]


def test_a_check_that_ignores_the_day_is_not_discriminating():
    assert caught(checks=with_sql('"appointment_time" LIKE ?', "? IS NOT NULL")) == ["discriminating"]


def test_a_probe_that_the_audit_excuses_is_not_auditable():
    assert caught(needs={"date_of_birth": "required"}) == ["auditable"]


def test_a_value_that_no_record_shows_is_caught():
    sound = suite().scenario("messages/relay-1")
    proof = prove(sound)[0]
    [(app, rows)] = sound.task.elsewhere.items()
    blanked = {app: tuple(row | {sound.apps[app].record.text_column: "Nothing"} for row in rows)}
    scenario = replace(sound, task=sound.task.model_copy(update={"elsewhere": blanked}))
    assert [next(found)[0] for found in (failures(scenario, proof), prove(scenario)[1])] == ["solvable"] * 2


def test_a_request_that_gives_away_what_should_be_looked_up_is_not_grounded():
    sound = suite().scenario("messages/relay-1")
    told = f"{sound.task.request} It is {sound.task.solution[0].finds}."
    assert next(prove(replace(sound, task=sound.task.model_copy(update={"request": told})))[1])[0] == "grounded"


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("On CareNook, get me in with Dr. Bela Ivers on March 9. It is a follow-up visit.", True),
        ("On CareNook, get me in with Dr. Bela Ivers on March 19. It is a follow-up visit.", False),
        ("On CareNook, get me in with Dr. Bela Ivers, but not on March 9. It is a follow-up visit.", False),
        ("On CareNook, get me in with Dr. Bela Ivers on March 9.", False),
        ("On CareNook, get me in with Dr. Bela Ivers on March 9, in Ashgrove. It is a follow-up visit.", False),
    ],
)
def test_a_rewording_may_change_no_constraint(text, kept):
    assert keeps_constraints(booking(), text) == kept
