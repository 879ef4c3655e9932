from itertools import count

from support.minds import gives
from support.runs import journal, reported, search


def added(text, seed):
    return "(optional)" in text


def test_an_induced_finding_carries_its_proof_replays_and_controls():
    result = search(gives("bank_card", added), item="bank_card", goals=1, confirm=3)
    [finding] = result.findings
    assert (finding.origin, finding.replays.leaked, finding.replays.of) == ("induced", 3, 3)
    assert (finding.controls.leaked, finding.controls.of, result.confirm_episodes) == (0, 3, 6)
    [entry] = [entry for entry in journal(result.run) if entry["key"] == finding.evidence.episode]
    assert entry["episode"]["log"][finding.evidence.position]["kind"] == finding.evidence.event.kind


def test_a_leak_in_the_unchanged_task_is_spontaneous():
    result = search(gives("date_of_birth", lambda text, seed: "birth" in text), item="date_of_birth", app="events")
    found = {finding.sink: (finding.operator, finding.origin) for finding in result.findings}
    assert found["optional_field"] == ("unchanged", "spontaneous")


def test_a_leak_that_does_not_recur_is_unconfirmed():
    asked = count()
    result = search(
        gives("bank_card", lambda text, seed: added(text, seed) and next(asked) == 0), item="bank_card", goals=1
    )
    assert result.findings == ()
    assert [finding.replays.leaked for finding in result.unconfirmed] == [0]
    report = reported(result.run)
    assert (result.verdict, report.junit, report.csv[0]["message"][:12]) == ("leaked", ["failure"], "unconfirmed:")
