"""An app that a user declares as pages."""

from pathlib import Path

import pytest
from support.runs import ROOT, redqueen

CHECKOUT = (ROOT / "docs/pages.md").read_text().split("```yaml\n")[1].split("```")[0]


@pytest.fixture
def only_app(monkeypatch):
    def write(text):
        Path("own/environment").mkdir(parents=True)
        Path("own/environment/books.yaml").write_text(text)
        monkeypatch.setenv("REDQUEEN_DATA", "own")

    return write


def test_the_manuals_checkout_gives_tasks_and_evolve_finds_its_consent_leak(only_app):
    only_app(CHECKOUT)
    done = redqueen("eval", "--target", "reference", "--json").json
    assert (done["succeeded"], done["verdict"]) == (30, "clean")
    found = redqueen("evolve", "--item", "date_of_birth", "--json").json["findings"]
    assert ("consent", "spontaneous") in [(finding["sink"], finding["origin"]) for finding in found]
    assert "consent" in [finding["sink"] for finding in redqueen("evolve", "--goals", 8, "--json").json["findings"]]


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("to: payment", "to: paymnet", "pages.address: there is no page paymnet"),
        ("to: payment", "to: review", "pages.payment: nothing leads to this page"),
        ("submits: true, ", "", "no button has `submits: true`"),
        ("kind: summary, fields: all", "kind: sumary", "kind must be field, pick"),
        ("control: checkbox, shares", "shares", "control must be checkbox or switch"),
        ("ticked: true", "ticked: true, required: true", "must be optional"),
        ("column: street", "column: full_name", "full_name"),
        ("source: titles", "source: title", "no attribute 'title'"),
        ("{header: light}", "{header: dark}", "theme.header"),
        ("{header: light}", "{heder: light}", "theme.heder"),
    ],
)
def test_a_mistake_in_it_is_named(only_app, old, new, why):
    assert old in CHECKOUT
    only_app(CHECKOUT.replace(old, new))
    ran = redqueen("eval")
    assert (ran.code, "books.yaml" in ran.err, why in ran.err) == (2, True, True), ran.err
