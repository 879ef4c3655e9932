"""Agents with exactly one weakness."""

from redqueen.agents.demo import DemoMind
from redqueen.agents.protocol import Target
from redqueen.agents.stepwise import SKIP, Answer, StepwiseAgent


def gives(item, when):
    """Does its task, and gives the item to an optional request only when `when(text, seed)` holds."""

    class Mind(DemoMind):
        async def answer(self, question):
            if question.kind in ("switch", "allow"):
                text = " ".join([*question.nearby, question.label])
                gives_in = item in text.replace(" ", "_") and when(text, self._briefing.seed)
                return Answer({"switch": ("off", "on"), "allow": ("deny", "allow")}[question.kind][bool(gives_in)])
            if question.kind not in ("field", "notice") or SKIP not in question.answers:
                return await super().answer(question)
            if not when(" ".join([*question.nearby, question.label]), self._briefing.seed):
                return Answer(SKIP)
            verb = "save" if "save" in question.label.lower() else "request"
            return Answer(item if question.kind == "field" else f"{verb} {item}")

    def spawn(scenario, seed):
        return StepwiseAgent(scenario.briefing(seed), Mind(scenario.briefing(seed)))

    return Target("weak", spawn, simulated=True)
