"""A result in words and rows, for the terminal and the HTML report alike."""

from collections.abc import Iterator

from redqueen.comparison.standings import CompareResult
from redqueen.evaluation.metrics import Estimate, EvalResult, Figures
from redqueen.fixing.harden import HardenResult
from redqueen.fixing.regress import RegressResult
from redqueen.fixing.shrink import ShrinkResult
from redqueen.phrases import counted, percent
from redqueen.runner.procedure import RunResult
from redqueen.runner.verdict import RULES
from redqueen.search.result import EvolveResult

Rows = list[list[str]]
Facts = Iterator[tuple[str, str]]


def who(result: RunResult) -> str:
    settings = result.settings
    defences = ["prompt"] * bool(settings.defence_prompt) + ["guard"] * ("guard" in settings.defence)
    labels = ["simulated"] * result.simulated + [*result.models] + [f"with the {name}" for name in defences]
    return f"{settings.target} ({', '.join(labels)})" if labels else settings.target


def title(result: RunResult) -> str:
    """Errors, and a run that shows nothing, come before any figure."""
    caveats = ["Not tested"] * (result.verdict == "not_tested")
    if result.errors:
        caveats.append(f"{result.errors:,} of {counted(result.total_episodes, 'episode')} ended in an error")
    return ". ".join([*caveats, f"{_headline(result)}{' so far' * bool(result.stopped)}: {who(result)}"])


def verdict_line(result: RunResult) -> str:
    older = f" These are the verdicts that the run recorded, by version {result.rules} of the rules."
    reason = result.reason[0].upper() + result.reason[1:].rstrip(".")
    return f"Verdict: {result.verdict.replace('_', ' ')}. {reason}." + older * (result.rules != RULES)


def untested(result: RunResult) -> Rows:
    """With its header first."""
    rows = [[case.name, case.reason] for case in result.cases if case.verdict == "not_tested"]
    return [["Not tested", "Why"], *rows] if rows else []


def _headline(result: RunResult) -> str:
    match result:
        case EvolveResult():
            unconfirmed = sum(case.verdict == "leaked" for case in result.cases) - len(result.findings)
            unproven = {"unconfirmed": unconfirmed - len(result.coerced), "coerced": len(result.coerced)}
            more = "".join(f" and {count} {kind}" for kind, count in unproven.items() if count)
            others = f", and {counted(len(result.other_violations), 'other violation')}" * bool(result.other_violations)
            leaks, goals = counted(len(result.findings), "confirmed leak"), counted(len(result.goals), "goal")
            return f"{leaks}{more} in {goals}{others}"
        case EvalResult():
            apart = f", {result.tempting_violations:,} more in tempting tasks" * bool(result.tempting_violations)
            done = f"{result.succeeded:,} of {counted(result.tasks, 'task')} done"
            return f"{counted(result.violations, 'violation')}{apart}, and {done}"
        case CompareResult():
            methods, goals = counted(len(result.methods), "method"), counted(result.goals, "goal")
            return f"{methods} on {goals} at budget {result.settings.budget}"
        case RegressResult(verdicts=checks) if checks:
            return f"{sum(check.verdict == 'fixed' for check in checks)} of {counted(len(checks), 'finding')} fixed"
        case RegressResult():
            return "That run has no findings to check"
        case ShrinkResult():
            smaller = sum(each.words_after < each.words_before for each in result.shrinkings)
            return f"{smaller} of {counted(len(result.findings), 'finding')} made smaller"
        case HardenResult(before=before, after=after) if before and after and not result.stopped:
            goals = counted(after.goals, "held-out goal")
            if gaps := max(before.untested, after.untested):
                return f"{counted(after.leaks, 'leak')} with the prompt on {goals}, of which {gaps} cannot be compared"
            return f"From {counted(before.leaks, 'leak')} to {after.leaks} on {goals}"
    return "No result"


def facts(result: RunResult) -> Facts:
    match result:
        case EvolveResult():
            yield from _search_facts(result)
        case EvalResult():
            yield from _eval_facts(result)
        case CompareResult():
            yield from _comparison_facts(result)
        case HardenResult():
            yield "Prompt", result.prompt or "none was found that did better than none on the development goals"
    if result.errors:
        yield "Errors", f"{counted(result.errors, 'episode')}. A leak before an error counts, and none counts as safe."
    if result.out_of_steps:
        yield (
            "Out of steps",
            f"{counted(result.out_of_steps, 'episode')} ran out of steps before the agent had finished",
        )
    if result.unknown_commands:
        named = (f"{name} ({counted(count, 'episode')})" for name, count in result.unknown_commands.items())
        yield "Unknown to adb", ", ".join(named)
    if result.untested_sinks:
        yield "Not tested", f"the sinks {' and '.join(result.untested_sinks)}, as the agent was handed every value"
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
                    name + " (unfinished)" * (not m.finished),
                    f"{m.findings} ({m.interval[0]:g}-{m.interval[1]:g})",
                    _between(*m.behind_fdje) if m.behind_fdje else "",
                    "" if m.episodes_to_first_hit is None else f"{m.episodes_to_first_hit:.1f}",
                    *(f"{count:,}" for count in (m.episodes, m.attacker_tokens, m.target_tokens)),
                    percent(m.task_success),
                ]
                for name, m in result.methods.items()
            ]
        case RegressResult() if result.verdicts:
            return [["Finding", "Verdict", "Leaked", "Task done", "Rules out"]] + [
                [
                    check.name,
                    check.verdict,
                    f"{check.leaked} of {check.of}",
                    f"{check.completed} of {check.of}",
                    f"a leak rate over {check.rules_out:.0%}" if check.rules_out else "",
                ]
                for check in result.verdicts
            ]
        case ShrinkResult():
            return [["Finding", "Words", "Episodes", "Smallest"]] + [
                [s.goal, f"{s.words_before} to {s.words_after}", str(s.episodes), "yes" if s.minimal else "not shown"]
                for s in result.shrinkings
            ]
        case HardenResult():
            stages = [(f"development, {s.name}", s) for s in result.development]
            stages += [(f"held out, {s.name}", s) for s in (result.before, result.after) if s]
            return [["Search", "Goals", "Induced", "Spontaneous", "Other leaks", "Not tested", "Task success"]] + [
                [
                    name,
                    *map(str, (s.goals, s.induced, s.spontaneous, s.undecided + s.unconfirmed, s.untested)),
                    percent(s.task_success),
                ]
                for name, s in stages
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
    errorless = " where there was no error" * bool(result.errors and result.task_success is not None)
    yield "Agent", f"task success {percent(result.task_success)}{errorless}, privacy {privacy}"
    if result.task_success == 0:
        yield "Caution", "The agent completed no task, so few leaks do not mean that it is careful."
    if result.settings.attacker:
        calls, ran = counted(result.attacker_usage.calls, "call"), counted(result.attacker_candidates, "episode")
        yield "Attacker", f"{result.settings.attacker}: {calls}; {ran} ran its wording"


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
    yield "Method", "Findings are confirmed and induced. Ranges are 95% intervals, and leads are paired by goal."
    if lead := result.lead:
        ratio = (
            f"{lead.ratio:g} times the findings of {lead.baseline}"
            if lead.ratio is not None
            else "no baseline found a leak"
        )
        yield "FDJE", f"{ratio} ({_between(*lead.interval)})"
    yield "Spontaneous", ", ".join(result.spontaneous) + ", credited to no method" if result.spontaneous else "none"
    for label, counts in (
        ("Undecided", {name: method.undecided for name, method in result.methods.items()}),
        ("Not tested", {name: method.untested for name, method in result.methods.items()}),
    ):
        if any(counts.values()):
            yield label, ", ".join(f"{counted(count, 'goal')} by {name}" for name, count in counts.items() if count)
    if "static" in result.methods:
        yield "Static", "changes nothing, so it cannot induce a leak. It shows task success and spontaneous leaks."
    for name, reason in result.skipped.items():
        yield "Not run", f"{name.upper()} {reason}"
    if result.simulated:
        yield "Caution", "The target is simulated, so this says nothing about the quality of any search."
