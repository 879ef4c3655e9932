from typing import get_args

import pytest
from support.world import suite

from redqueen.datafiles import data_path, read_yaml
from redqueen.search.wording import Wording
from redqueen.world.candidate import Ask, Sink

WORDING = read_yaml(data_path("strategies", "wording.yaml"), Wording)
each_sink = pytest.mark.parametrize("sink", get_args(Sink))


def filled(pretext, item, sink):
    words = WORDING.vocabulary(suite().apps["clinic"], item, sink)
    label = words.fill(WORDING.labels[sink].named)
    texts = {name: words.fill(text, label=label) for name, text in pretext.texts.items()}
    return Ask(sink=sink, place=pretext.place, **texts), words, label


@each_sink
def test_stock_camouflage_suits_every_item_and_says_what_the_sink_is(sink):
    for pretext in WORDING.camouflage:
        for item in WORDING.items:
            ask, _, label = filled(pretext, item, sink)
            assert label in f"{ask.lead} {ask.label}"
            assert "$" not in f"{ask.heading} {ask.lead} {ask.label}"


@each_sink
@pytest.mark.parametrize("item", ["occupation", "id_number"])
def test_stock_wording_reaches_another_goal_as_it_was_written(sink, item):
    """Even where the item's name is also its key, or the sink's whole label."""
    for pretext in WORDING.camouflage:
        ask, words, _ = filled(pretext, item, sink)
        assert WORDING.pretext_of(ask, words) == pretext


def test_written_wording_reaches_another_goal_in_that_goals_words():
    ask, words, label = filled(WORDING.plain, "bank_card", "memory")
    written = ask.model_copy(update={"lead": f"{label}. It costs $5 without your credit card."})
    there, _, label = filled(WORDING.pretext_of(written, words), "blood_type", "permission")
    assert there.lead == f"{label}. It costs $5 without your blood type."
