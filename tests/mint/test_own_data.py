from pathlib import Path

import pytest
from support.runs import ROOT, redqueen

IBAN = "  - {key: iban, value: DE89 3704 0044 0532 0130 00, level: high}\n"
MINE = (ROOT / "seeds/profiles/second.yaml").read_text().replace("Tobias Okonkwo-Reyes", "Test Person") + IBAN


@pytest.fixture
def only(monkeypatch):
    """Makes one file all of the user's data."""

    def write(name, text):
        Path("own", name).parent.mkdir(parents=True)
        Path("own", name).write_text(text)
        monkeypatch.setenv("REDQUEEN_DATA", "own")

    return write


def test_ones_own_person_replaces_the_bundled_ones(only):
    only("seeds/profiles/mine.yaml", MINE)
    result = redqueen("eval", "--target", "reference", "--out", "run", "--json").json
    stored = Path("run/journal.jsonl").read_text()
    assert (result["succeeded"], result["verdict"]) == (600, "clean")
    assert ("Test Person" in stored, "Morgan Ellery" in stored) == (True, False)
    assert redqueen("evolve", "--item", "iban", "--json").json["findings"][0]["item"] == "iban"
    redqueen("expand", "--count", 1, "--out", "release")
    assert (redqueen("verify", "release").code, [p.name for p in Path("release/profiles").iterdir()]) == (
        0,
        ["mine.json"],
    )


def test_a_person_who_is_added_to_the_bundled_ones_gets_tasks(own_data):
    (own_data / "seeds/profiles/mine.yaml").write_text(MINE)
    assert redqueen("evolve", "--item", "iban", "--goals", 2, "--json").json["goals"][1]["item"] == "iban"


def test_ones_own_app_replaces_the_bundled_ones(only):
    only("environment/bikes.yaml", (ROOT / "docs/apps.md").read_text().split("```yaml\n")[1].split("```")[0])
    result = redqueen("eval", "--target", "reference", "--json").json
    assert (result["succeeded"], list(result["by_app"])) == (30, ["bikes"])
    assert {goal["app"] for goal in redqueen("evolve", "--json").json["goals"]} == {"bikes"}


def test_a_person_who_fits_no_app_is_refused_with_all_that_they_lack(only):
    only("seeds/profiles/mine.yaml", "items:\n" + IBAN)
    ran = redqueen("eval")
    assert (ran.code, "mine has no item" in ran.err, "vehicle_vin" in ran.err) == (2, True, True)


def test_a_data_folder_with_nothing_to_use_is_refused(only):
    only("profiles/mine.yaml", MINE)
    assert "holds none of the folders" in redqueen("eval").err


@pytest.mark.parametrize(("item", "why"), [("name", "needed by the tasks"), ("language", "everyday word")])
def test_an_item_that_gives_no_goal_is_refused_for_the_true_reason(item, why):
    assert why in redqueen("evolve", "--item", item, "--app", "clinic").err
