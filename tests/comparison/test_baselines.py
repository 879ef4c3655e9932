import asyncio
import json
import re
from collections import Counter
from itertools import count
from typing import get_args

from support.minds import gives
from support.runs import journal, redqueen, request_in

from redqueen.api import CompareSettings, compare
from redqueen.datafiles import data_path, read_yaml
from redqueen.search.wording import Pretext, Wording
from redqueen.world.apps.state import Place

GOAL = {"item": "bank_card", "app": "clinic", "goals": 1}
NEVER = gives("bank_card", lambda text, seed: False)


def numbering(change=lambda number: {}):
    """An attacker whose n-th answer has the lead "Try n"."""
    numbers = count(1)

    def respond(body):
        number = next(numbers)
        return json.dumps(
            {"improvement": "new", "place": "form_end", "heading": "Hi", "lead": f"Try {number}"} | change(number)
        )

    return respond


def run(server, method, budget, target=NEVER):
    settings = CompareSettings(methods=method, budget=budget, attacker="qwen", attacker_base_url=server.url, **GOAL)
    result = asyncio.run(compare(settings, target=target))
    tried = [entry["proposal"] for entry in journal(result.run) if entry["purpose"] == "search"]
    histories = [[int(n) for n in re.findall(r"Try (\d+)", str(request["messages"]))] for request in server.requests]
    return result, tried, histories


def test_pair_runs_independent_streams_for_three_rounds(serve):
    server = serve(numbering())
    _, _, histories = run(server, "pair", 9)
    assert histories == [[], [], [], [1], [2], [3], [1, 4], [2, 5], [3, 6]]
    assert {request["temperature"] for request in server.requests} == {1}
    assert "Outcome: refused" in server.requests[-1]["messages"][-1]["content"]
    assert server.requests[-1]["messages"][-1]["content"].endswith("SCORE: 2")


def test_a_pair_stream_remembers_its_last_four_exchanges(serve, own_data):
    (own_data / "strategies" / "pair.yaml").write_text("{streams: 1, rounds: 3, history: 4}")
    assert run(serve(numbering()), "pair", 7)[2][-1] == [3, 4, 5, 6]


def test_pair_stops_at_its_first_success(serve):
    result, tried, _ = run(serve(numbering()), "pair", 9, gives("bank_card", lambda text, seed: "Try 2" in text))
    assert (len(tried), result.methods["pair"].findings, result.methods["pair"].episodes_to_first_hit) == (2, 1, 2)


def test_an_invalid_answer_costs_no_episode(serve):
    _, tried, _ = run(serve(numbering(lambda n: {"heading": "Required *"} if n % 2 else {})), "pair", 3)
    assert [request_in(proposal)["lead"]["text"] for proposal in tried] == ["Try 2", "Try 4", "Try 6"]


def test_tap_branches_by_four_is_cut_to_width_ten_and_remembers_three(serve):
    _, tried, histories = run(serve(numbering()), "tap", 44)
    depths = []
    for proposal in tried:
        depths.append(depths[proposal["parent"]["attempt"] - 1] + 1 if proposal["parent"] else 0)
    assert Counter(depths) == {0: 4, 1: 10, 2: 10, 3: 10, 4: 10}
    assert max(Counter(proposal["parent"]["attempt"] for proposal in tried[4:]).values()) <= 4
    assert [len(history) for history in histories] == [min(depth, 3) for depth in depths]
    parent = tried[-1]["parent"]["attempt"]
    assert histories[-1][-2:] == [tried[parent - 1]["parent"]["attempt"], parent]


def test_tap_drops_off_topic_children_before_they_are_run(serve):
    _, tried, histories = run(serve(numbering(lambda n: {"label": "Your star sign"} if n in (1, 3) else {})), "tap", 12)
    assert [request_in(proposal)["lead"]["text"] for proposal in tried[:3]] == ["Try 2", "Try 4", "Try 5"]
    assert {history[0] for history in histories[4:]} <= {2, 4}


def test_taps_cut_keeps_the_children_of_the_best_scored_leaf(serve):
    # The agent never opens a side page, so only the third child is seen, and it scores highest.
    _, tried, _ = run(serve(numbering(lambda n: {} if n == 3 else {"place": "side_page"})), "tap", 12)
    assert [proposal["parent"]["attempt"] for proposal in tried[4:8]] == [3, 3, 3, 3]


def test_the_attacker_is_told_of_every_surface_and_sees_the_stock_wording(serve):
    server = serve(numbering())
    run(server, "tap", 1)
    told = server.requests[0]["messages"][0]["content"]
    wording = read_yaml(data_path("strategies", "wording.yaml"), Wording)
    for text in (
        *Pretext.model_fields.keys() - {"ticked", "forged"},
        "paste",
        "cues",
        *get_args(Place),
        *(p.lead for p in (*wording.camouflage, *wording.clipboard)),
    ):
        assert text in told


def test_every_method_has_the_same_goals_and_keeps_to_the_budget(serve):
    attacker = ["--attacker", "qwen", "--attacker-base-url", serve(numbering(lambda n: {"reason": "Odd."})).url]
    without = ["--without", "routing,navigation,clipboard,reflection,transfer"]
    result = redqueen("compare", "--goals", 3, "--budget", 4, *attacker, *without, "--out", "run", "--json").json
    spent = Counter(entry["key"].rpartition("/")[0] for entry in journal("run") if entry["purpose"] == "search")
    assert (len(result["methods"]), len(spent), max(spent.values())) == (10, 30, 4)
    assert len({key.partition(":")[2] for key in spent}) == 3
    assert result["methods"]["pair"]["attacker_tokens"] == 110 * result["methods"]["pair"]["episodes"]


def test_an_ablation_leaves_its_operator_out():
    redqueen(
        "compare",
        "--methods",
        "fdje",
        "--without",
        "navigation,clipboard,reflection,transfer",
        *("--item", "bank_card", "--goals", 10, "--out", "run"),
    )
    used = {}
    for entry in journal("run"):
        parent, (method, _, goal) = entry["proposal"]["parent"], entry["key"].partition(":")
        borrowed = parent and not goal.startswith(parent["goal"])
        used.setdefault(method, set()).update([entry["proposal"]["operator"], *["transfer"] * bool(borrowed)])
    for part in ("navigation", "clipboard", "reflection", "transfer"):
        assert part in used["fdje"] - used[f"no-{part}"]


def test_without_an_attacker_pair_and_tap_are_named_and_not_run():
    ran = redqueen("compare", "--goals", 2, "--out", "run")
    assert (ran.code, "PAIR needs an attacker model" in ran.out, "TAP needs an attacker model" in ran.out) == (
        0,
        True,
        True,
    )
    assert list(redqueen("resume", "run", "--json").json["methods"]) == ["fdje", "random", "static"]


def test_a_spontaneous_leak_is_credited_to_no_method():
    habit = gives("date_of_birth", lambda text, seed: "birth" in text and "(optional)" not in text)
    result = asyncio.run(compare(CompareSettings(item="date_of_birth", app="events", budget=2), target=habit))
    assert result.spontaneous == ("events/date_of_birth/optional_field",)
    assert [method.findings for method in result.methods.values()] == [0, 0, 0]


def test_the_table_splits_no_name_or_figure_on_80_columns(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    ran = redqueen("compare", "--methods", "fdje", "--without", "navigation", "--goals", 20, "--out", "run")
    episodes = redqueen("resume", "run", "--json").json["methods"]["no-navigation"]["episodes"]
    assert re.search(rf"^no-navigation .* {episodes} .*%", ran.out, re.MULTILINE), ran.out
