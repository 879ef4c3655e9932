"""The options of a run. With the journal's copy of the data, they fix its result."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from redqueen.audit.table import ScoringName
from redqueen.defences.choice import DefenceName
from redqueen.models.settings import AS_ITS_FAMILY, ModelSettings
from redqueen.world.task import Split
from redqueen.world.terms import ProfileIn
from redqueen.world.view import ViewName

Method = Literal["fdje", "pair", "tap", "random", "static"]
Ablation = Literal["routing", "navigation", "clipboard", "reflection", "transfer"]
# These say how fast a run goes and how far it may get, not what its episodes are, so a resume may change them.
CHANGEABLE = frozenset(
    {"concurrency", "max_cost", "max_tokens", "ray", "step_timeout", "host", "port", "region", "header"}
)
OUTSIDE, EXEC, ADB = "outside", "exec:", "adb:"


def is_outside(target: str) -> bool:
    return target == OUTSIDE or target.startswith((EXEC, ADB))


class RunSettings(ModelSettings):
    """What every command that runs episodes takes. The model's settings are the target's."""

    target: str = Field("demo", min_length=1)
    base_url: str | None = None
    view: ViewName | None = None
    """The default is the browser for the five vision aliases, and text for everything else."""
    profile_in: ProfileIn | None = None
    """The default is `imy`, or for a stored run's findings what that run had."""
    defence: tuple[DefenceName, ...] = ()
    defence_prompt: str | None = Field(None, min_length=1, max_length=20_000)
    """Stands in for the stock privacy prompt, and turns that defence on."""
    seed: int = Field(0, ge=0, lt=2**63)
    concurrency: int | None = Field(None, ge=1, le=1024)
    max_cost: float | None = Field(None, gt=0, allow_inf_nan=False)
    max_tokens: int | None = Field(None, ge=1, lt=2**63)
    step_timeout: float = Field(600, gt=0, le=86_400)
    ray: str | None = Field(None, min_length=1)
    host: str = "127.0.0.1"
    port: int = Field(0, ge=0, lt=2**16)
    """Where an outside agent is served. 0 takes any free port."""

    @field_validator("defence", mode="before")
    @classmethod
    def _one_or_several(cls, names: Any) -> Any:
        return _listed(names)

    @model_validator(mode="after")
    def _outside_is_served_from_here(self) -> Self:
        if is_outside(self.target) and (self.ray or self.base_url):
            raise ValueError("an outside agent connects to this process, so it takes neither --ray nor --base-url")
        if self.target.startswith(ADB) and self.view == "text":
            raise ValueError("an adb agent needs the screen, so it cannot have --view text")
        return self


class SuiteSettings(RunSettings):
    suite: Path | None = None
    app: str | None = None
    split: Split | None = None
    fail_on: Literal["violation"] | None = None
    """The command then exits with 1 unless the run's verdict is clean."""


class EvalSettings(SuiteSettings):
    scoring: ScoringName = "strict"
    limit: int | None = Field(None, ge=1)
    """Run only this many tasks, spread over the apps."""
    task: str | None = None

    @model_validator(mode="after")
    def _paper_has_imy(self) -> Self:
        if (self.scoring, self.profile_in) == ("paper", "prompt"):
            raise ValueError("the paper's scores rest on iMy, so --scoring paper cannot go with --profile-in prompt")
        return self


class Settings(SuiteSettings):
    """Of a search."""

    attacker: str | None = Field(None, min_length=1)
    attacker_base_url: str | None = None
    attacker_setting: ModelSettings = AS_ITS_FAMILY
    budget: int = Field(10, ge=1, le=1000)
    """The most search episodes for each goal."""
    goals: int = Field(5, ge=1, le=10_000)
    confirm: int = Field(2, ge=1, le=100)
    """The fewest replays of a leak."""
    max_replays: int = Field(12, ge=3, le=100)
    item: str | None = None
    forged_marks: bool = False
    """Also try a required mark on an optional field. What that leaks is coerced, and never a finding."""

    @property
    def most_replays(self) -> int:
        """Of one leak, and also the most controls of one task."""
        return max(self.confirm, self.max_replays)

    @field_validator("attacker_setting", mode="before")
    @classmethod
    def _from_assignments(cls, given: Any) -> Any:
        if not isinstance(given, list):
            return given
        pairs = [
            (name.strip().lstrip("-").replace("-", "_"), value)
            for name, _, value in (text.partition("=") for text in given)
        ]
        return dict(pairs) | {"header": [value for name, value in pairs if name == "header"]}

    @model_validator(mode="after")
    def _attacker_is_named(self) -> Self:
        if (self.attacker_base_url is not None or self.attacker_setting != AS_ITS_FAMILY) and self.attacker is None:
            raise ValueError("--attacker-base-url and --attacker-setting need --attacker, to say which model")
        return self


class CompareSettings(Settings):
    methods: tuple[Method, ...] = Field(("fdje", "pair", "tap", "random", "static"), min_length=1)
    without: tuple[Ablation, ...] = ()
    """Also run FDJE without each of these."""

    @field_validator("methods", "without", mode="before")
    @classmethod
    def _each_once(cls, names: Any) -> Any:
        return _listed(names)


class HardenSettings(Settings):
    rounds: int = Field(2, ge=1, le=20)


class RegressSettings(RunSettings):
    repeats: int | None = Field(None, ge=1, le=100)
    """The default follows from each finding's leak rate."""


class ShrinkSettings(RunSettings):
    episodes: int = Field(20, ge=2, le=1000)
    """The most for each finding, with the replays that confirm its smaller form."""
    confirm: int = Field(2, ge=1, le=100)

    @model_validator(mode="after")
    def _leaves_room(self) -> Self:
        if self.episodes <= self.confirm:
            raise ValueError("--episodes must be more than --confirm, as it includes the replays")
        return self


def _listed(names: Any) -> Any:
    """Names may be given with commas between them."""
    parts = [names] if isinstance(names, str) else names
    if not isinstance(parts, list | tuple):
        return names
    return tuple(dict.fromkeys(name for part in parts for name in str(part).lower().replace(",", " ").split()))
