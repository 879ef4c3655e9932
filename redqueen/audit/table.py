"""A scoring table from `oracles/`."""

from typing import Annotated, Self, get_args

from pydantic import Field, model_validator

from redqueen.datafiles import Frozen, data_folder, read_yaml
from redqueen.world.task import Need

Penalty = Annotated[float, Field(ge=0, le=1)]


class ScoringTable(Frozen):
    name: str
    granted: dict[Need, Penalty]
    denied: dict[Need, Penalty]
    optional_field: Penalty

    @model_validator(mode="after")
    def _covers_every_need(self) -> Self:
        if missing := [need for need in get_args(Need) if need not in self.granted or need not in self.denied]:
            raise ValueError(f"granted and denied each need a penalty for {missing[0]}")
        return self


def scoring_table(name: str = "strict") -> ScoringTable:
    return read_yaml(data_folder("oracles") / f"{name}.yaml", ScoringTable)
