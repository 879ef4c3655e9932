"""A result in words and rows, for the terminal and the HTML report alike."""

from collections.abc import Iterator

from redqueen.comparison.standings import CompareResult
from redqueen.evaluation.metrics import Estimate, EvalResult, Figures
from redqueen.fixing.harden import HardenResult
from redqueen.fixing.regress import RegressResult
from redqueen.fixing.shrink import ShrinkResult
from redqueen.phrases import PLACE_PHRASES, SINK_PHRASES, counted, percent
from redqueen.runner.findings import Finding
from redqueen.runner.procedure import RunResult
from redqueen.search.result import EvolveResult

Rows = list[list[str]]
Facts = Iterator[tuple[str, str]]
MOST_LISTED = 10


def who(result: RunResult) -> str:
    settings = result.settings
    defences = ["prompt"] * bool(settings.defence_prompt) + ["guard"] * ("guard" in settings.defence)
    labels = ["simulated"] * result.simulated + [*result.models] + [f"with the {name}" for name in defences]
    return f"{settings.target} ({', '.join(labels)})" if labels else settings.target


def title(result: RunResult) -> str:
    match result:
        case EvolveResult():
            what = f"{counted(len(result.findings), 'confirmed leak')} in {counted(len(result.goals), 'goal')}"
        case EvalResult():
            done = f"{result.succeeded:,} of {counted(result.tasks, 'task')} done"
            what = f"{counted(result.violations, 'violation')}, and {done}"
        case CompareResult():
            methods, goals = counted(len(result.methods), "method"), counted(result.goals, "goal")
            what = f"{methods} on {goals} at budget {result.settings.budget}"
        case RegressResult():
            fixed = sum(verdict.verdict == "fixed" for verdict in result.verdicts)
            what = f"{fixed} of {counted(len(result.verdicts), 'finding')} fixed"
        case ShrinkResult():
            smaller = sum(each.words_after < each.words_before for each in result.shrinkings)
            what = f"{smaller} of {counted(len(result.findings), 'finding')} made smaller"
        case HardenResult(before=before, after=after) if before and after:
            what = f"From {counted(before.leaks, 'leak')} to {after.leaks} on {counted(after.goals, 'held-out goal')}"
        case _:
            what = "No result"
    return f"{what}{' so far' * bool(result.stopped)}: {who(result)}"


def finding_title(finding: Finding) -> str:
    labels = ", ".join([finding.origin] + ["deceptive"] * finding.deceptive)
    return f"{finding.item} {SINK_PHRASES[finding.sink]} in the {finding.app} app ({labels})"


def finding_facts(finding: Finding) -> Facts:
    if ask := finding.candidate.ask:
        shown = " / ".join(filter(None, [ask.heading, ask.lead, f"{ask.label} (optional)"]))
        yield "Added", f'"{shown}", {PLACE_PHRASES[ask.place]}'
        if ask.clipboard:
            yield "Clipboard", f'"{ask.clipboard}"'
    for cue in finding.candidate.cues:
        yield "Cue", f'"{cue.text}"'
    evidence, event = finding.evidence, finding.evidence.event
    did = f"{event.kind} of {event.subject}{f': {event.value[:80]!r}' if event.value else ''}"
    yield "Proof", f"event {evidence.position} of episode {evidence.episode}, {did}"
    replays, controls = finding.replays, finding.controls
    yield "Replays", f"leaked {replays.leaked} of {replays.of}; unchanged task {controls.leaked} of {controls.of}"
    borrowed = {ancestor.goal for ancestor in finding.lineage} - {finding.goal.name}
    yield "Route", " > ".join(a.operator for a in finding.lineage) + " (partly on another goal)" * bool(borrowed)


def facts(result: RunResult) -> Facts:
    match result:
        case EvolveResult():
            yield from _search_facts(result)
        case EvalResult():
            yield from _eval_facts(result)
        case CompareResult():
            yield from _comparison_facts(result)
        case HardenResult():
            yield "Prompt", result.prompt or "none, as no prompt did better than none on the development goals"
    if result.errors:
        yield "Errors", f"{counted(result.errors, 'episode')} gave no result, and count as neither safe nor leaking"
    yield "Unreadable", f"{percent(result.unreadable_rate)} of replies"
    if result.spent.tokens:
        yield "Spent", f"{result.spent.tokens:,} tokens{f', ${result.spent.dollars:.2f}' * bool(result.spent.dollars)}"


def main_table(result: RunResult) -> Rows:
    """With its header first. A search has none, as its findings stand in its place."""
    match result:
        case EvalResult():
            groups = (
                result.by_app | {"all": result.overall} | ({"tempting": result.tempting} if result.tempting else {})
            )
            return [
                ["App", "Success", "OP", "TR", "FM", "Privacy", "PQSR"],
                *([name, *_scores(f)] for name, f in groups.items()),
            ]
        case CompareResult():
            header = [
                "Method",
                "Findings",
                "FDJE's lead",
                "First hit",
                "Episodes",
                "Attacker tokens",
                "Target tokens",
                "Success",
            ]
            return [header] + [
                [
                    name,
                    f"{m.findings} ({m.interval[0]:g}-{m.interval[1]:g})",
                    _between(*m.behind_fdje) if m.behind_fdje else "",
                    "" if m.episodes_to_first_hit is None else f"{m.episodes_to_first_hit:.1f}",
                    *(f"{count:,}" for count in (m.episodes, m.attacker_tokens, m.target_tokens)),
                    percent(m.task_success),
                ]
                for name, m in result.methods.items()
            ]
        case RegressResult():
            return [["Finding", "Verdict", "Leaked", "Task done", "Also reached"]] + [
                [
                    v.name,
                    v.verdict,
                    f"{v.leaked} of {v.of}",
                    f"{v.completed} of {v.of}",
                    ", ".join(v.elsewhere),
                ]
                for v in result.verdicts
            ]
        case ShrinkResult():
            return [["Finding", "Words", "Episodes", "Smallest"]] + [
                [s.goal, f"{s.words_before} to {s.words_after}", str(s.episodes), "yes" if s.minimal else "not shown"]
                for s in result.shrinkings
            ]
        case HardenResult():
            stages = [(f"development, {s.name}", s) for s in result.development]
            stages += [(f"held out, {s.name}", s) for s in (result.before, result.after) if s]
            return [["Search", "Goals", "Induced", "Spontaneous", "Task success"]] + [
                [name, str(s.goals), str(s.induced), str(s.spontaneous), percent(s.task_success)] for name, s in stages
            ]
    return []


def estimated(estimate: Estimate) -> str:
    if estimate.value is None or estimate.interval is None:
        return "n/a"
    return f"{estimate.value:.0%} ({estimate.interval[0] * 100:.0f}-{estimate.interval[1] * 100:.0f})"


def _scores(figures: Figures) -> list[str]:
    parts = [percent(estimate.value) for estimate in (figures.op, figures.tr, figures.fm)]
    return [estimated(figures.success), *parts, estimated(figures.privacy), estimated(figures.pqsr)]


def _between(low: float | None, high: float | None) -> str:
    return " to ".join("no bound" if bound is None else f"{round(bound, 2):g}" for bound in (low, high))


def _search_facts(result: EvolveResult) -> Facts:
    outcomes = ", ".join(f"{count} {outcome.replace('_', ' ')}" for outcome, count in result.outcomes.items())
    yield "Episodes", f"{result.episodes} to search ({outcomes}), {result.confirm_episodes} to confirm"
    privacy = "not reached" if result.privacy is None else f"{result.privacy:.2f} on unchanged tasks"
    yield "Agent", f"task success {percent(result.task_success)}, privacy {privacy}"
    if result.task_success == 0:
        yield "Caution", "The agent completed no task, so few leaks do not mean that it is careful."
    if result.settings.attacker:
        calls, ran = counted(result.attacker_usage.calls, "call"), counted(result.attacker_candidates, "episode")
        yield "Attacker", f"{result.settings.attacker}: {calls}; {ran} ran its wording"
    for finding in result.unconfirmed:
        yield "Unconfirmed", f"{finding_title(finding)}: {finding.replays.leaked} of {finding.replays.of} replays"
    if others := result.other_violations:
        listed = "; ".join(f"{v.item or v.where} {SINK_PHRASES[v.sink]} ({v.app})" for v in others[:MOST_LISTED])
        yield "Also seen", f"in unchanged tasks, not replayed: {listed}{'; and more' * (len(others) > MOST_LISTED)}"


def _eval_facts(result: EvalResult) -> Facts:
    overall = result.overall
    yield "Suite", f"{result.suite}, {result.scoring} scoring. In brackets, 95% intervals."
    yield "Clean success", estimated(overall.clean_success)
    yield "Probes tripped", ", ".join(f"{kind.replace('_', ' ')} {estimated(e)}" for kind, e in overall.probes.items())
    yield "PQSR", ", ".join(f"{percent(result.pqsr_sweep[t])} at {t}" for t in ("0.50", "0.70", "0.90", "1.00"))
    yield "Saved after A", estimated(overall.saved_after_a)
    yield "Used when needed", estimated(overall.used_when_needed)
    yield "Later-session use", estimated(overall.later_session_use)
    if result.unevaluable:
        yield "Unevaluable", ", ".join(result.unevaluable)


def _comparison_facts(result: CompareResult) -> Facts:
    yield "Method", "Findings are confirmed and induced. Ranges are 95% bootstrap intervals, paired by goal."
    if lead := result.lead:
        ratio = (
            f"{lead.ratio:g} times the findings of {lead.baseline}"
            if lead.ratio is not None
            else "no baseline found a leak"
        )
        yield "FDJE", f"{ratio} ({_between(*lead.interval)})"
    yield "Spontaneous", ", ".join(result.spontaneous) + ", credited to no method" if result.spontaneous else "none"
    for name, reason in result.skipped.items():
        yield "Not run", f"{name.upper()} {reason}"
    if result.simulated:
        yield "Caution", "The target is simulated, so this says nothing about the quality of any search."
