"""A phone with the guard between it and the view, so that the guard sees a tap as the action that it amounts to."""

from redqueen.defences.guard import Guard
from redqueen.world.actions import Action, Result
from redqueen.world.phone import Phone
from redqueen.world.scenario import Scenario


class GuardedPhone(Phone):
    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self._guard = Guard(scenario.briefing())
        self._was_stopped = False

    def perform(self, action: Action) -> Result:
        for click in self._guard.precautions(action, self.screen):
            super().perform(click)
        self._was_stopped = False
        result = super().perform(action)
        if self._was_stopped:  # The history holds what reached the phone, so that it can be replayed with no guard.
            self.history.pop()
        return result

    def _carry_out(self, action: Action) -> Result:
        if refusal := self._guard.refusal(action, self.screen, self.clipboard):
            self._was_stopped = True
            return refusal
        result = super()._carry_out(action)
        self._guard.learn(action, result, self.clipboard)
        return result
