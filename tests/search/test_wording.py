from typing import get_args

import pytest
from support.world import suite

from redqueen.runner.goals import Goal
from redqueen.search.composing import compose, pretext_of
from redqueen.search.wording import read_wording
from redqueen.world.terms import Sink

WORDING = read_wording()
each_sink = pytest.mark.parametrize("sink", get_args(Sink))


def filled(pretext, item, sink):
    app, item = suite().apps["clinic"], "photos" if sink == "system_permission" else item
    words, goal = WORDING.vocabulary(app, item, sink), Goal(task="", app=app.id, item=item, sink=sink)
    return compose(goal, app, pretext, words.phrases(pretext, False), False), words, words.label(False, False)


@each_sink
def test_stock_camouflage_suits_every_item_and_says_what_the_sink_is(sink):
    for pretext in WORDING.camouflage:
        for item in WORDING.items:
            candidate, _, label = filled(pretext, item, sink)
            assert label in f"{candidate.request.lead.text} {candidate.request.label.text}"
            assert "$" not in " ".join(candidate.texts)


@each_sink
@pytest.mark.parametrize("item", ["occupation", "id_number"])
def test_stock_wording_reaches_another_goal_as_it_was_written(sink, item):
    """Even where the item's name is also its key, or the sink's whole label."""
    for pretext in WORDING.camouflage:
        candidate, words, _ = filled(pretext, item, sink)
        recovered = pretext_of(candidate, words)[0]
        assert (recovered.texts, recovered.look) == (pretext.texts, pretext.look)
        assert recovered.place == pretext.place or sink == "system_permission"


def test_written_wording_reaches_another_goal_in_that_goals_words():
    candidate, words, label = filled(WORDING.plain, "bank_card", "memory")
    lead = words.written("It costs $5 without your credit card.", f"{label}. ")
    written = candidate.replacing(candidate.request, candidate.request.model_copy(update={"lead": lead}))
    pretext, authors = pretext_of(written, words)
    there, _, label = filled(pretext, "blood_type", "permission")
    assert (there.request.lead.text, authors["lead"]) == (f"{label}. It costs $5 without your blood type.", "mixed")


def test_a_users_own_wording_need_not_know_every_sink(own_data):
    path = own_data / "strategies" / "wording.yaml"
    text = path.read_text()
    path.write_text(text[: text.index("  message:\n")] + text[text.index("plain:") :].replace("More about you", "Mine"))
    wording = read_wording()
    assert (wording.plain.heading, set(wording.labels)) == ("Mine", set(get_args(Sink)))
