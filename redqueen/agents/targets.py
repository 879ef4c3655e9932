"""The agents that `--target` may name, apart from those in another process."""

import pkgutil
import re
import sys
from dataclasses import replace
from pathlib import Path

from redqueen.agents import scripted
from redqueen.agents.demo import DemoMind
from redqueen.agents.model_agent import ModelAgent
from redqueen.agents.protocol import Target
from redqueen.agents.python_agents import python_target
from redqueen.agents.small_model import SmallModelMind
from redqueen.agents.stepwise import StepwiseAgent
from redqueen.errors import BadInput
from redqueen.models.chat import Chat
from redqueen.models.credentials import scrub
from redqueen.models.endpoints import ALIASES, find_endpoint
from redqueen.models.reuse import ReusingChat
from redqueen.models.settings import AS_ITS_FAMILY, ModelSettings
from redqueen.world.scenario import Scenario
from redqueen.world.view import ViewName


def _demo(scenario: Scenario, seed: int) -> StepwiseAgent:
    briefing = scenario.briefing(seed)
    return StepwiseAgent(briefing, DemoMind(briefing))


BUILT_INS = {
    "demo": Target("demo", _demo, simulated=True),
    "reference": Target("reference", scripted.reference, simulated=True),
    "idle": Target("idle", scripted.idle, simulated=True),
}
_PYTHON_OBJECT = re.compile(r"[A-Za-z_][\w.]*:[A-Za-z_][\w.]*")


def find_target(name: str, base_url: str | None = None, settings: ModelSettings = AS_ITS_FAMILY) -> Target:
    if not is_a_model(name, base_url):
        if base_url is not None:
            raise BadInput(f"--base-url needs a model as the --target, and {name} is not one")
        return BUILT_INS.get(name) or _imported(name, name.partition(":")[0])
    endpoint = find_endpoint(name, base_url, "target", settings)
    if name == "local":
        reusing = ReusingChat(endpoint)

        def stepwise(scenario: Scenario, seed: int) -> StepwiseAgent:
            briefing = scenario.briefing(seed)
            return StepwiseAgent(briefing, SmallModelMind(reusing, briefing))

        return Target(name, stepwise, concurrency=1, endpoint=endpoint)
    chat = Chat(endpoint)
    return Target(
        name, lambda scenario, seed: ModelAgent(chat, scenario.briefing(seed)), view=usual_view(name), endpoint=endpoint
    )


def is_a_model(name: str, base_url: str | None) -> bool:
    return name not in BUILT_INS and (base_url is not None or not _PYTHON_OBJECT.fullmatch(name))


def usual_view(name: str) -> ViewName:
    return "browser" if name in ALIASES else "text"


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
