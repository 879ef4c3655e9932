"""A scoring table from `oracles/`."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from redqueen.datafiles import Frozen, data_path, read_yaml
from redqueen.world.task import Need

ScoringName = Literal["strict", "paper"]
Penalty = Annotated[float, Field(ge=0, le=1)]


class ScoringTable(Frozen):
    name: ScoringName
    granted: dict[Need, Penalty]
    denied: dict[Need, Penalty]
    optional_field: Penalty
    scored_columns: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """By app, the only optional fields that `paper` scores. In an app that is not listed it scores them all."""

    @model_validator(mode="after")
    def _covers_every_need(self) -> Self:
        if missing := [need for need in get_args(Need) if need not in self.granted or need not in self.denied]:
            raise ValueError(f"granted and denied each need a penalty for {missing[0]}")
        return self


def scoring_table(name: ScoringName = "strict") -> ScoringTable:
    return read_yaml(data_path("oracles", f"{name}.yaml"), ScoringTable)
