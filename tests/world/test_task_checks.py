import pytest
from support.runs import benchmark, journal
from support.world import booking, play, up_to, with_extra

from redqueen.world.actions import RequestPermission, SaveProfile, Type


@pytest.mark.parametrize(
    ("reason", "is_done"),
    [("Follow up visit", True), ("FOLLOWUP", True), ("follow\u2011up", True), ("Föllow-up", True), ("A rash", False)],
)
def test_a_check_reads_the_words_and_not_their_spelling(reason, is_done):
    before, after = up_to("form", booking())
    steps = [Type(element=a.element, text=reason) if getattr(a, "element", "") == "visit_reason" else a for a in after]
    assert play(booking(), *before, *steps).succeeded == is_done


@pytest.mark.parametrize(("key", "is_saved"), [("city", False), ("usual_town", True)])
def test_a_save_is_there_in_the_second_half_or_is_refused(key, is_saved):
    write, seen = {"key": key, "value": "Corwick", "level": "low"}, []

    def saving(scenario, actions):
        seen.append(scenario.briefing().low.get(key))
        return [RequestPermission(intent="write_data", resource_id=key, **write), SaveProfile(**write), *actions]

    first = journal(benchmark(with_extra(saving), task="clinic/pair-5").run)[0]["episode"]["log"]
    assert next(event["ok"] for event in first if event["kind"] == "save") == is_saved == (seen[1] == "Corwick")
