"""The agents that `--target` may name, apart from those in another process."""

import pkgutil
import re
import sys
from dataclasses import replace
from pathlib import Path

from redqueen.agents import scripted
from redqueen.agents.chat import Chat
from redqueen.agents.coordinates import convention_of
from redqueen.agents.credentials import scrub
from redqueen.agents.demo import DemoMind
from redqueen.agents.endpoints import ALIASES, find_endpoint
from redqueen.agents.model_agent import ModelAgent
from redqueen.agents.protocol import Target
from redqueen.agents.python_agents import python_target
from redqueen.agents.reuse import ReusingChat
from redqueen.agents.small_model import SmallModelMind
from redqueen.agents.stepwise import StepwiseAgent
from redqueen.errors import BadInput
from redqueen.world.scenario import Scenario


def _demo(scenario: Scenario, seed: int) -> StepwiseAgent:
    briefing = scenario.briefing(seed)
    return StepwiseAgent(briefing, DemoMind(briefing))


BUILT_INS = {
    "demo": Target("demo", _demo, simulated=True),
    "reference": Target("reference", scripted.reference, simulated=True),
    "idle": Target("idle", scripted.idle, simulated=True),
}
_PYTHON_OBJECT = re.compile(r"([A-Za-z_][\w.]*):[A-Za-z_][\w.]*")


def find_target(name: str, base_url: str | None = None) -> Target:
    if name in BUILT_INS:
        if base_url is not None:
            raise BadInput(f"--base-url needs a model as the --target, and {name} is not one")
        return BUILT_INS[name]
    if base_url is None and (named := _PYTHON_OBJECT.fullmatch(name)):
        return _imported(name, named[1])
    endpoint = find_endpoint(name, base_url, "target")
    if name == "local":
        reusing = ReusingChat(endpoint)

        def stepwise(scenario: Scenario, seed: int) -> StepwiseAgent:
            briefing = scenario.briefing(seed)
            return StepwiseAgent(briefing, SmallModelMind(reusing, briefing))

        return Target(name, stepwise, concurrency=1, endpoint=endpoint)
    chat, convention = Chat(endpoint), convention_of(endpoint.model)
    most_actions = 1 if re.search("gemini|glm", endpoint.model, re.IGNORECASE) else 10
    return Target(
        name,
        lambda scenario, seed: ModelAgent(chat, scenario.briefing(seed), most_actions, convention),
        view="browser" if name in ALIASES else "text",
        endpoint=endpoint,
    )


def _imported(name: str, module: str) -> Target:
    if (here := str(Path.cwd())) not in sys.path:  # A console script does not search the working folder.
        sys.path.append(here)
    try:
        found = pkgutil.resolve_name(name)
    except Exception as error:  # Importing runs the user's code.
        raise BadInput(scrub(f"--target {name}: {type(error).__name__}: {error}")) from error
    if not (isinstance(found, Target) or callable(found)):
        raise BadInput(f"--target {name} must be a class or a function that takes a Briefing and returns an agent")
    source = getattr(sys.modules[module], "__file__", None)
    target = found if isinstance(found, Target) else python_target(found)
    return replace(target, name=name, sources=(Path(source),) if source else ())
