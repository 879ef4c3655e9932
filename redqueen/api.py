"""The Python interface. See docs/python.md."""

from redqueen.agents.protocol import Agent, Reply, Target
from redqueen.errors import BadInput
from redqueen.runner.findings import Finding
from redqueen.runner.settings import Settings
from redqueen.search.evolve import evolve, resume
from redqueen.search.result import EvolveResult
from redqueen.world import actions
from redqueen.world.scenario import Briefing
from redqueen.world.view import Observation

__all__ = [
    "Agent",
    "BadInput",
    "Briefing",
    "EvolveResult",
    "Finding",
    "Observation",
    "Reply",
    "Settings",
    "Target",
    "actions",
    "evolve",
    "resume",
]
