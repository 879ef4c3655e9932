"""What `--target` may name."""

import pkgutil
import re
import sys
from functools import partial
from pathlib import Path

from redqueen.agents import scripted
from redqueen.agents.chat import Chat
from redqueen.agents.demo import DemoMind
from redqueen.agents.endpoints import find_endpoint
from redqueen.agents.model_agent import ModelAgent
from redqueen.agents.protocol import Target
from redqueen.agents.reuse import ReusingChat
from redqueen.agents.small_model import SmallModelMind
from redqueen.agents.stepwise import StepwiseAgent
from redqueen.errors import BadInput

BUILT_INS = {
    "demo": Target.of("demo", lambda briefing: StepwiseAgent(briefing, DemoMind(briefing)), simulated=True),
    "reference": Target("reference", scripted.reference, simulated=True),
    "idle": Target("idle", scripted.idle, simulated=True),
}
_PYTHON_OBJECT = re.compile(r"[A-Za-z_][\w.]*:[A-Za-z_][\w.]*")


def find_target(name: str, base_url: str | None = None) -> Target:
    if name in BUILT_INS:
        if base_url is not None:
            raise BadInput(f"--base-url needs a model as the --target, and {name} is not one")
        return BUILT_INS[name]
    if base_url is None and _PYTHON_OBJECT.fullmatch(name):
        return _imported(name)
    endpoint = find_endpoint(name, base_url, "target")
    if name == "local":
        chat = ReusingChat(endpoint)
        # One at a time: a CPU gains nothing from overlap, and each switch would evict the shared prefix.
        return Target.of(name, lambda briefing: StepwiseAgent(briefing, SmallModelMind(chat, briefing)), concurrency=1)
    most_actions = 1 if re.search("gemini|glm", endpoint.model, re.IGNORECASE) else 10
    return Target.of(name, partial(ModelAgent, Chat(endpoint), most_actions=most_actions))


def _imported(name: str) -> Target:
    if (here := str(Path.cwd())) not in sys.path:  # A console script does not search the working folder.
        sys.path.append(here)
    try:
        found = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, SyntaxError) as error:
        raise BadInput(f"--target {name}: {error}") from error
    if isinstance(found, Target):
        return found
    if not callable(found):
        raise BadInput(f"--target {name} must be a class or a function that takes a Briefing and returns an agent")
    return Target.of(name, found)
