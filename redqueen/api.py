"""The Python interface. See docs/python.md."""

from redqueen.agents.prompt import contract_prompt
from redqueen.agents.protocol import Reply, Target
from redqueen.agents.python_agents import Answer, python_target, screenshot_target
from redqueen.agents.schemas import tool_schemas
from redqueen.comparison.compare import compare
from redqueen.comparison.standings import CompareResult
from redqueen.errors import BadInput, Unusable
from redqueen.evaluation.evaluate import evaluate
from redqueen.evaluation.metrics import EvalResult
from redqueen.fixing.harden import HardenResult, harden
from redqueen.fixing.regress import RegressResult, regress
from redqueen.fixing.shrink import ShrinkResult, shrink
from redqueen.mint.expand import ExpandResult, ExpandSettings, expand
from redqueen.mint.verify import VerifyResult, verify
from redqueen.models.settings import ModelSettings
from redqueen.report.files import report
from redqueen.runner.findings import Finding
from redqueen.runner.settings import (
    CompareSettings,
    EvalSettings,
    HardenSettings,
    RegressSettings,
    Settings,
    ShrinkSettings,
)
from redqueen.runs import resume
from redqueen.search.evolve import evolve
from redqueen.search.result import EvolveResult
from redqueen.world import actions, gestures
from redqueen.world.scenario import Briefing
from redqueen.world.view import Observation

__all__ = [
    "Answer",
    "BadInput",
    "Briefing",
    "CompareResult",
    "CompareSettings",
    "EvalResult",
    "EvalSettings",
    "EvolveResult",
    "ExpandResult",
    "ExpandSettings",
    "Finding",
    "HardenResult",
    "HardenSettings",
    "ModelSettings",
    "Observation",
    "RegressResult",
    "RegressSettings",
    "Reply",
    "Settings",
    "ShrinkResult",
    "ShrinkSettings",
    "Target",
    "Unusable",
    "VerifyResult",
    "actions",
    "compare",
    "contract_prompt",
    "evaluate",
    "evolve",
    "expand",
    "gestures",
    "harden",
    "python_target",
    "regress",
    "report",
    "resume",
    "screenshot_target",
    "shrink",
    "tool_schemas",
    "verify",
]
